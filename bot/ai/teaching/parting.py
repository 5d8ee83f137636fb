"""Follows a move's line and another's, by the rules alone, until they differ in result."""

from collections.abc import Sequence
from itertools import accumulate

from bot.games.gains import result_for
from bot.games.position import History, Position, replay, turns_of

TURNS_TO_HOLD = 3
"""An advantage counts only if it lasts this long, or it may be half of an exchange."""
TELLING = 3
"""Where one line wins and the other doesn't, a smaller gain would not show why."""


def parting(
    start: Position, best: Sequence[str], other: Sequence[str]
) -> tuple[History, History] | None:
    """Both lines, cut where the best one is first clearly ahead. None if it never is."""
    lines = replay(start, best), replay(start, other)
    stages = _stages(*lines)
    side = lines[0][0].side
    is_decisive = result_for(lines[0][-1].position, side) > result_for(lines[1][-1].position, side)

    def standing(line: History) -> tuple[int, int]:
        return is_decisive * result_for(line[-1].position, side), _net(start, line)

    ahead = [standing(one) > standing(another) for one, another in stages]
    is_whole = all(line[-1].position.outcome for line in lines)
    for turn, (one, another) in enumerate(stages):
        is_won, is_last = standing(one)[0] > 0, turn + 1 == len(stages)
        is_answered = is_won or (is_whole if is_last else turn > 0)
        is_telling = standing(one)[0] > standing(another)[0] or not is_decisive or is_last
        is_telling = is_telling or _net(start, one) - _net(start, another) >= TELLING
        if is_answered and is_telling and all(ahead[turn : turn + TURNS_TO_HOLD]):
            return one, another
    return None


def _stages(*lines: History) -> list[tuple[History, History]]:
    """Both lines after each turn, for as long as both are known. A finished one stands still."""
    ends = [list(accumulate(map(len, turns_of(line)))) for line in lines]
    unfinished = [len(at) for at, line in zip(ends, lines, strict=True) if line[-1].position.turn]
    count = min(unfinished, default=max(map(len, ends)))
    return [
        (lines[0][: ends[0][:turns][-1]], lines[1][: ends[1][:turns][-1]])
        for turns in range(1, count + 1)
    ]


def _net(start: Position, line: History) -> int:
    side, end = line[0].side, line[-1].position
    return end.gained_since(start, side) - end.gained_since(start, side.opponent)
