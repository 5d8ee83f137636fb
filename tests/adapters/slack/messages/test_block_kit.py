import re

import pytest

from adapters.slack.messages.block_kit import TEXT_TABLES_FOR
from bot.chat.screen import Button, Figure, Screen, Tone, page
from bot.chat.text import (
    ChannelLink,
    Mention,
    MessageLink,
    Moment,
    SmallPrint,
    Table,
    joined,
    lines,
    say,
)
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


async def test_six_pits_sit_in_one_row(world, board):
    [pits, _more] = [block["elements"] for block in board.raw.blocks if block["type"] == "actions"]
    assert [each["text"]["text"][0] for each in pits] == list("ABCDEF")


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


async def test_a_notification_leads_with_the_line_that_holds_the_mention(world):
    bob = world.workspace.user("bob").id
    text = lines("Kalah\nalice played C", joined(" ", ["Your move,", Mention(bob, "bob")]), "Hurry")
    message = await post(world, Screen(text))
    assert message.raw.text == f"Your move, <@{bob}>\nKalah\nalice played C\nHurry"
    assert message.text.startswith("Kalah")


async def test_a_deadline_is_a_date_that_cannot_go_stale(world):
    message = await post(world, Screen(lines(Moment(86400, "in 3 days"))))
    [date] = message.raw.blocks[0]["elements"][0]["elements"]
    assert (date["format"], message.text) == ("{date_short_pretty} {time}", "in 3 days")


async def test_a_button_that_is_off_keeps_its_slot(world):
    row = (Button("a", "A 0", Tone.DANGER, enabled=False), Button("b", "B 4"))
    message = await post(world, Screen(say("Hello"), rows=(row,)))
    assert message.slots == ("A 0", "B 4")
    assert "style" not in message.raw.blocks[1]["elements"][0]


async def test_only_a_primary_button_with_no_rival_is_coloured(world):
    ids = (("x/step/1",), ("x/step/2",), ("x/accept/1",), ("x/play", "x/open"))
    rows = tuple(tuple(Button(each, each, Tone.PRIMARY) for each in row) for row in ids)
    blocks = (await post(world, Screen(say("Hello"), rows=rows))).raw.blocks
    buttons = [each for block in blocks[1:] for each in block["elements"]]
    assert [each["action_id"] for each in buttons if "style" in each] == ["x/accept/1"]


TABLE = Table(("", "Rating", "Player"), (("1", "1662?", "<!here>"), ("2", "999", "bob")), ">><", 1)
PAGE = page("*Best* <!channel>", "Kalah", TABLE, SmallPrint("? is <!everyone>'s guess"))


async def test_a_page_has_a_header_a_table_and_small_print_and_all_are_text(world):
    message = await post(world, PAGE)
    _, _, table, _ = blocks = message.raw.blocks
    assert [block["type"] for block in blocks] == ["header", "rich_text", "table", "context"]
    assert [each["align"] for each in table["column_settings"]] == ["right", "right", "left"]
    assert message.text.splitlines() == [
        "*Best* <!channel>",
        "Kalah",
        "   Rating  Player",
        "1  1662?  <!here>",
        "2  999  bob ←",
        "? is <!everyone>'s guess",
    ]
    assert message.pinged == ()
    assert "mrkdwn" not in str(blocks)


async def test_a_refused_table_goes_as_text_and_is_not_tried_again_for_a_time(world):
    world.slack.takes_tables = False
    for _ in range(2):
        assert (await post(world, PAGE)).text == str(PAGE.text)
    assert len(world.take_refusals()) == 1
    world.slack.takes_tables = True
    world.rig.now += TEXT_TABLES_FOR
    assert "table" in [block["type"] for block in (await post(world, PAGE)).raw.blocks]


async def test_a_refused_picture_is_not_blamed_on_the_table(make_world):
    world = await make_world(pictures=True)
    await world.connect()
    world.slack.forwarding.clear()
    figure = Figure(RowScene((4,) * 14, Side.SOUTH), "A board")
    message = await post(world, page("Stats", TABLE, figure=figure))
    assert [block["type"] for block in message.raw.blocks] == ["header", "table", "rich_text"]
    assert len(world.take_refusals()) == 2


def table_of(*cells):
    return {"type": "table", "rows": [[{"type": "raw_text", "text": each} for each in cells]]}


def test_the_loopback_server_takes_no_table_in_a_modal():
    assert faults_in([table_of("a")], "home") == []
    assert faults_in([table_of("a")], "modal")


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
        [table_of("a"), table_of("b")],
        [table_of("")],
        [table_of(*"a" * 21)],
        [{"type": "header", "text": {"type": "plain_text", "text": "x" * 151}}],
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
