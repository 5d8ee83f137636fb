"""What a finished game or match says, and what is said about a proposal that is waiting."""

import re

import pytest

from bot.features.play.result import result_lines
from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side
from tests.rig import DAY, START
from tests.steps import browse, private, public, quick_win, resign, sow, start_game

NEARLY_OVER = "0,0,0,0,0,1,24/0,0,0,0,0,0,23 s"


def changes_in(board):
    found = re.findall(r"(\w+) (\d+) \((.\d+)\)", board.text.replace("−", "-"))
    return {name: tuple(map(int, figures)) for name, *figures in found}


async def narrowly_lost_second_game(terminal):
    """alice takes the first game 48–0, and bob the second 25–23."""
    await resign(terminal, "bob", await start_game(terminal, match=True))
    terminal.rig.query("UPDATE games SET start = ? WHERE id = 2", NEARLY_OVER)
    return public(await terminal.type("bob: f"))


async def test_the_winner_of_a_match_is_crowned_wherever_it_is_told(terminal):
    board = await narrowly_lost_second_game(terminal)
    past = private(await terminal.type("alice: history"), "alice")
    past = await browse(terminal, "alice", past, "#2")
    replay = await browse(terminal, "alice", board, "More", "Replay", "Next")
    for told in (board, past, replay):
        assert "🏆 alice beats bob in the match 71–25" in told.text
        assert told.text.count("🏆") == 1
        assert told.raw.screen.figure.scene.winner is Side.NORTH


async def test_a_match_shows_the_rating_change_of_both_games(terminal, rig):
    board = await narrowly_lost_second_game(terminal)
    ratings = rig.query("SELECT user, shown FROM ratings JOIN players ON id = player_id")
    assert changes_in(board) == {name: (round(r), round(r) - 800) for name, r in ratings}


@pytest.mark.parametrize(
    ("start", "said"),
    [(NEARLY_OVER, []), ("0,0,0,0,0,1,24/0,0,0,0,0,3,20 s", ["Final sweep: 3 to bob."])],
)
async def test_a_sweep_names_only_those_who_gain_by_it(terminal, rig, start, said):
    await start_game(terminal)
    rig.query("UPDATE games SET start = ?", start)
    assert re.findall("Final sweep.*", public(await terminal.type("alice: f")).text) == said


@pytest.mark.parametrize(
    ("reason", "match"),
    [
        (Reason.NO_SHOW, "🏆 alice beats bob in the match"),
        (Reason.TOO_SLOW, "🏆 alice beats bob in the match"),
        (Reason.RESIGNED, "🏆 alice beats bob in the match 48–0"),
        (Reason.OUT_OF_TIME, "🏆 alice beats bob in the match 48–0"),
    ],
)
async def test_a_match_that_is_not_played_out_gives_one_score_at_most(terminal, rig, reason, match):
    await start_game(terminal, match=True)
    game = (await rig.service.games.game(1)).finished(Outcome(Side.SOUTH, reason))
    first, second = str(result_lines(game)).splitlines()
    assert first == match
    assert not re.search(r"\d", second)


async def test_the_digest_gives_the_change_that_the_board_gave(terminal, rig):
    await quick_win(terminal, "alice", "bob")
    rig.query("UPDATE ledger SET shown_before = 1499.6, shown_after = 1588.4 WHERE score = 1")
    rig.query("UPDATE ledger SET opponent_rating = 1520.4 WHERE score = 1")
    game = await rig.service.games.game(1)
    async with rig.service.games.reading() as tx:
        during = game.places[0], (START - DAY, START + DAY)
        climb, upset = (
            await tx.storage.seasons.best_climb(*during),
            await tx.storage.seasons.best_upset(*during),
        )
    assert (climb.points, upset.points) == (1588 - 1500, 1520 - 1500)


@pytest.mark.parametrize(
    ("asked", "then", "said"),
    [
        ("draw", "alice: takeback", "Your draw offer is still waiting"),
        ("draw", "alice: draw", "Your draw offer is still waiting"),
        ("draw", "alice: /mancala accept", "Your draw offer is still waiting"),
        ("takeback", "alice: draw", "Your takeback request is still waiting"),
        ("draw", "bob: takeback", "Your opponent has offered a draw"),
        ("takeback", "bob: draw", "Your opponent has asked for a takeback"),
        ("takeback", "bob: accept draw", "Your opponent has asked for a takeback"),
    ],
)
async def test_a_second_request_is_told_what_is_waiting(terminal, asked, then, said):
    await sow(terminal, await start_game(terminal, casual=True), "Aa")
    await terminal.type(f"alice: {asked}")
    assert said in private(await terminal.type(then), then.partition(":")[0]).text


@pytest.mark.parametrize(
    ("line", "is_fair"),
    [
        ("play avalanche hard", True),
        ("challenge @mancala avalanche", True),
        ("challenge @bob avalanche", True),
        ("open avalanche", True),
        ("play avalanche hard usual", False),
        ("play kalah", False),
    ],
)
async def test_avalanche_gets_a_fair_start_unless_the_usual_is_asked(terminal, rig, line, is_fair):
    await terminal.type(f"alice: {line}")
    assert rig.query("SELECT start NOT NULL FROM games") == [(is_fair,)]


@pytest.mark.parametrize("labels", [["Rematch"], ["More", "Try Easy"]])
async def test_the_next_game_of_avalanche_gets_a_fair_start(terminal, rig, labels):
    board = public(await terminal.type("alice: play avalanche medium usual"))
    screen = await browse(terminal, "alice", await resign(terminal, "alice", board), *labels[:-1])
    await terminal.press("alice", screen, labels[-1])
    assert rig.query("SELECT start NOT NULL FROM games") == [(False,), (True,)]
