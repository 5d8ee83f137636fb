"""Bans, voiding and resets."""

import asyncio

import pytest

from bot.features.moderation.service import recount
from bot.features.moderation.service.moderation import Moderation
from bot.features.moderation.service.orders import Moderator, Order
from bot.features.moderation.service.voiding import Voiding
from bot.service.audit import audit
from bot.service.people import Venue
from storage.moderation import Measure
from tests.conftest import CACHE_DIR
from tests.rig import DAY, Rig
from tests.steps import browse, code_on, confirmed, full_win, private, public, quick_win, start_game
from tests.worlds.terminal import TerminalWorld


def ratings(rig):
    rows = rig.query(
        "SELECT channel, user, round(rating, 6), round(peak, 6), wins, losses FROM ratings"
        " JOIN players ON players.id = player_id JOIN places ON places.id = place_id"
    )
    return sorted(rows)


async def only_private(messages):
    return next(each for each in await messages if each.private_to)


async def test_a_ban_is_confirmed_logged_and_lifted_by_buttons(world):
    world.make_moderator("mod")
    await quick_win(world, "mallory", "bob")
    await world.command("mallory", "challenge", user="carol")
    menu = private(await world.command("mod", "menu"), "mod")
    tools = await browse(world, "mod", menu, "More", "Settings", "This channel", "Moderation")
    person = private(await world.pick("mod", tools, "Pick a person", "mallory"), "mod")
    question = await browse(world, "mod", person, "Ban")
    assert len(world.messages()) == 2, "nothing happens until it is confirmed"
    done = await only_private(world.press("mod", question, "Yes, ban"))
    await world.rig.pass_time(1)
    assert len(world.messages()) == 1, "their challenge has gone"

    assert "banned mallory" in private(await world.command("mallory", "play"), "mallory").text
    assert "mallory" not in private(await world.command("bob", "leaderboard"), "bob").text
    assert public(await world.command("mallory", "play", channel="other")).game
    assert "mod banned mallory from this channel" in (await browse(world, "mod", done, "Log")).text

    question = private(
        await world.command("mod", "moderate", action="unban", user="mallory"), "mod"
    )
    await world.press("mod", question, "Yes, unban")
    assert "mallory" in private(await world.command("bob", "leaderboard"), "bob").text
    assert public(await world.command("mallory", "play")).game


async def test_a_moderator_reaches_only_what_they_manage(world, rig):
    if world.EVERYONE_MANAGES:
        pytest.skip("everyone manages everything")

    async def answer(who, **options):
        return private(await world.command(who, "moderate", **options), who)

    world.make_moderator("mod")
    world.make_admin("owner")
    await quick_win(world, "alice", "bob", channel="other")
    assert "Only this channel's moderators" in (await answer("bob")).text
    assert "Only this channel's moderators" in (await answer("mod", channel="other")).text
    for action in ("ban", "void", "reset"):
        refusal = await answer("mod", action=action, user="alice", scope="server")
        assert "Only an admin" in refusal.text
    assert "There is no game #1" in (await answer("mod", action="void", number=1)).text
    assert "no result there" in (await answer("mod", action="void", user="alice")).text

    question = await answer("owner", action="void", number=1)
    await world.press("owner", question, "Yes, void")
    assert ratings(rig) == []
    await rig.pass_time(1)
    world.messages()
    assert "Nothing has been logged" in (await answer("mod", action="log")).text
    assert "Only an admin" in (await answer("mod", action="undo", number=1)).text
    assert "owner voided game #1" in (await answer("owner", action="log")).text


async def test_a_ban_shuts_every_way_in_and_outlasts_being_forgotten(terminal):
    finished = await quick_win(terminal, "mallory", "bob")
    table = public(await terminal.type("bob: open"))
    await confirmed(terminal, "mod#other", "moderate ban @mallory server")
    refused = [await terminal.press("mallory", finished, "Rematch")]
    await confirmed(terminal, "mallory", "forget-me")
    assert "a former player" in private(await terminal.type("mod: moderate"), "mod").text
    ways = ("open", "challenge @bob", f"join {code_on(table)}", "[Join]", "play")
    refused += [await terminal.type(f"mallory: {line}") for line in ways]
    refused.append(await terminal.type("bob#third: challenge @mallory"))
    assert {answer.text for [answer] in refused} == {
        "A moderator has banned mallory from playing here."
    }
    assert "add server" in private(await terminal.type("mod: unban @mallory"), "mod").text


async def test_aborting_all_of_someones_games_spares_the_moderators_own(terminal, rig):
    for other, channel in (("bob", "general"), ("mod", "general"), ("bob", "other")):
        await start_game(terminal, "mallory", other, channel=channel)
    assert "(1 game)" in (await confirmed(terminal, "mod", "moderate abort @mallory")).text
    assert rig.query("SELECT reason FROM games") == [("aborted",), (None,), (None,)]


GAMES = [("alice", "bob"), ("mallory", "bob"), ("bob", "carol"), ("mallory", "alice")]
GAMES += [("carol", "dave"), ("dave", "alice"), ("erin", "mallory"), ("alice", "carol")]


