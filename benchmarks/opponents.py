"""The players that the levels are measured against. Neither lists a tall stack's paths."""

from itertools import islice
from random import Random

from bot.games import grid
from bot.games.intermedium import Intermedium
from bot.games.position import Position

GREEDY_NODES = 1_000_000


def random_move(position: Position, dice: Random) -> str:
    """Every legal move is as likely as any other."""
    number = dice.randrange(position.count_moves())
    if isinstance(position, Intermedium):
        return nth_path(position, number)
    return next(islice(position.legal_moves(), number, None))


def nth_path(position: Intermedium, number: int) -> str:
    """The move at that place in `legal_moves`, reached by counting the paths that it skips."""
    assert position.turn is not None
    heights = position.heights
    counts = {
        cell: grid.count_paths(cell, heights[cell]) for cell in position.movable(position.turn)
    }
    source, number = _holding(number, counts)
    path = [source]
    for left in reversed(range(heights[source])):
        ways = grid.next_steps(path, heights[source]).values()
        cell, number = _holding(number, {to: grid.count_paths(to, left, path[-1]) for to in ways})
        path.append(cell)
    return grid.notation(path)


def _holding(number: int, counts: dict[int, int]) -> tuple[int, int]:
    """The cell whose run of paths holds `number`, and the place within that run."""
    for cell, count in counts.items():
        if number < count:
            return cell, number
        number -= count
    raise IndexError(number)


def greedy_move(position: Position, dice: Random) -> str:
    """In Intermedium: a win, else the capture of the most pieces, else a random move."""
    # Importing compiles, which has to wait until the cache has been chosen.
    from bot.ai.stacks import Path, Stacks, cells_of  # noqa: PLC0415
    from bot.ai.tactics import Tactics  # noqa: PLC0415

    assert isinstance(position, Intermedium)
    stacks, tactics = Stacks.of(position), Tactics(GREEDY_NODES)
    enemy = stacks.passed()
    if win := tactics.win(stacks):
        return stacks.notation(win)

    def best_haul(taken: int, prey: list[int], best: tuple[int, Path]) -> tuple[int, Path]:
        """A set of stacks that can't be taken is in no larger set that can."""
        pieces = sum(map(enemy.height, cells_of(taken)))
        for index, cell in enumerate(prey):
            if pieces + sum(map(enemy.height, prey[index:])) <= best[0]:
                break
            if paths := list(tactics.captures(stacks, taken | 1 << cell)):
                if pieces + enemy.height(cell) > best[0]:
                    best = pieces + enemy.height(cell), dice.choice(paths)
                best = best_haul(taken | 1 << cell, prey[index + 1 :], best)
        return best

    prey = list(cells_of(enemy.occupied))
    dice.shuffle(prey)
    _, path = best_haul(0, sorted(prey, key=enemy.height, reverse=True), (0, ()))
    return stacks.notation(path) if path else random_move(position, dice)
