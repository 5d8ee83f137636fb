"""No player pays for a pause, a clock that jumps, a damaged game or a restore."""

import asyncio
import shutil
from dataclasses import replace

import pytest

from adapters.http.health import Health
from bot.chat.delivery.scheduler import LONGEST_GAP
from bot.service.audit import audit
from bot.service.people import Venue
from storage.backup import back_up
from storage.creating import start_afresh
from tests.rig import DAY, HOUR, MINUTE
from tests.steps import private, public, quick_win, sow, start_game


@pytest.fixture
async def steady(rig):
    """Passes time as `serve` sees it, in rounds. Moving `rig.now` by itself is then a gap."""
    rig.service.deadlines.longest_gap = LONGEST_GAP

    async def pass_time(seconds):
        for _ in range(seconds // 5):
            await rig.pass_time(5)

    return pass_time


@pytest.mark.parametrize("jump", [70, DAY, -DAY, -30])
async def test_after_a_pause_or_a_jump_a_player_has_just_the_time_that_they_had(
    terminal, rig, steady, jump
):
    board = await sow(terminal, await start_game(terminal, clock="1m"), "AaCc")
    await steady(20)
    await rig.pass_time(jump)
    await steady(35)
    assert "Time runs out" in terminal.latest(board).text
    await steady(5)
    assert "ran out of time" in terminal.latest(board).text


async def test_a_pause_between_finding_a_deadline_and_acting_on_it_is_given_back(
    terminal, rig, steady
):
    await start_game(terminal, clock="1m")
    rig.now += 70
    await rig.service.deadlines.expire(1, "terminal")
    assert rig.query("SELECT phase FROM games") == [("playing",)]


async def test_going_offline_during_a_heartbeat_still_stops_the_clocks(terminal, rig):
    board = await sow(terminal, await start_game(terminal, clock="1m"), "AaCc")
    rig.now += 15
    async with rig.service.games.writing():
        beating = asyncio.create_task(rig.service.deadlines.overdue("terminal"))
        await asyncio.sleep(0)
        rig.chat.note_connection("terminal", online=False)
    await beating
    await rig.pass_time(HOUR)
    rig.chat.note_connection("terminal", online=True)
    await rig.pass_time(1)
    assert "alice to move" in terminal.latest(board).text


async def test_putting_the_clock_back_prolongs_no_limit(terminal, rig):
    rig.limits = replace(rig.limits, requests_a_minute=8)
    await terminal.restart()
    await terminal.press("bob", public(await terminal.type("alice: challenge @bob")), "Decline")
    for _ in range(8):
        await terminal.type("alice: join 0000-0000")
    rig.now -= DAY
    assert "No open table" in private(await terminal.type("alice: join 0000-0000"), "alice").text
    assert public(await terminal.type("alice: challenge @bob")).pinged == ("bob",)


@pytest.mark.parametrize(
    "damage",
    [
        "moves = 'A A'",
        "variant = 'chess'",
        "host = 'west'",
        "moves = x'ff'",
        "moves = CAST(x'4120e1' AS TEXT)",
        "reason = 'agreed'",
        "clock = 'x'",
    ],
)
async def test_a_damaged_game_is_set_aside_and_reported_while_all_others_go_on(
    terminal, rig, logged_errors, damage
):
    broken, sound = [await start_game(terminal, clock="1m") for _ in range(2)]
    rig.query(f"UPDATE games SET {damage} WHERE id = 1")
    await terminal.restart()
    await rig.pass_time(MINUTE)
    assert "aborted" in terminal.latest(sound).text
    assert ["Game #1 is damaged" in line for line in logged_errors()] == [True]
    assert (await Health(rig.bot, []).checks())["games"] is False
    assert "game #1 does not replay" in (await audit(rig.service.games)).faults[0]
    for command in ("menu", "games", "stats", "history"):
        assert "wrong" not in private(await terminal.command("alice", command), "alice").text

    refusal = private(await terminal.press("alice", broken, "A 4"), "alice")
    question = private(await terminal.press("alice", refusal, "Call the game off"), "alice")
    answer = private(await terminal.press("alice", question, "Yes, call it off"), "alice")
    assert "called off" in answer.text
    assert (await Health(rig.bot, []).checks())["games"] is True
    assert (await audit(rig.service.games)).faults == []


async def test_a_repaired_game_goes_on_with_a_whole_clock(terminal, rig, logged_errors):
    board = await sow(terminal, await start_game(terminal, clock="2m"), "AaCc")
    rig.query("UPDATE games SET variant = 'chess'")
    await rig.pass_time(DAY)
    assert "damaged" in private(await terminal.type("alice: b"), "alice").text
    assert (
        "no game #1" in private(await terminal.type("eve#x: [id=mancala/call-off/1]"), "eve").text
    )
    rig.query("UPDATE games SET variant = 'kalah'")
    await rig.pass_time(MINUTE)
    await rig.pass_time(2 * MINUTE - 1)
    assert ("alice to move" in terminal.latest(board).text, len(logged_errors())) == (True, 1)


async def test_one_move_that_cannot_be_saved_costs_no_other(terminal, rig, logged_errors):
    boards = [await start_game(terminal, f"south{n}", f"north{n}") for n in range(10)]
    rig.query(
        "CREATE TRIGGER fault BEFORE UPDATE ON games WHEN new.id = 4"
        " BEGIN SELECT raise(ABORT, 'disk fault'); END"
    )
    await asyncio.gather(*(terminal.press(f"south{n}", b, "A 4") for n, b in enumerate(boards)))
    assert rig.query("SELECT id FROM games WHERE moves = ''") == [(4,)]
    assert len(logged_errors()) == 1


async def restore(terminal, copy, *, elsewhere=False):
    rig = terminal.rig
    await terminal.disconnect()
    await rig.stop()
    for file in rig.database.parent.glob(
        f"{rig.database.name}*" if elsewhere else rig.database.name
    ):
        file.unlink()
    if copy:
        shutil.copy(copy, rig.database)
    else:
        start_afresh(rig.database)
    await rig.start()
    await terminal.connect()


@pytest.mark.parametrize(("backed_up", "elsewhere"), [(True, False), (True, True), (False, False)])
async def test_a_lost_games_buttons_act_on_no_later_game(
    terminal, rig, tmp_path, backed_up, elsewhere
):
    await start_game(terminal, "carol", "dave")
    back_up(rig.database, tmp_path / "copy")
    lost = await start_game(terminal)
    await restore(terminal, tmp_path / "copy" if backed_up else None, elsewhere=elsewhere)
    fresh = [await start_game(terminal) for _ in range(2)]
    assert "no game #2" in private(await terminal.press("alice", lost, "A 4"), "alice").text
    assert lost.id not in [board.id for board in fresh], "a platform would take it for a repeat"


async def test_a_board_that_is_ahead_of_the_restored_game_is_put_right(terminal, rig, tmp_path):
    board = await start_game(terminal)
    back_up(rig.database, tmp_path / "copy")
    ahead = await sow(terminal, board, "Aa")
    await restore(terminal, tmp_path / "copy")
    *_, refusal, mended = sorted(
        await terminal.press("alice", ahead, "B 5"), key=lambda m: not m.private_to
    )
    assert ("restored" in refusal.text, mended.controls) == (True, board.controls)


@pytest.mark.parametrize(
    "action", ["accept", "decline", "cancel", "seat-computer", "rematch", "ask-resign"]
)
async def test_a_game_elsewhere_does_not_exist(terminal, action):
    await quick_win(terminal, "alice", "bob")
    await terminal.type("alice: challenge @bob")
    for number in (1, 2, 3):
        answer = private(await terminal.type(f"eve#far: [id=mancala/{action}/{number}]"), "eve")
        assert answer.text == f"There is no game #{number}."


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800", "\u200d", "\ufe0f", "\u115f\u1160"])
async def test_a_name_that_cannot_be_seen_gets_a_stand_in(rig, name):
    visitor = await rig.service.people.meet(Venue("test", "server", "general"), "17", name)
    assert visitor.player.name.startswith("Player ")


async def test_a_move_made_just_after_the_clock_went_back_keeps_its_deadline(terminal, rig, steady):
    await sow(terminal, await start_game(terminal, clock="1m"), "AaC")
    bob = await rig.service.people.meet(Venue("terminal", "local", "general"), "bob", "bob")
    rig.now -= DAY
    moved = await rig.service.moves.play(1, 4, bob, "c")
    await rig.pass_time(3)
    assert rig.query("SELECT phase, deadline FROM games") == [("playing", moved.deadline)]


async def test_a_pause_before_the_very_first_heartbeat_is_given_back(terminal, rig, steady):
    await start_game(terminal, clock="1m")
    rig.query("DELETE FROM heartbeats")
    rig.service.deadlines.note_lost("terminal")
    await rig.pass_time(70)
    assert rig.query("SELECT phase, deadline FROM games") == [("playing", rig.now + 60)]


@pytest.mark.parametrize("damage", ["place_id = 99", "player_id = NULL WHERE side = 'north'"])
async def test_a_game_with_damaged_seats_is_set_aside(terminal, rig, logged_errors, damage):
    await start_game(terminal)
    rig.query(f"UPDATE seats SET {damage}")
    await terminal.type("alice: games")
    assert "#1 is damaged" in private(await terminal.type("alice: games"), "alice").text
    assert len(logged_errors()) == 1


async def test_a_move_that_may_be_meant_for_a_damaged_game_is_not_played_in_another(
    terminal, rig, logged_errors
):
    for guest in ("bob", "carol"):
        await start_game(terminal, "alice", guest)
    rig.query("UPDATE games SET moves = 'Z Z' WHERE id = 1")
    assert "add its number: #2" in private(await terminal.type("alice: move a"), "alice").text
    assert "sowed A" in public(await terminal.type("alice: move a #2")).text
    assert len(logged_errors()) == 1


@pytest.mark.parametrize("tables", [["games"], ["games", "heartbeats"]])
async def test_a_move_that_could_not_be_saved_costs_no_game_on_time(
    terminal, rig, steady, logged_errors, tables
):
    await sow(terminal, await start_game(terminal, clock="1m"), "AaCc")
    await steady(55)
    terminal.messages()
    for table, change in zip(tables, ("UPDATE", "INSERT"), strict=False):
        rig.query(
            f"CREATE TRIGGER {table}_fault BEFORE {change} ON {table}"
            " BEGIN SELECT raise(ABORT, 'full'); END"
        )
    assert "couldn't save" in private(await terminal.type("alice: b"), "alice").text
    await steady(20)
    for table in tables:
        rig.query(f"DROP TRIGGER {table}_fault")
    await steady(50)
    terminal.messages()
    assert logged_errors()
    assert "sowed B" in public(await terminal.type("alice: b")).text


async def test_a_button_that_names_a_lost_player_acts_on_nobody_else(terminal, rig, tmp_path):
    await terminal.type("alice: menu")
    back_up(rig.database, tmp_path / "copy")
    doubt = private(await terminal.type("alice: challange @carol"), "alice")
    await restore(terminal, tmp_path / "copy")
    await terminal.type("mallory: menu")
    answer = private(await terminal.press("alice", doubt, "challenge @carol"), "alice")
    assert "no longer here" in answer.text


async def test_an_offer_keeps_its_wait_through_a_jump_forward_and_back(terminal, rig, steady):
    await terminal.type("alice: challenge @bob")
    await steady(3)
    [(lapses,)] = rig.query("SELECT deadline FROM games")
    await rig.pass_time(2 * DAY)
    await rig.pass_time(-2 * DAY)
    assert rig.query("SELECT deadline FROM games") == [(lapses,)]
