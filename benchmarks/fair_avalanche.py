"""Finds Avalanche starts with no early win: `python -m benchmarks.fair_avalanche [--check]`.

Every first turn of South's is played out, extra turns included, and every reply to each.
"""

import itertools
import sys
from collections.abc import Iterator

from adapters.settings import load_settings
from benchmarks.fair_lists import SEEDS_A_SIDE, Row, candidates, write_or_check

MOST_BANKED = 12
EMPTY_PITS = 1
"""With none allowed, only eight rows pass."""


def find() -> list[Row]:
    load_settings().search_config.apply()
    # Importing compiles, which has to wait until the cache has been chosen.
    from bot.ai.kernels.avalanche import play  # noqa: PLC0415
    from bot.ai.kernels.rows import board  # noqa: PLC0415

    def turns(mine: int, theirs: int) -> Iterator[tuple[int, int]]:
        """Both rows after each whole turn, and after the sweep if it ends the game."""
        # From the right, where the long runs of extra turns that rule a row out are met sooner.
        for pit in reversed(range(board.PITS)):
            my_row, their_row, status = play(mine, theirs, pit, 0)
            if status == board.EXTRA_TURN:
                yield from turns(my_row, their_row)
            elif status != board.ILLEGAL:
                yield my_row, their_row

    def banked(row: int) -> int:
        return row >> board.CELL_BITS * board.STORE

    def north_wins(south: int, north: int) -> bool:
        """By its reply, or by a sweep that South brought on."""
        replies = itertools.chain([(north, south)], turns(north, south))
        return any(banked(row) > SEEDS_A_SIDE for row, _ in replies)

    def is_fair(row: Row) -> bool:
        start = board.pack(row)
        if any(banked(south) > MOST_BANKED for south, _ in turns(start, start)):
            return False
        return not any(itertools.starmap(north_wins, turns(start, start)))

    return list(filter(is_fair, candidates(EMPTY_PITS)))


if __name__ == "__main__":
    sys.exit(write_or_check("avalanche", find, __doc__))
