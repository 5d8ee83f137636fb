import asyncio
from types import SimpleNamespace

import pytest

from bot.chat import actions
from bot.chat.screen import page
from bot.chat.text import Table
from harness.slack.workspace import View
from tests.steps import private


@pytest.fixture
def show(monkeypatch, rig):
    """Gives everyone a Home of these sections."""

    def show(*sections):
        async def home(*_person):
            return SimpleNamespace(sections=sections, welcome=None)

        monkeypatch.setattr(rig.chat, "home", home)

    return show


def kinds(home):
    return [block["type"] for block in home.raw.blocks]


async def test_home_lists_a_persons_games_in_sections(either):
    await either.type("alice", "play easy")
    home = await either.open_home("alice")
    assert "🐣 Pip (Easy)" in home.text
    assert kinds(home).count("header") == kinds(home).count("divider") + 1 > 1
    assert "🐣 Pip (Easy)" not in (await either.open_home("bob")).text


async def test_the_welcome_comes_once_on_either_tab(world):
    assert await world.open_home("alice", "messages") is None
    await asyncio.gather(world.open_home("bob"), world.open_home("bob", "messages"))
    await world.restart()
    await world.open_home("alice")
    assert [len(world.directs(who)) for who in ("alice", "bob")] == [1, 1]


async def test_a_welcome_that_failed_comes_at_the_next_opening(world):
    world.slack.fail_next("chat.postMessage", status=503)
    assert await world.open_home("alice")
    assert world.directs("alice") == []
    await world.open_home("alice")
    assert len(world.directs("alice")) == 1


async def test_a_game_started_from_home_is_in_the_messages_tab_and_on_home(world):
    home = await world.open_home("alice")
    modal = private(await world.press("alice", home, "Play the computer"), "alice")
    assert isinstance(modal.raw, View)
    await world.restart()
    await world.press("alice", modal, "Easy 🐣")
    assert "A 4" in [label.upper() for label in world.directs("alice")[-1].slots]
    assert "#1" in world.home("alice").text


async def test_a_button_that_acts_once_works_again_on_the_next_home(world, show):
    show(page("Play", rows=[(actions.RUN.button("Go", "play easy"),)]))
    first = await world.open_home("alice")
    await world.press("alice", first, "Go")
    refusal = private(await world.press("alice", first, "Go"), "alice")
    assert isinstance(refusal.raw, View)
    await world.press("alice", world.home("alice"), "Go")
    assert len(world.directs("alice")) == 2


async def test_home_keeps_within_slacks_limits(world, show):
    tables = [Table(("a",), ((str(n),),), "<") for n in range(40)]
    show(*(page("Section", table) for table in tables))
    home = await world.open_home("alice")
    assert (len(home.raw.blocks), kinds(home).count("table")) == (100, 1)
    world.slack.takes_tables = False
    assert (await world.open_home("alice")).text == home.text
    assert "table" not in kinds(world.home("alice"))
    assert len(world.take_refusals()) == 1


async def test_someone_erased_from_home_is_not_stored_again(world, show, monkeypatch):
    show(page("Data", rows=[(actions.GO.button("Erase", "forget-me"),)]))
    home = await world.open_home("alice")
    question = private(await world.press("alice", home, "Erase"), "alice")
    monkeypatch.undo()
    await world.press("alice", question, question.raw.body["submit"]["text"])
    assert world.home("alice").controls == {}
    assert world.workspace.user("alice").id not in str(world.rig.query("SELECT * FROM players"))


async def test_an_organisations_installation_has_a_home_too(make_world):
    world = await make_world(oauth=True)
    await world.connect()
    world.workspace = world.slack.add_workspace("E0GRID", org_wide=True)
    await world.install(world.workspace)
    home = await world.open_home("alice")
    assert isinstance(
        private(await world.press("alice", home, "Play the computer"), "alice").raw, View
    )


async def test_each_game_has_a_button_that_opens_its_board(world, board):
    home = await world.open_home("alice")
    buttons = [each for block in home.raw.blocks for each in block.get("elements", [])]
    [url] = [each["url"] for each in buttons if each["type"] == "button" and "url" in each]
    assert url.endswith(f"/archives/{board.raw.channel}/p{board.id.replace('.', '')}")
    assert await world.press("alice", home, "#1 Kalah with bob") == []
