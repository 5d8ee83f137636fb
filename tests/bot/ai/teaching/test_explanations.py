from random import Random

import pytest

from bot.ai.advice import Explanation, Variation, Worth
from bot.ai.analysis import analyse
from bot.ai.teaching.catalogue import COACHES
from bot.ai.teaching.lines import explained_advice
from bot.ai.teaching.points import Kind, point_of
from bot.ai.teaching.self_play import self_play
from bot.games.catalogue import GAMES, VARIANTS
from bot.games.position import Line
from harness.explanations import check

NODES = 1_000_000


def line_at(game, position):
    return Line(VARIANTS[game], VARIANTS[game].parse(position))


@pytest.mark.parametrize("game", GAMES)
def test_every_claim_in_a_hint_is_true_of_its_lines(game):
    """`benchmarks.explanations` checks 200 positions of each game."""
    for seed in range(4):
        lines = list(self_play(VARIANTS[game], seed))
        line = Random(seed).choice(lines[len(lines) // 2 :])
        checked = check(line, explained_advice(line, NODES).explanation)
        assert checked.faults == [], checked.text


def test_the_check_notices_a_line_that_does_not_end_as_it_is_said_to():
    line = line_at("kalah", "0,0,3,0,3,2,17/0,0,0,0,0,0,23 s")
    explanation = Explanation(Variation(("C",), Worth(4, exact=True)))
    assert check(line, explanation).faults == ["Best result"]


@pytest.mark.parametrize(
    ("game", "position", "best", "other", "kind", "margin", "key"),
    [
        ("kalah", "1,2,5,0,4,3,9/2,4,5,3,1,2,7 s", "B a C", "F a A", Kind.GAINS, 5, "B"),
        ("oware", "1,2,2,2,1,0,12/2,2,5,2,1,4,12 s", "B a D b", "C c D b", Kind.SAVES, 5, "c"),
        ("oware", "1,0,2,5,1,2,21/3,1,2,0,0,4,6 s", "D", "A a", Kind.WINS, 0, "D"),
        ("oware", "3,2,2,2,2,4,16/1,1,0,1,1,1,12 s", "D", "A", Kind.THREATENS, 2, None),
    ],
)
def test_a_point_is_read_from_where_the_lines_first_differ(
    game, position, best, other, kind, margin, key
):
    point = point_of(
        VARIANTS[game].parse(position), best.split(), other.split(), COACHES[game].measures
    )
    assert (point.kind, point.margin, point.key and point.key.move) == (kind, margin, key)


def test_a_capture_that_is_answered_at_once_is_no_gain():
    start = VARIANTS["oware"].parse("1,2,0,1,0,1,19/1,3,0,0,0,2,18 s")
    measures = COACHES["oware"].measures
    assert point_of(start, ["F", "b", "D"], ["B", "b", "D"], measures).kind is Kind.GAINS
    assert point_of(start, ["F", "f", "D"], ["B", "b", "D"], measures).kind is not Kind.GAINS


def test_in_a_lost_position_the_hint_leaves_the_fewest_winning_replies():
    line = Line.of(VARIANTS["kihin"])
    advice = explained_advice(line, NODES)
    assert (advice.line, advice.explanation.replies) == (("E",), (1, 6))
    assert list(analyse(line.then("E")).values.values()).count(1) == 1
