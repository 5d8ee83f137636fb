"""Finds a move's point, by following its line and another's until they differ in result.

It uses the rules alone, so whatever it finds is true of the lines that it is given.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate

from bot.games.gains import result_for, taken
from bot.games.position import History, Played, Position, replay, turns_of
from bot.games.sides import Side

TURNS_TO_HOLD = 3
"""An advantage counts only if it lasts this long, or it may be half of an exchange."""
TELLING = 3
"""Where one line wins and the other doesn't, a smaller gain would not show why."""
TURNS_MEASURED = 4


class Kind(Enum):
    WINS = auto()
    AVOIDS_LOSS = auto()
    GAINS = auto()
    SAVES = auto()
    THREATENS = auto()
    EXPOSES_LESS = auto()
    KEEPS_SEEDS = auto()
    CLEARS_PITS = auto()
    REFILLS_PITS = auto()
    LIMITS_REPLIES = auto()
    HOLDS_GATES = auto()
    KEEPS_STACKS = auto()
    COVERS_CELLS = auto()
    ADVANCES = auto()
    NONE = auto()


RESULTS = {Kind.WINS, Kind.AVOIDS_LOSS, Kind.GAINS, Kind.SAVES}
"""The kinds that say what a line wins or saves. The others describe where it ends."""


@dataclass(frozen=True, slots=True)
class Measure:
    """Something to count in a position, which shows how well a side stands."""

    kind: Kind
    count: Callable[[Position, Side], int]
    less_is_better: bool = False


Measures = Callable[[Position, Side], Sequence[Measure]]
"""Gives those that suit a side in a position, the most telling first."""


@dataclass(frozen=True, slots=True)
class Point:
    """How two lines differ. Both are cut where that shows."""

    kind: Kind
    best: History
    other: History
    counts: tuple[int, int] = (0, 0)
    """The figure that `kind` is about, in each line. For a gain or a saving, the net gain."""

    @property
    def margin(self) -> int:
        return abs(self.counts[0] - self.counts[1])

    @property
    def key(self) -> Played | None:
        """The move that makes the difference, if a single one stands out."""
        side = self.best[0].side
        if self.kind in {Kind.WINS, Kind.AVOIDS_LOSS}:
            return (self.best if self.kind is Kind.WINS else self.other)[-1]
        if self.kind not in RESULTS:
            return None
        line, against = self.best, self.other
        if self.kind is Kind.SAVES:
            line, against, side = against, line, side.opponent
        biggest = max(line, key=lambda played: taken([played], side))
        stands_out = taken([biggest], side) > max(taken([played], side) for played in against)
        return biggest if stands_out else None


def point_of(
    start: Position, best: Sequence[str], other: Sequence[str], measures: Measures
) -> Point:
    """Where the two lines first differ in result, or failing that, by one of the `measures`."""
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
            return _by_result(start, one, another, is_decisive=is_decisive)
    level = [each for each in stages[:TURNS_MEASURED] if standing(each[0]) >= standing(each[1])]
    return _by_position(level, measures) or Point(Kind.NONE, lines[0][:1], lines[1][:1])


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


def _by_result(start: Position, best: History, other: History, *, is_decisive: bool) -> Point:
    side, ends = best[0].side, (best[-1].position, other[-1].position)
    if is_decisive and result_for(ends[0], side) > 0:
        return Point(Kind.WINS, best, other)
    if is_decisive and result_for(ends[1], side) < 0:
        return Point(Kind.AVOIDS_LOSS, best, other)
    won = ends[0].gained_since(start, side) - ends[1].gained_since(start, side)
    saved = ends[1].gained_since(start, side.opponent) - ends[0].gained_since(start, side.opponent)
    kind = Kind.GAINS if won >= saved else Kind.SAVES
    return Point(kind, best, other, (_net(start, best), _net(start, other)))


def _by_position(stages: Sequence[tuple[History, History]], measures: Measures) -> Point | None:
    for best, other in stages:
        side, ends = best[0].side, (best[-1].position, other[-1].position)
        if any(end.turn is None for end in ends):
            break
        for measure in measures(ends[0], side):
            counts = measure.count(ends[0], side), measure.count(ends[1], side)
            if counts[0] < counts[1] if measure.less_is_better else counts[0] > counts[1]:
                return Point(measure.kind, best, other, counts)
    return None
