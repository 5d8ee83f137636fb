"""Intermedium, by Matt Crispis: sow stacks along diagonals to surround the enemy city.

Where the sources are silent, this module settles it so:

- The default layout is the published one without its middle rank, which gives 32 pieces a side.
- Pieces dropped earlier in the same move count towards a strike.
- A game still going after move 400 is drawn.

A stack of n has up to 4·3ⁿ⁻¹ paths, so nothing here lists them unless `legal_moves` is exhausted.
"""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from bot.games.errors import Flaw, GameOver, ImpossiblePosition, MalformedPosition
from bot.games.events import Captured, CityTaken, Event, Sown
from bot.games.intermedium import grid
from bot.games.intermedium.grid import CELLS, CITY, NAMES, NEIGHBOURS, BadPath, Fault, owner
from bot.games.outcome import LAST_MOVE, Outcome, Reason
from bot.games.position import Played, Position, Variant
from bot.games.sides import TURNS_BY_MARK, Side, turn_mark

_OWN_CELLS = {side: [cell for cell in CELLS.values() if owner(cell) is side] for side in Side}
_STACKS = r"((?:[a-g][0-9]{1,2}:[1-9][0-9]?,?)*)"
_TEXT = re.compile(f"{_STACKS}/{_STACKS} ([sn-])")


@dataclass(frozen=True, slots=True)
class Intermedium:
    board_kind: ClassVar[str] = "grid"
    is_won_on_score: ClassVar[bool] = False
    has_few_moves: ClassVar[bool] = False

    heights: tuple[int, ...]
    """The pieces on each cell. Whose they are follows from the cell's colour."""
    turn: Side | None = Side.SOUTH
    moves_made: int = 0
    outcome: Outcome | None = field(default=None, compare=False)
    published: bool = False
    """A strike must land on exactly one piece, and reaches only the cells next to it."""

    def __str__(self) -> str:
        south, north = (
            ",".join(f"{NAMES[cell]}:{self.heights[cell]}" for cell in self.stacks(side))
            for side in Side
        )
        return f"{south}/{north} {turn_mark(self.turn)}"

    def parse(self, text: str) -> Self:
        """The position that `text` describes, under the same rules as this one."""
        _check_cells(text)
        match = _TEXT.fullmatch(text)
        if match is None:
            raise MalformedPosition(text)
        heights = [0] * len(NAMES)
        for name, height in re.findall("([a-g][0-9]+):([0-9]+)", text):
            heights[CELLS[name]] = int(height)
        turn = TURNS_BY_MARK[match[3]]
        position = replace(self, heights=tuple(heights), turn=turn, moves_made=0, outcome=None)
        return position if turn else replace(position, outcome=position._likeliest_outcome())

    def _likeliest_outcome(self) -> Outcome:
        """A guess at how the game ended, which position text doesn't say."""
        for side in Side:
            if self.is_surrounded(CITY[side]):
                return Outcome(side.opponent, Reason.CITY)
        stuck = next((side for side in Side if not self.movable(side)), None)
        return Outcome(stuck.opponent, Reason.NO_STACK) if stuck else Outcome(None, Reason.MOVE_CAP)

    def score(self, side: Side) -> int:
        return sum(self.heights[cell] for cell in _OWN_CELLS[side])

    @property
    def in_play(self) -> int:
        return sum(self.heights)

    def lead(self, side: Side) -> int:
        return self.score(side) - self.score(side.opponent)

    def gained_since(self, before: Position, side: Side) -> int:
        return before.score(side.opponent) - self.score(side.opponent)

    def is_besieged(self, cell: str) -> bool:
        return self.is_surrounded(CELLS[cell])

    def as_the_mover_sees_it(self) -> Hashable:
        return self.turn and (self.heights if self.turn is Side.SOUTH else self.heights[::-1])

    def stacks(self, side: Side) -> list[int]:
        return [cell for cell in _OWN_CELLS[side] if self.heights[cell]]

    def movable(self, side: Side) -> list[int]:
        return [cell for cell in _OWN_CELLS[side] if self.heights[cell] > 1]

    def is_surrounded(self, cell: int) -> bool:
        return all(self.heights[neighbour] for neighbour in NEIGHBOURS[cell])

    def besieged(self, side: Side) -> list[int]:
        """That side's stacks, and its city, that are surrounded but still stand."""
        cells = sorted({*self.stacks(side), CITY[side]})
        return [cell for cell in cells if self.is_surrounded(cell)]

    def legal_moves(self) -> Iterator[str]:
        for cell in self.movable(self.turn) if self.turn else ():
            yield from map(grid.notation, grid.completions((cell,), self.heights[cell]))

    def count_moves(self) -> int:
        stacks = self.movable(self.turn) if self.turn else []
        return sum(grid.count_paths(cell, self.heights[cell]) for cell in stacks)

    def read(self, typed: str) -> str:
        return grid.notation(self.read_path(typed))

    def read_path(self, typed: str) -> tuple[int, ...]:
        if self.turn is None:
            raise GameOver
        reading = grid.read_path(typed)
        if reading is None:
            shortest = min(self.movable(self.turn), key=self.heights.__getitem__, default=0)
            example = next(grid.completions((shortest,), self.heights[shortest]))
            raise grid.MalformedPath(typed, grid.notation(example))
        path, stray = reading
        if stray is None:
            return path
        if not path:
            raise BadPath(Fault.OFF_BOARD, 0, stray)
        self.check_start_of(path)  # an earlier step may be the first to break a rule
        height = self.heights[path[0]]
        legal = _names(list(grid.next_steps(path, height).values()))
        raise BadPath(Fault.OFF_BOARD if legal else Fault.TOO_LONG, len(path), stray, legal, height)

    def check_start_of(self, path: Sequence[int]) -> None:
        """Raise `BadPath` unless this is a legal move or can still be made into one."""
        if self.turn is None:
            raise GameOver
        height = self.heights[path[0]]
        if owner(path[0]) is not self.turn or height < 2:
            own = owner(path[0]) is self.turn and height
            fault = Fault.SINGLE_PIECE if own else Fault.NOT_YOUR_STACK
            raise BadPath(fault, 0, NAMES[path[0]], _names(self.movable(self.turn)))
        for step in range(1, len(path)):
            legal = list(grid.next_steps(path[:step], height).values())
            if path[step] not in legal:
                fault = _fault(path, step, height)
                raise BadPath(fault, step, NAMES[path[step]], _names(legal), height)

    def dropped(self, path: Sequence[int]) -> Self:
        """The board with the stack lifted and a piece on each cell so far, before any strike."""
        heights = list(self.heights)
        heights[path[0]] = 0
        for cell in path[1:]:
            heights[cell] += 1
        return replace(self, heights=tuple(heights))

    def play(self, move: str) -> Played:
        names = move.split("-")
        known = all(name in CELLS for name in names)
        path = [CELLS[name] for name in names] if known else self.read_path(move)
        self.check_start_of(path)
        assert self.turn is not None
        mover, height = self.turn, self.heights[path[0]]
        if len(path) <= height:
            legal = _names(list(grid.next_steps(path, height).values()))
            raise BadPath(Fault.TOO_SHORT, len(path), NAMES[path[-1]], legal, height)

        events: list[Event] = [Sown(NAMES[path[0]], _names(path[1:]))]
        after = self.dropped(path)
        fallen = after._struck(mover.opponent, path[-1])
        if taken := [cell for cell in fallen if after.heights[cell]]:
            events.append(Captured(_names(taken), sum(after.heights[cell] for cell in taken)))
        heights = tuple(0 if cell in taken else h for cell, h in enumerate(after.heights))
        after = replace(after, heights=heights, turn=mover.opponent, moves_made=self.moves_made + 1)
        if CITY[mover.opponent] in fallen:
            events.append(CityTaken(NAMES[CITY[mover.opponent]]))
            after = after._ended(mover, Reason.CITY)
        elif not after.movable(mover.opponent):
            after = after._ended(mover, Reason.NO_STACK)
        elif after.moves_made >= LAST_MOVE:
            after = after._ended(None, Reason.MOVE_CAP)
        return Played(mover, grid.notation(path), tuple(events), after)

    def steps_of(self, played: Played) -> list[Played]:
        return [played]

    def _struck(self, victim: Side, landing: int) -> list[int]:
        """What falls to the piece that has just landed."""
        landed_on = self.heights[landing] - 1
        if not self.published:
            return self.besieged(victim) if landed_on else []
        return [c for c in self.besieged(victim) if c in NEIGHBOURS[landing] and landed_on == 1]

    def _ended(self, winner: Side | None, reason: Reason) -> Self:
        return replace(self, turn=None, outcome=Outcome(winner, reason))


