import pytest

from bot.chat.parsing.durations import read_clock
from bot.chat.platform import Undeliverable
from bot.service.delivery.boards import Obstacle
from bot.service.play.open_tables import read_code
from tests.rig import DAY, HOUR, MINUTE
from tests.steps import (
    browse,
    code_on,
    full_win,
    private,
    public,
    quick_win,
    recorded_moves,
    rows_of,
    sow,
    start_game,
)


@pytest.mark.parametrize(
    "typed", ["0K12-M9XD", "okI2m9xd", "ＯＫｌ２ーＭ９ＸＤ", " 0k12 m9xd", "0K12–M9XD"]
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_code(typed) == "0K12M9XD"


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("10m", 600),
        ("2H", 7200),
        ("３ｄ", 3 * DAY),
        ("1w", 7 * DAY),
        ("1.5h", 5400),
        ("1h30m", 5400),
        ("90mins", 5400),
        ("none", 0),
        ("10", None),
    ],
)
def test_clocks(typed, seconds):
    assert read_clock(typed) == seconds


async def test_wrong_guesses_are_limited_even_across_a_restart(terminal, rig):
    table = public(await terminal.command("alice", "open"))
    for _ in range(5):
        assert "No open table" in private(await terminal.type("eve: join AAAA-AAAA"), "eve").text
    await terminal.restart()
    assert "Too many" in private(await terminal.type(f"eve: join {code_on(table)}"), "eve").text
    await rig.pass_time(10 * MINUTE)
    await terminal.type(f"eve: join {code_on(table)}")
    assert "game #1" in terminal.latest(table).text


async def test_a_tables_button_and_a_finished_game_are_out_of_reach_of_other_channels(terminal):
    await quick_win(terminal, "alice", "bob")
    await terminal.command("alice", "open")
    for control in ("join/2", "past-game/1/1/1/1", "more/2"):
        answer = await terminal.type(f"eve#lounge: [id=mancala/{control}]")
        assert "There is no game" in private(answer, "eve").text


async def test_after_ten_rated_games_in_a_day_the_rest_are_casual_and_say_so(terminal, rig):
    for _ in range(10):
        assert "(+" in (await full_win(terminal, "alice", "bob")).text
    offer = public(await terminal.command("bob", "challenge", user="alice"))
    assert "you two have had 10" in offer.text
    assert "day's limit" in (await quick_win(terminal, "alice", "bob")).text
    table = public(await terminal.command("bob", "open"))
    assert "you two have had 10" in public(await terminal.press("alice", table, "Join")).text
    assert "(+" in (await quick_win(terminal, "alice", "carol")).text
    await rig.pass_time(DAY)
    terminal.messages()  # the day's notices
    assert "(+" in (await quick_win(terminal, "alice", "bob")).text


async def test_idle_players_are_listed_for_themselves_or_on_request(terminal, rig):
    await quick_win(terminal, "alice", "bob")
    await rig.pass_time(61 * DAY)
    assert "alice" in private(await terminal.type("erin: leaderboard"), "erin").text
    await quick_win(terminal, "carol", "dave")
    active = private(await terminal.type("dave: leaderboard"), "dave")
    assert rows_of(active)[1:] == ["🥇 carol 1066 · 1W 0L", "🥈 dave 771 · 0W 1L ← you"]
    assert "alice" in (await browse(terminal, "dave", active, "More", "Past players")).text
    assert "alice" in private(await terminal.type("dave: leaderboard all"), "dave").text
    assert "🥉 bob 771" in private(await terminal.type("bob: leaderboard"), "bob").text


async def test_a_win_after_a_takeback_is_not_a_win_in_stats(terminal, rig):
    await terminal.type("alice: play easy")
    await terminal.type("alice: c")
    await terminal.type("alice: takeback")
    *moves, last = recorded_moves("kalah", "south")
    rig.query("UPDATE games SET moves = ?, thinking = ?", " ".join(moves), last.islower())
    await terminal.type(f"alice: {last}" if last.isupper() else "")
    await terminal.command("alice", "stats")
    text = private(await terminal.type("alice: [Kalah]"), "alice").text
    assert ("Wins with help, not counted: 1" in text, "Easy" in text) == (True, False)


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ([], {"alice", "bob"}),
        (["bob: resign", "bob: yes"], {"alice"}),
        (["alice: resign", "alice: yes"], {"bob"}),
    ],
)
async def test_players_who_are_away_hear_that_the_game_has_ended(terminal, rig, lines, told):
    await sow(terminal, await start_game(terminal, clock="1h"), "AaCc")
    await rig.pass_time(10 * MINUTE)
    for line in lines:
        await terminal.type(line)
    await rig.pass_time(HOUR)
    [end] = terminal.messages()
    assert ("beats" in end.text, set(end.pinged)) == (True, told)


async def test_a_deadline_set_during_an_outage_is_owed_only_the_time_since(terminal, rig):
    await start_game(terminal, clock="2h")
    rig.chat.note_connection("terminal", online=False)
    await rig.pass_time(DAY)
    await terminal.type("alice: a")
    await rig.pass_time(HOUR)
    rig.chat.note_connection("terminal", online=True)
    await rig.pass_time(0)
    assert rig.query("SELECT deadline FROM games") == [(rig.now + 2 * HOUR,)]


async def test_one_proposal_does_not_sweep_away_another(terminal):
    await sow(terminal, await start_game(terminal, casual=True), "Aa")
    await terminal.type("alice: draw")
    assert "first" in private(await terminal.type("bob: takeback"), "bob").text


async def test_an_export_hides_a_random_side_until_play_starts(terminal):
    await terminal.type("alice: challenge @bob ランダム")
    assert '"side": null' in private(await terminal.type("bob: export"), "bob").text


async def test_a_table_joined_from_where_it_cannot_be_shown_opens_again(terminal, monkeypatch):
    async def refuse(*_):
        raise Undeliverable(Obstacle.NO_PERMISSION)

    table = public(await terminal.command("alice", "open"))
    monkeypatch.setattr(terminal.terminal.transcript, "post", refuse)
    await terminal.type(f"bob#lounge: join {code_on(table)}")
    assert terminal.latest(table).text == table.text


async def test_a_redraw_asked_for_during_an_edit_is_not_lost(terminal, rig):
    await start_game(terminal)
    game = await rig.service.games.game(1)
    [board] = await rig.service.boards.of_game(1, game.places[0])
    async with rig.service.games.writing() as tx:
        await tx.storage.boards.redraw(1, rig.now)
    await rig.service.boards.edited(board, board.message, game.revision)
    assert rig.query("SELECT due_at FROM boards") == [(rig.now,)]


async def test_a_server_that_takes_the_bot_back_keeps_its_data(terminal, rig):
    await quick_win(terminal, "alice", "bob")
    await rig.chat.present_in("terminal", lambda server: False)
    await rig.pass_time(29 * DAY)
    await rig.chat.present_in("terminal", lambda server: True)
    await rig.pass_time(29 * DAY)
    assert rig.query("SELECT count(*) FROM games") == [(1,)]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("language=ja", "日本語"),
        ("text", "Board style: Text"),
        ("game kalah:seeds=6", "Kalah (6 seeds)"),
        ("45m clock", "45 minutes a move"),
        ("langauge ja", "Did you mean language?"),
        ("board txet", "Did you mean text?"),
        ("off", "Usage"),
    ],
)
async def test_settings_can_be_typed(terminal, typed, answer):
    assert answer in private(await terminal.type(f"alice: settings {typed}"), "alice").text
