"""Finds a path that captures given cells, without listing paths.

A route must fill the empty cells around its targets and then strike. What is left of that task
depends only on where the path is, where it came from, its steps left and the cells still missing,
so each such dead end is explored once, however many paths lead to it.

*Work* is one array: the nodes left, the count at which the present search gives up, the number of
that search, the random generator's state, and then a hash table of dead ends. A dead end is two
integers: the mask of missing cells, and the search's number, the steps left and both cells, in
fields of `FIELD_BITS`.
"""

import numpy as np

from bot.ai.kernels.intermedium import grid, rules
from bot.ai.kernels.intermedium.grid import CITY, CORNERS, ODD_RANKS, beside, first, within
from bot.ai.kernels.intermedium.rules import BOARD, FLAG, INT, MOVABLE, OCCUPIED, PATH, Ints
from bot.ai.kernels.jit import kernel, part
from bot.ai.kernels.transposition import HIGH_BITS_SHIFT, MIX_MINE, MIX_THEIRS

WORK = INT[::1]
NODES_LEFT, GIVE_UP_AT, SEARCH_NUMBER, DICE, DEAD_ENDS = range(5)
DEAD_END_SLOTS = 1 << 14
FIELD_BITS = 10

NOWHERE = 0

# The first piece, and then the four steps of the smallest loop.
SHORTEST_SELF_STRIKE = 5


def new_work(nodes: int, seed: int = 0) -> Ints:
    work = np.zeros(DEAD_ENDS + 2 * DEAD_END_SLOTS, np.int64)
    work[NODES_LEFT], work[DICE] = nodes, seed
    return work


@part
def _steps_to_cover(side: int, cell: int, missing: int) -> int:
    """A lower bound on a path through all the cells: the smallest tree that joins them."""
    tree = spread = 1 << cell
    steps = 0
    while missing:
        spread |= grid.diagonal_to(spread, side)
        steps += 1
        met = spread & missing
        if met:
            joined = met & -met
            missing ^= joined
            tree = spread = tree | joined
    return steps


@part
def _most_direct(side: int, ways: int, missing: int) -> tuple[int, int]:
    """The way that leaves least to do, and a lower bound on the steps that would take."""
    best, least = -1, 0
    while ways:
        cell, ways = first(ways), ways & (ways - 1)
        steps = _steps_to_cover(side, cell, missing & ~(1 << cell))
        if best < 0 or steps < least:
            best, least = cell, steps
    return best, least


@part
def _slot(missing: int, place: int) -> int:
    mixed = missing * MIX_MINE + place * MIX_THEIRS
    mixed = (mixed ^ (mixed >> HIGH_BITS_SHIFT)) * MIX_MINE
    return DEAD_ENDS + 2 * ((mixed >> HIGH_BITS_SHIFT) & (DEAD_END_SLOTS - 1))


@kernel(FLAG(WORK, PATH, INT, INT, INT, INT, INT, INT))
def _extend(
    work: Ints, path: Ints, side: int, step: int, left: int, missing: int, landings: int, once: int
) -> bool:
    """Go on from `path[step]` through `missing`, and only then land on one of `landings`.

    On the way, a cell of `once` may be sown only while it is missing.
    """
    if work[NODES_LEFT] <= work[GIVE_UP_AT]:
        return False
    work[NODES_LEFT] -= 1
    previous, cell = path[max(step - 1, 0)], path[step]
    ways = grid.onward(side, previous, cell, left)
    if left == 1:
        path[step + 1] = first(ways & landings)
        return missing == 0 and ways & landings != 0
    place = ((work[SEARCH_NUMBER] << FIELD_BITS | left) << FIELD_BITS | cell) << FIELD_BITS
    place |= previous
    slot = _slot(missing, place)
    if within(side, cell, left) & landings == 0 or (work[slot], work[slot + 1]) == (missing, place):
        return False

    ways &= missing | ~once
    while ways:
        way, needed = _most_direct(side, ways, missing)
        # One step goes to `way`, and the last to the strike.
        if needed > left - 2:
            break
        ways ^= 1 << way
        path[step + 1] = way
        if _extend(work, path, side, step + 1, left - 1, missing & ~(1 << way), landings, once):
            return True
    work[slot], work[slot + 1] = missing, place
    return False


