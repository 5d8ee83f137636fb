from dataclasses import replace

import pytest

from adapters.discord.failures import REFUSAL_COOLDOWN
from adapters.discord.messages import MessageBuilder
from adapters.discord.outlet import DiscordOutlet
from adapters.discord.roster import Roster
from bot.chat.screen import Button, Figure, Screen, page
from bot.chat.text import Mention, SmallPrint, Table, code, joined
from bot.games.catalogue import DEFAULT
from bot.render.scenes import scene_of, text_of
from bot.service.people import Venue
from tests.worlds.discord_limits import SUPPRESS_EMBEDS

TABLE = Table(("#", "Player"), (("1", "alice"), ("2", "bob")), "><")
PAGE = page("Best", TABLE, SmallPrint("A key"), rows=[(Button("next", "Next"),)])
FIGURE = Figure(scene_of(DEFAULT.start), "A board")


@pytest.fixture
def post(world):
    outlet = DiscordOutlet(world.client, MessageBuilder(), Roster(world.client))
    venue = Venue("discord", str(world.guild.id), str(world.channel("general")))

    async def post(screen):
        await outlet.post(venue, screen, "key")
        return world.messages()[-1]

    return post


@pytest.fixture
def answer(world, monkeypatch):
    """Has a press on `message` answered by `reply.METHOD(screen)`."""

    async def answer(message, method, screen):
        async def press(request, control):
            await getattr(request.reply, method)(screen)

        monkeypatch.setattr(world.rig.chat, "press", press)
        (shown,) = await world.press("alice", replace(message, controls={"Any": "any"}), "Any")
        return shown

    return answer


async def test_a_page_is_an_embed(post):
    shown = await post(PAGE)
    (embed,) = shown.raw.embeds
    assert embed["title"] == "Best"
    assert embed["description"] == f"```\n{TABLE.text}\n```"
    assert embed["footer"] == {"text": "A key"}
    assert shown.text == str(PAGE.text)


async def test_a_last_table_is_not_taken_for_a_board(post):
    shown = await post(page("Best", TABLE))
    assert (shown.text, shown.figure) == (f"Best\n{TABLE.text}", None)


async def test_a_pages_figure_is_inside_its_embed(post):
    pictured = await post(page("Rules", "Sow.", figure=FIGURE))
    assert "board.png" in pictured.raw.embeds[0]["image"]["url"]
    written = await post(page("Rules", "Sow.", figure=replace(FIGURE, as_text=True)))
    assert (written.raw.content, written.figure) == ("", str(text_of(FIGURE.scene)))


async def test_a_title_that_looks_like_markup_stays_text(post):
    shown = await post(page("*bob* [a](b)", "Hello"))
    assert "title" not in shown.raw.embeds[0]
    assert shown.text == "*bob* [a](b)\nHello"


async def test_a_page_that_must_notify_is_no_embed(world, post):
    shown = await post(page("Hello", Mention(str(world.member("bob").id), "bob")))
    assert shown.pinged == ("bob",)


async def test_a_page_that_names_a_command_is_no_embed(post):
    shown = await post(page("Help", code("/mancala play")))
    assert (shown.raw.embeds, shown.text) == ([], "Help\n/mancala play")


async def test_without_embed_links_a_page_is_text(world, post, answer):
    world.deny("general", "embed_links")
    public = await post(PAGE)
    for shown in (public, await answer(public, "tell", PAGE)):
        assert (shown.raw.embeds, shown.text) == ([], str(PAGE.text))


async def test_a_refused_embed_keeps_its_picture_and_is_not_tried_again_soon(
    world, post, skip_time
):
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    for _ in range(2):
        shown = await post(replace(PAGE, figure=FIGURE))
        assert (shown.raw.embeds, shown.figure) == ([], "A board")
    skip_time(REFUSAL_COOLDOWN + 1)
    assert (await post(PAGE)).raw.embeds


async def test_a_private_message_turns_into_a_page_and_back(post, answer):
    words = Screen(joined("", ["Done"]))
    private = await answer(await post(words), "tell", words)
    assert (await answer(private, "replace", PAGE)).raw.embeds
    again = await answer(private, "replace", words)
    assert (again.raw.embeds, again.text) == ([], "Done")


async def test_a_released_message_that_hides_embeds_gets_the_page_as_text(post, answer):
    private = await answer(await post(PAGE), "tell", Screen(joined("", ["Old"])))
    private.raw.flags |= SUPPRESS_EMBEDS
    assert (await answer(private, "replace", PAGE)).text == str(PAGE.text)
