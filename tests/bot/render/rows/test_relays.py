from dataclasses import replace

from bot.games.position import last_turn
from bot.render.scenes import scene_of
from tests.bot.render.looking import change, lines
from tests.steps import AVALANCHE


def after(moves):
    return scene_of(AVALANCHE.after(moves), last_turn(AVALANCHE.replay(moves)))


def test_a_relay_marks_the_chosen_pit_and_what_changed_in_all():
    assert lines(after("A"))[2:9] == [
        " (9)  (2)  (9)  (2)  ( )  (3)",
        " +5   -2   +5   -2   -4   -1",
        ".-North-.            .-South-.",
        "|   0   |         +5 |   5   |",
        "'-------'            '-------'",
        "from       -3   +6   -3   -3",
        " (1)  (4)  (1) (10)  (1)  (1)",
    ]


def test_the_changes_of_a_turn_of_several_relays_add_up():
    shown = after("BAD")
    assert shown.lifted == (0, 1, 3)
    counts = zip(shown.cells, shown.gained, shown.lost, strict=True)
    assert tuple(now - more + fewer for now, more, fewer in counts) == AVALANCHE.start.cells


def test_losses_are_drawn():
    assert change(after("A"), replace(after("A"), lost=(0,) * 14))