def _check_cells(text: str) -> None:
    """Raise `ImpossiblePosition` if position text puts a stack where it can't stand."""
    if text.count("/") != 1:
        return
    for side, stacks in zip(Side, text.split("/"), strict=True):
        seen = set()
        for name in re.findall("([a-z][0-9]{1,2}):", stacks):
            if name not in CELLS:
                raise ImpossiblePosition(text, Flaw.OFF_BOARD, cell=name)
            if owner(CELLS[name]) is not side:
                raise ImpossiblePosition(text, Flaw.WRONG_COLOUR, side, cell=name)
            if name in seen:
                raise ImpossiblePosition(text, Flaw.LISTED_TWICE, cell=name)
            seen.add(name)


def _names(cells: Sequence[int]) -> tuple[str, ...]:
    return tuple(NAMES[cell] for cell in cells)


def _fault(path: Sequence[int], step: int, height: int) -> Fault:
    if step > height:
        return Fault.TOO_LONG
    if path[step] not in grid.DIAGONALS[path[step - 1]].values():
        return Fault.NOT_DIAGONAL
    return Fault.STRAIGHT_BACK if step > 1 and path[step] == path[step - 2] else Fault.DEAD_END


def _laid_out(ranks: set[int]) -> tuple[int, ...]:
    """Stacks of four on each side's own colour, along these ranks."""
    home = [Side.SOUTH if cell % grid.RANKS < 5 else Side.NORTH for cell in CELLS.values()]
    return tuple(
        4 * (cell % grid.RANKS + 1 in ranks and owner(cell) is home[cell])
        for cell in CELLS.values()
    )


START = Intermedium(_laid_out({2, 4, 7, 9}))
PUBLISHED = Intermedium(_laid_out({2, 3, 4, 7, 8, 9}), published=True)
parse = START.parse

VARIANTS = (
    Variant("intermedium", START, parse, aliases=("stepping-stones", "インターミディアム")),
    Variant(
        "intermedium:published", PUBLISHED, PUBLISHED.parse, aliases=("intermedium-published",)
    ),
)
