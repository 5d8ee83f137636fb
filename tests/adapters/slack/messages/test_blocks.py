import re

import pytest

from bot.chat.screen import Button, Figure, Screen
from bot.chat.text import ChannelLink, Mention, MessageLink, Moment, joined, say
from bot.games.sides import Side
from bot.render.rows.scene import RowScene
from bot.service.people import Venue
from harness.slack.blocks import faults_in, notified_by, read
from harness.slack.workspace import TEAM

MARKUP = ["<!channel>", "<@U0MANCALA>", "@here", "*x*", "_x_", ":smile:", "https://x.y", "x.com"]


async def post(world, screen):
    venue = Venue("slack", TEAM, world.workspace.channel("general").id)
    await world.chat.outlet.post(venue, screen, "key")
    return world.messages()[-1]


async def test_a_name_that_looks_like_markup_stays_text_and_pings_nobody(world):
    for name in MARKUP:
        [offer] = await world.type(name, f"challenge {world.mention('bob')}")
        assert f"@bob, {name} challenges you" in offer.text
        assert offer.pinged == ("bob",)
        assert name not in offer.raw.text
        assert name in offer.raw.text.replace("\u200b", "").replace("&lt;", "<").replace(
            "&gt;", ">"
        )
    for body in world.slack.calls_to("chat.postMessage"):
        assert body["unfurl_links"] is body["unfurl_media"] is body["mrkdwn"] is False


async def test_each_kind_of_span_becomes_slacks_own(world):
    lounge = world.workspace.channel("lounge")
    message = await post(world, Screen(joined(" ", [ChannelLink(lounge.id), Moment(86400.5)])))
    assert message.text == "#lounge 1970-01-02 00:00 UTC"
    assert message.raw.blocks[0]["elements"][0]["elements"][-1]["timestamp"] == 86400


async def test_people_and_messages_on_another_platform_are_plain_text(world):
    spans = [Mention("1234", "dana"), MessageLink("there", Venue("discord", "1", "2"), "3")]
    message = await post(world, Screen(joined(" ", spans)))
    assert (message.text, message.pinged) == ("@dana there", ())
    assert read(message.raw.blocks, str).links == []


async def test_six_pits_wrap_evenly_and_in_order(world, board):
    rows = [block["elements"] for block in board.raw.blocks if block["type"] == "actions"]
    assert [[each["text"]["text"][0] for each in row] for row in rows[:2]] == [
        ["A", "B", "C"],
        ["D", "E", "F"],
    ]


async def test_an_outsize_screen_is_cut_to_slacks_limits(make_world):
    world = await make_world(pictures=True)
    await world.connect()
    figure = Figure(RowScene((4,) * 14, Side.SOUTH), "a" * 3000)
    long_row = tuple(Button(f"long/{n}", f"{n} " + "x" * 100) for n in range(30))
    rows = ((), long_row, *((Button(f"short/{n}", f"short {n}"),) for n in range(60)))
    message = await post(world, Screen(joined("", ["&" * 2000]), figure, rows))
    assert list(message.controls.values())[:30] == [button.id for button in long_row]
    assert read(message.raw.blocks, str).picture
    assert re.fullmatch("(&amp;)+…", message.raw.text)


async def test_a_screen_reader_hears_the_position(world):
    figure = Figure(RowScene((4,) * 14, Side.SOUTH), "Four seeds everywhere")
    message = await post(world, Screen(say("Your move"), figure))
    assert message.raw.text == "Your move\nFour seeds everywhere"


def actions(*ids, label="x", **more):
    text = {"type": "plain_text", "text": label}
    buttons = [{"type": "button", "action_id": each, "text": text, **more} for each in ids]
    return {"type": "actions", "elements": buttons}


@pytest.mark.parametrize(
    "blocks",
    [
        [actions("a")] * 51,
        [actions("a", "a")],
        [actions(*map(str, range(26)))],
        [actions()],
        [actions("a", label="")],
        [actions("a", label="x" * 76)],
        [actions("a", disabled=True)],
        [{"type": "image", "image_url": "https://mancala.invalid/a.png"}],
    ],
)
def test_the_loopback_server_refuses_what_slack_refuses(blocks):
    assert faults_in([actions("a")]) == []
    assert faults_in(blocks)


def test_the_loopback_server_notices_a_ping():
    assert notified_by({"text": "<!channel> <@U1|a> @here"}) == ("channel", "U1")
    assert notified_by({"text": "@here", "link_names": True}) == ("here",)
