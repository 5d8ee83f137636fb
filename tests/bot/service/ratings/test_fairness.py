"""The ladder can't be climbed by choosing sides, throwing games or being forgotten."""

import pytest

from bot.service.audit import audit
from bot.service.ratings.edges import Edge
from harness.ladder import south_hoggers_lead
from tests.rig import DAY, MINUTE
from tests.steps import (
    confirmed,
    full_win,
    private,
    public,
    quick_win,
    resign,
    rows_of,
    sow,
    start_game,
)


async def ladder(terminal, who="onlooker", words=""):
    return rows_of(private(await terminal.type(f"{who}: leaderboard {words}"), who))[1:]


async def test_a_win_as_south_gains_less_and_the_edge_follows_results(terminal, rig):
    await full_win(terminal, "alice", "bob")
    first = Edge.measured("kalah").points
    assert first > 0
    assert rig.query("SELECT edge FROM ledger") == [(first,), (-first,)] * 2
    [(south,), (north,)] = rig.query(
        "SELECT rating FROM ratings WHERE place_id = 1 ORDER BY player_id"
    )
    assert 1500 < south < 1660  # between equal sides it would be 1662
    assert south + north == pytest.approx(3000)
    await full_win(terminal, "carol", "dave")
    assert rig.query("SELECT max(edge) FROM ledger")[0][0] > first
    assert (await audit(rig.service.games)).faults == []


async def test_short_games_do_not_move_the_edge(terminal, rig):
    await quick_win(terminal, "alice", "bob")
    assert rig.query("SELECT count(*) FROM ledger") == [(4,)]
    assert rig.query("SELECT * FROM edges") == []


@pytest.mark.parametrize("true_share", [0.5, 0.66])
def test_always_taking_south_gains_nothing_whatever_the_edge_really_is(true_share):
    leads = [south_hoggers_lead(seed, true_share, 1000, with_edge=True) for seed in range(12)]
    assert abs(sum(leads) / len(leads)) < 30


def test_without_the_edge_it_would():
    leads = [south_hoggers_lead(seed, 0.66, 1000, with_edge=False) for seed in range(12)]
    assert sum(leads) / len(leads) > 60


async def test_everyone_has_a_rank_and_one_win_does_not_outrank_a_regular(terminal, rig):
    for winner, loser in [("alice", "bob"), ("alice", "bob"), ("bob", "alice")] * 2:
        await full_win(terminal, winner, loser)
    await full_win(terminal, "carol", "dave")
    await full_win(terminal, "erin", "frank")
    rig.query("UPDATE ratings SET shown = 700 + player_id / 100.0 WHERE wins = 0")
    listed = [row.split()[:2] for row in await ladder(terminal)]
    assert [name for _rank, name in listed[:2]] == ["alice", "bob"]
    assert listed[4:] == [["5", "frank"], ["5", "dave"]]


@pytest.mark.parametrize("ending", ["resign", "draw", "play out"])
async def test_twelve_short_wins_over_four_new_accounts_count_as_two(terminal, rig, ending):
    for number in range(12):
        rig.now += 20 * DAY * (number % 2)
        sock = f"sock{number % 4}"
        board = await start_game(terminal, "mallory", sock)
        if ending == "play out":
            start = "0,0,0,1,0,0,30/0,0,1,0,0,0,16 s"
            rig.query("UPDATE games SET start = ? WHERE phase = 'playing'", start)
            end = await play_out(terminal, rig, "mallory", sock)
        elif ending == "draw":
            await sow(terminal, board, "AaCc", "mallory", sock)
            await terminal.type("mallory: draw")
            end = public(await terminal.type(f"{sock}: draw"))
        else:
            end = await resign(terminal, sock, await sow(terminal, board, "AaCc", "mallory", sock))
    assert "too many short" in end.text
    games = "SELECT wins + draws FROM ratings JOIN players ON id = player_id WHERE user = ?"
    assert rig.query(games, "mallory") == [(2,), (2,)]


async def play_out(terminal, rig, south, north):
    while True:
        [(number,)] = rig.query("SELECT max(id) FROM games")
        position = (await rig.service.games.game(number)).position
        mover = south if position.turn == "south" else north
        board = public(await terminal.type(f"{mover}: {next(position.legal_moves())}"))
        if "Rematch" in board.controls:
            return board