async def play_all(terminal, games, skipping=None):
    for number, players in enumerate(games):
        terminal.rig.now += DAY
        if skipping not in players:
            await full_win(terminal, *players, channel="other" if number == 4 else "general")
        terminal.rig.query("DELETE FROM edges")  # a recount keeps the edge that each game used


@pytest.fixture
async def never_played(tmp_path):
    """The ratings of a world in which mallory never played."""
    rig = Rig(tmp_path / "other.sqlite3", CACHE_DIR)
    await rig.start()
    terminal = TerminalWorld(rig)
    await terminal.connect()
    await play_all(terminal, GAMES, skipping="mallory")
    await rig.stop()
    return ratings(rig)


async def test_voiding_leaves_ratings_as_if_never_played_and_can_be_undone(
    terminal, rig, never_played, monkeypatch
):
    monkeypatch.setattr(recount, "ROWS_AT_ONCE", 3)
    await play_all(terminal, GAMES)
    before, ledger = ratings(rig), rig.query("SELECT * FROM ledger")
    streaks = rig.query("SELECT * FROM streaks")
    assert "(3 games)" in (await confirmed(terminal, "mod", "moderate void @mallory")).text
    assert ratings(rig) == never_played
    assert len(rig.query("SELECT * FROM streaks")) == len(streaks) - 2  # mallory's and erin's
    assert "No games yet" in private(await terminal.type("mallory: stats"), "mallory").text
    assert "voided this game" in terminal.messages()[1].text
    assert (await audit(rig.service.games)).faults == []
    refusal = private(await terminal.type("mallory: moderate undo 1"), "mallory")
    assert "a result of your own" in refusal.text

    await confirmed(terminal, "mod", "moderate undo 1")
    assert (ratings(rig), rig.query("SELECT * FROM ledger")) == (before, ledger)
    assert rig.query("SELECT * FROM streaks") == streaks
    assert "still stands" in private(await terminal.type("mod: moderate undo 1"), "mod").text
    assert (await audit(rig.service.games)).faults == []


async def test_a_voiding_that_is_cut_short_is_finished_while_play_goes_on(
    terminal, rig, never_played, monkeypatch
):
    monkeypatch.setattr(recount, "ROWS_AT_ONCE", 3)
    monkeypatch.setattr(recount, "RATINGS_AT_ONCE", 1)
    await play_all(terminal, GAMES[:-1])
    service, venue = (
        rig.service,
        Venue(*rig.query("SELECT platform, key FROM servers")[0], "general"),
    )
    mod, mallory = [await service.people.meet(venue, name, name) for name in ("mod", "mallory")]
    await service.use(Moderation).give(
        Moderator(mod, True), Order(Measure.VOID, True, mallory.player.id)
    )
    work = asyncio.create_task(service.use(Voiding).catch_up(mod.place.server_id))
    while not (work.done() or rig.query("SELECT 1 FROM ledger WHERE step = 0")):
        await asyncio.wait([work], timeout=0)
    work.cancel()
    await asyncio.wait([work])
    assert rig.query("SELECT * FROM recounts")
    assert (await audit(service.games)).faults == []
    await asyncio.gather(play_all(terminal, GAMES[-1:]), rig.pass_time(0))
    await rig.pass_time(0)
    assert ratings(rig) == never_played
    assert (await audit(service.games)).faults == []


async def test_nobody_voids_their_own_loss(terminal, rig):
    await full_win(terminal, "alice", "mod")
    await full_win(terminal, "alice", "bob")
    for line, refusal in (("void #1", "own loss"), ("void @mod", "moderate yourself")):
        assert refusal in private(await terminal.type(f"mod: moderate {line}"), "mod").text
    await confirmed(terminal, "mod", "moderate void @alice")
    assert rig.query("SELECT DISTINCT game_id FROM seats WHERE result = 'void'") == [(2,)]


async def test_a_reset_starts_one_ladder_afresh_and_can_be_undone(terminal, rig):
    await full_win(terminal, "alice", "bob")
    await confirmed(terminal, "mod", "moderate reset kalah")
    assert {row[0] for row in ratings(rig)} == {""}, "the server's ladder stays"
    await full_win(terminal, "bob", "alice")
    assert [row[1:2] + row[4:] for row in ratings(rig)[2:]] == [("alice", 0, 1), ("bob", 1, 0)]
    assert (await audit(rig.service.games)).faults == []
    await confirmed(terminal, "mod", "moderate undo 1")
    assert [row[1:] for row in ratings(rig)[:2]] == [row[1:] for row in ratings(rig)[2:]]


async def test_a_servers_manager_outranks_a_channels_moderator(world):
    if world.EVERYONE_MANAGES:
        pytest.skip("everyone manages everything")

    async def order(who, **options):
        answer = await only_private(world.command(who, "moderate", **options))
        yes = [label for label in answer.controls if label.startswith("Yes")]
        return (await only_private(world.press(who, answer, *yes)) if yes else answer).text

    world.make_moderator("mod")
    world.make_admin("owner")
    await quick_win(world, "alice", "bob")
    await order("owner", action="void", number=1)
    assert "Only an admin" in await order("mod", action="undo", number=1)
    await order("mod", action="ban", user="owner")
    assert "unbanned" in await order("owner", action="unban", user="owner")
    await order("owner", action="ban", user="mod", scope="server")
    assert "has banned mod" in await order("mod", action="ban", user="bob")