@part
def _search(
    work: Ints, path: Ints, side: int, height: int, missing: int, landings: int, once: int
) -> bool:
    if landings == 0 or missing & CORNERS[side]:
        return False
    work[SEARCH_NUMBER] += 1
    return _extend(work, path, side, 0, height, missing, landings, once)


@part
def _last_cells(side: int, source: int, height: int) -> int:
    """Where a path can end. Every step changes rank, so the height fixes the last one's parity."""
    ends_odd = (ODD_RANKS[side] >> source ^ height) & 1
    return within(side, source, height) & int(ODD_RANKS[side] if ends_odd else ~ODD_RANKS[side])


@part
def _published_route(work: Ints, board: Ints, side: int, targets: int, path: Ints) -> bool:
    """Find a route whose last piece lands next to every target, on exactly one piece."""
    source, height = path[0], board[side, path[0]]
    held = board[side, OCCUPIED] & ~(1 << source)
    missing = beside(targets, 1 - side) & ~held
    landings = _last_cells(side, source, height) & ~(board[side, MOVABLE] & held)
    while landings:
        landing, landings = landings & -landings, landings & (landings - 1)
        if targets & ~beside(landing, side) == 0 and _search(
            work, path, side, height, missing | (landing & ~held), landing, landing
        ):
            return True
    return False


@part
def _usual_route(work: Ints, board: Ints, side: int, targets: int, path: Ints) -> bool:
    """Find a route whose last piece lands on any piece, even one that the path has dropped."""
    source, height = path[0], board[side, path[0]]
    held = board[side, OCCUPIED] & ~(1 << source)
    missing = beside(targets, 1 - side) & ~held
    ends = _last_cells(side, source, height)
    if _search(work, path, side, height, missing, ends & (held | missing), NOWHERE):
        return True
    empty = ends & ~(held | missing)
    # One search rules out all the empty cells together, if the targets can't be surrounded at all.
    if height < SHORTEST_SELF_STRIKE or not _search(
        work, path, side, height, missing, empty, NOWHERE
    ):
        return False
    while empty:
        landing, empty = empty & -empty, empty & (empty - 1)
        if _search(work, path, side, height, missing | landing, landing, NOWHERE):
            return True
    return False


@kernel(FLAG(WORK, BOARD, INT, INT, INT, INT, PATH))
def route(
    work: Ints, board: Ints, side: int, source: int, targets: int, node_limit: int, path: Ints
) -> bool:
    """Write a path from `source` that strikes and takes all of `targets`, if there is one.

    The answer is exact unless it takes more than `node_limit` nodes, or all that are left.
    """
    missing = beside(targets, 1 - side) & ~board[side, OCCUPIED]
    if missing & ~within(side, source, board[side, source] - 1):
        return False
    work[GIVE_UP_AT] = max(work[NODES_LEFT] - node_limit, 0)
    path[0] = source
    if board[side, rules.PUBLISHED]:
        return _published_route(work, board, side, targets, path)
    return _usual_route(work, board, side, targets, path)


@kernel(FLAG(WORK, BOARD, INT, INT, PATH))
def winning_route(work: Ints, board: Ints, side: int, node_limit: int, path: Ints) -> bool:
    """Write a path that takes the city, or else every enemy stack that can move."""
    for targets in (CITY[1 - side], board[1 - side, MOVABLE]):
        stacks = board[side, MOVABLE]
        while stacks:
            source, stacks = first(stacks), stacks & (stacks - 1)
            if route(work, board, side, source, targets, node_limit, path):
                return True
    return False
