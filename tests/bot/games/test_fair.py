"""The lists of fair starts. Kalah's draws are proved again in `tests/bot/ai/test_starts.py`."""

import pytest

from bot.games.catalogue import VARIANTS
from bot.games.fair import fair_starts
from bot.games.records.reading import read_position
from bot.games.sides import Side


def turns(position):
    """Where each whole turn of the mover's ends."""
    for move in position.legal_moves():
        after = position.play(move).position
        yield from turns(after) if after.turn is position.turn else [after]


def test_only_standard_kalah_and_avalanche_have_fair_starts():
    assert {name for name, each in VARIANTS.items() if fair_starts(each)} == {"kalah", "avalanche"}


@pytest.mark.parametrize(("game", "empty_pits"), [("kalah", 0), ("avalanche", 1)])
def test_there_are_a_hundred_different_starts_with_equal_rows(game, empty_pits):
    starts = fair_starts(VARIANTS[game])
    assert len(set(starts)) == len(starts) >= 100
    for start in starts:
        row = start.cells[:6]
        assert (start.cells, start.turn, sum(row)) == ((*row, 0, *row, 0), Side.SOUTH, 24)
        assert row.count(0) <= empty_pits
        assert read_position(VARIANTS[game], str(start)) == start


def test_nobody_wins_avalanche_in_their_first_turn():
    """By the rules, where the script that made the list used the compiled search's moves."""
    for start in fair_starts(VARIANTS["avalanche"])[::8]:
        for opened in turns(start):
            assert opened.score(Side.SOUTH) <= 12
            assert max(reply.score(Side.NORTH) for reply in turns(opened)) <= 24
