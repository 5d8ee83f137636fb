from random import Random

import pytest

from bot.ai.advice import Explanation, Variation, stones_wasted
from bot.ai.analysis import analyse
from bot.ai.teaching.lines import explained_advice
from bot.ai.teaching.parting import parting
from bot.ai.teaching.self_play import self_play
from bot.chat import actions
from bot.features.learn.details import both_lines
from bot.features.learn.explanation import Comparison
from bot.games.catalogue import GAMES, VARIANTS
from bot.games.position import Line
from bot.render.scenes import text_of
from bot.service.saved_lines import SavedLine
from harness.explanations import check, is_true

NODES = 1_000_000


def line_at(game, position):
    return Line(VARIANTS[game], VARIANTS[game].parse(position))


def explanation_of(best, other):
    return Explanation(Variation(tuple(best.split())), Variation(tuple(other.split())))


def shown(line, explanation):
    return Comparison(line, explanation, line.position.turn, actions.DISMISS.button(""))


@pytest.mark.parametrize("game", GAMES)
def test_every_claim_in_a_hint_is_true_of_its_lines(game):
    """`benchmarks.explanations` checks 200 positions of each game."""
    for seed in range(3):
        lines = list(self_play(VARIANTS[game], seed))
        line = Random(seed).choice(lines[len(lines) // 2 :])
        assert check(line, explained_advice(line, NODES).explanation).faults == []


def test_a_saved_line_remembers_the_positions_that_it_may_repeat():
    line = line_at("oware", "0,0,0,0,1,0,23/0,0,1,0,0,1,22 s").then(*"EfAcBdCeDf")
    saved = shown(line, Explanation(Variation(tuple("FaEb")))).saved
    assert "South wins 25–23" in str(both_lines(SavedLine.of(saved.record)).text)


@pytest.mark.parametrize(
    ("game", "position", "best", "other", "said"),
    [
        (
            "kalah",
            "0,1,0,0,3,4,17/0,0,0,0,1,0,22 s",
            "B e C f",
            "F c B",
            "Don't feed them: their row is down to 1, and F refills it.",
        ),
        (
            "kalah",
            "2,0,0,0,2,1,18/3,2,2,0,1,2,15 s",
            "F E F A a",
            "A a",
            "Chain your free moves: F starts a run of 3.",
        ),
        (
            "kalah",
            "4,2,1,2,2,4,10/4,5,0,0,1,2,11 s",
            "E A a",
            "C a",
            "Set up a capture with a free move: E then A captures 6.",
        ),
        (
            "kalah",
            "2,2,2,0,5,0,14/1,0,2,0,3,3,14 s",
            "E a",
            "A a",
            "Empty a threatened pit: A leaves E to be captured.",
        ),
        (
            "kalah",
            "4,0,2,0,1,9,13/1,0,1,1,4,1,11 s",
            "F a",
            "A a",
            "Count a big pit right round: F comes round and captures 6.",
        ),
        (
            "mangala",
            "2,0,5,1,4,0,15/3,0,0,3,0,2,13 s",
            "E d",
            "A d",
            "Make an odd pit even: E captures 4.",
        ),
        (
            "kihin",
            "2,-,1,1,4,2,12/1,2,5,5,3,0,11 s",
            "c A",
            "a A",
            "Don't end where their cup is fuller: a pays them 3.",
        ),
    ],
)
def test_the_weightiest_idea_is_named_and_the_check_agrees(game, position, best, other, said):
    line, explanation = line_at(game, position), explanation_of(best, other)
    assert str(shown(line, explanation).idea) == f"💡 {said}"
    assert check(line, explanation).faults == []


@pytest.mark.parametrize(
    "sentence",
    [
        "End in an empty pit of yours: B captures 7.",
        "Make an odd pit even: B captures 6.",
        "Take the free move: B lets you move again.",
        "Something new: B is best.",
    ],
)
def test_the_check_notices_an_untrue_sentence(sentence):
    line = line_at("kalah", "1,2,5,0,4,3,9/2,4,5,3,1,2,7 s")
    explanation = explanation_of("B a", "F a")
    assert is_true("💡 End in an empty pit of yours: B captures 6.", line, explanation)
    assert not is_true(f"💡 {sentence}", line, explanation)


@pytest.mark.parametrize(
    ("position", "idea"),
    [
        ("a6:2,b1:1,c2:1,f3:3/a9:2,c1:1,e1:1,f4:3 s", "parry"),
        ("a4:1,a6:1,d7:3,g2:2/a5:4,c9:2,g9:2 s", "strike"),
        ("b7:3,c10:1,e10:1,g2:2/a5:2,g7:3 s", "storm"),
    ],
)
def test_an_intermedium_hint_says_what_it_is_for_without_coordinates(position, idea):
    line = line_at("intermedium", position)
    explanation = explained_advice(line, NODES).explanation
    comparison = shown(line, explanation)
    assert check(line, explanation).faults == []
    assert comparison.finding.idea == idea
    assert "-" not in f"{comparison.idea} {comparison.move.text}"


def test_the_board_plays_the_idea_and_ends_as_it_began_with_marks_that_stand_apart():
    line = line_at("kalah", "2,2,2,0,5,0,14/1,0,2,0,3,3,14 s")
    figure = shown(line, explanation_of("E a", "A a")).screen(None, ()).figure
    assert [move.events[0].source for move in figure.turn.moves] == ["A", "a"]
    assert figure.turn.after == figure.scene
    assert figure.scene.cells == line.start.cells
    assert "weak best" in str(text_of(figure.scene.with_choices(["B", "A"])))


def test_a_capture_that_is_answered_at_once_is_no_gain():
    start = VARIANTS["oware"].parse("1,2,0,1,0,1,19/1,3,0,0,0,2,18 s")
    assert parting(start, ["F", "b", "D"], ["B", "b", "D"])
    assert not parting(start, ["F", "f", "D"], ["B", "b", "D"])


def test_in_a_lost_position_the_hint_leaves_the_fewest_winning_replies():
    line = Line.of(VARIANTS["kihin"])
    [gap] = explained_advice(line, NODES).line
    thrifty = [move for move, count in stones_wasted(line.start).items() if not count]
    wins = {move: [*analyse(line.then(move)).values.values()].count(1) for move in thrifty}
    assert wins[gap] == min(wins.values())
