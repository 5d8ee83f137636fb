import json
from pathlib import Path

import pytest

from bot.ai.advice import advise, judge
from bot.ai.analysis import analyse
from bot.ai.puzzles import make_puzzle
from bot.ai.solvers.solver import NODE_BUDGET
from bot.games.catalogue import DEFAULT, VARIANTS
from bot.games.position import Line

VALUES = json.loads((Path(__file__).parents[2] / "vectors" / "kalah-values.json").read_text())
LATE = sorted(VALUES, key=lambda vector: -len(vector["moves"]))[:40]


def test_a_verdict_gives_the_exact_cost_of_each_move():
    for vector in LATE:
        for move, value in vector["values"].items():
            verdict = judge(Line.of(DEFAULT, [*vector["moves"].split(), move]), nodes=3_000_000)
            best = max(vector["values"].values())
            assert (verdict.cost, vector["values"][verdict.best_move]) == (best - value, best)


def test_past_its_budget_advice_says_that_it_is_not_exact():
    assert not advise(Line.of(DEFAULT, "AaCbd"), nodes=10).worth.exact


@pytest.mark.parametrize("game", ["kalah", "kihin"])
def test_each_day_has_its_own_puzzle_with_one_winning_move_that_is_not_the_greediest(game):
    puzzles = [make_puzzle(VARIANTS[game], day) for day in range(20_000, 20_004)]
    assert len({puzzle.moves for puzzle in puzzles}) == len(puzzles)
    assert make_puzzle(VARIANTS[game], 20_000) == puzzles[0]
    for puzzle in puzzles:
        position, answer = VARIANTS[game].after(puzzle.moves), puzzle.answer.line[0]
        assert [move for move, worth in puzzle.worths.items() if worth.lead > 0] == [answer]
        assert puzzle.worths.keys() == set(position.legal_moves())
        banked = {move: position.play(move).position.score(position.turn) for move in puzzle.worths}
        assert banked[answer] < max(banked.values())


def test_a_move_that_wins_on_the_spot_is_advised_and_is_no_mistake():
    moves = list("DeFeBdFeDcCeDcFdAeBbBcFdAeCfDbFdEeFdCeDcEeFfEdFbCcBeDfE")
    assert advise(Line.of(VARIANTS["oware"], moves), NODE_BUDGET).line == ("a",)
    assert judge(Line.of(VARIANTS["oware"], [*moves, "a"]), nodes=0).cost == 0
    assert judge(Line.of(VARIANTS["oware"], [*moves, "d"]), nodes=0).cost > 0


@pytest.mark.parametrize(
    ("variant", "moves", "ending", "wins"),
    [
        (
            "oware",
            "EeBdEcDdEfEaDfBcEbDeFfBeEcFeAeFdDeAbCeFbAfCaAbBdAcBdAbDcBbCcFbEfFcDdDfAaCeCdBfAeFbEaCb",
            "D",
            True,
        ),
        (
            "oware",
            "FfEeDdFeAfBdCaCeEfFaAdEeDcEbCcFfEdFaEbCfDaEaAeFdAeEfBeEdCfAeBfFaCdAcAeAdBbAcDcCaFeEcDdFbCdBfFaCcDdAeEcAbBcCdDaAcFaEfAbBdCeAfBcFdAaBbCeEcDfEdAeBfFcCbDcEdAaBfCbAcDeFdBaCbDcEaFfAeBaCbDcEfAdAfAeFfBaEbAcFdBaCbEcDeFaEfFdAeBaCfDbAcEeFfAdB",
            "f",
            False,
        ),
    ],
)
def test_the_best_move_has_the_highest_value_when_a_move_ends_the_game(
    variant, moves, ending, wins
):
    line = Line.of(VARIANTS[variant], moves)
    analysis = analyse(line)
    shown = {move: round(value) for move, value in analysis.values.items()}
    assert shown[analysis.best] == max(shown.values()) > min(shown.values())
    assert (max if wins else min)(shown, key=shown.get) == ending
    assert advise(line, NODE_BUDGET).line[0] == analysis.best