async def test_short_wins_count_again_after_enough_full_games(terminal, rig):
    for loser in ("bob", "carol", "dave"):
        await quick_win(terminal, "alice", loser)
    for number in range(9):
        await full_win(terminal, "alice", f"p{number}")
    await quick_win(terminal, "alice", "dave")
    assert rig.query("SELECT id FROM games WHERE unrewarded") == [(3,)]


async def test_a_short_win_that_does_not_count_is_still_a_loss(terminal, rig):
    for loser in ("bob", "carol", "dave"):
        end = await quick_win(terminal, "alice", loser)
    assert "It doesn't count for alice" in end.text
    assert rig.query("SELECT count(*) FROM ratings WHERE losses") == [(6,)]
    assert (await audit(rig.service.games)).faults == []


async def test_neither_thrown_games_nor_a_reset_make_room_for_more_short_wins(terminal, rig):
    for loser in ("bob", "carol"):
        await quick_win(terminal, "mallory", loser)
    for number in range(10):
        await quick_win(terminal, f"p{number}", "mallory")
    for scope in ("server", "channel"):
        await confirmed(terminal, "mallory", f"moderate reset {scope}")
    assert "doesn't count for mallory" in (await quick_win(terminal, "mallory", "dave")).text


async def test_someone_who_keeps_leaving_is_warned_and_then_cannot(terminal, rig):
    await start_game(terminal)
    assert "⚠️" not in private(await terminal.type("bob: abort"), "bob").text
    await terminal.type("bob: [Yes]")
    await resign(terminal, "bob", await start_game(terminal))
    await start_game(terminal)
    assert "You have left 2 of the 3" in private(await terminal.type("bob: abort"), "bob").text
    await terminal.type("bob: [Yes]")
    await confirmed(terminal, "bob", "forget-me")

    await start_game(terminal, "bob", "alice", clock="1m")
    assert "too many games" in private(await terminal.type("bob: abort"), "bob").text
    assert "too many games" in private(await terminal.type("bob: [id=mancala/abort/4]"), "bob").text
    await rig.pass_time(2 * MINUTE)
    assert rig.query("SELECT winner, unrated FROM games WHERE id = 4") == [("north", None)]
    assert (await audit(rig.service.games)).faults == []

    await rig.pass_time(7 * DAY)
    assert rig.query("SELECT * FROM marks") == []
    terminal.messages()
    await start_game(terminal)
    assert "Aborted" in (await confirmed(terminal, "bob", "abort")).text


async def test_being_forgotten_does_not_reset_the_days_limit(terminal, rig):
    for number in range(10):
        await full_win(terminal, *(("alice", "bob") if number % 3 else ("bob", "alice"))[::-1])
        if number in {3, 9}:
            await confirmed(terminal, "bob", "forget-me")
    assert rig.query("SELECT count(*) FROM games WHERE unrated IS NULL") == [(10,)]
    assert "10 rated games today" in public(await terminal.type("alice: challenge @bob")).text
    rig.now += DAY
    assert "Rated" in public(await terminal.type("alice: challenge @bob")).text


async def test_a_friend_who_keeps_being_forgotten_cannot_be_farmed(terminal, rig):
    for _ in range(7):
        end = await full_win(terminal, "mallory", "friend")
        await confirmed(terminal, "friend", "forget-me")
        rig.now += 2 * DAY
    assert "were erased lately" in end.text
    assert rig.query("SELECT wins FROM ratings") == [(5,), (5,)]
    assert "friend" not in "".join(map(str, rig.query("SELECT * FROM marks")))


async def test_being_forgotten_shortens_no_wait(terminal, rig):
    async def answer(line):
        return " ".join(each.text for each in await terminal.type(f"mallory: {line}"))

    for _ in range(2):
        rig.now += 16 * MINUTE
        await answer("challenge @alice")
        await terminal.type("alice: decline")
        await confirmed(terminal, "mallory", "forget-me")
    for _ in range(3):
        await answer("challenge @bob")
        await answer("cancel")
    for _ in range(5):
        await answer("join 7KQ2-M9XD")
    await confirmed(terminal, "mallory", "forget-me")
    assert "Too many wrong codes" in await answer("join 7KQ2-M9XD")
    assert "cancelled several" in await answer("challenge @bob")
    rig.now += 16 * MINUTE
    assert "declined your last" in await answer("challenge @alice")
    rig.now += 15 * MINUTE
    assert "challenges you" in await answer("challenge @alice")
