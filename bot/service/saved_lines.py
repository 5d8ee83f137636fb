"""Stores lines of play that are too long for a control's id, so that it can name them by key."""

import hashlib
import re
from dataclasses import astuple, dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import takewhile
from typing import Self

from bot.games.catalogue import VARIANTS
from bot.games.position import Line, Played, Position, Variant, replay
from bot.games.sides import Side
from bot.service.clocks import MINUTE
from bot.service.people import Visitor
from bot.service.refusals import Refusal, Step
from bot.service.repository import GameRepository
from storage.learning import LineRecord

KEPT = 200
"""For each person, of each kind."""
EXERCISE_WAITS = 30 * MINUTE
"""After that, a typed move is no longer taken as an answer to a lesson or a puzzle."""
_AFTER = " after "
_KEY_BYTES = 8


class Kind(StrEnum):
    """What a line was saved for. The values are stored, so they never change."""

    BOARD = "board"
    EXPLANATION = "explanation"
    SHARED = "shared"
    EXERCISE = "exercise"
    COURSE = "course"
    """The start of the game whose lessons the person last opened."""


@dataclass(frozen=True)
class SavedLine:
    main: Line
    bottom: Side
    branch: tuple[str, ...] = ()
    """Another line from the same start."""
    origin: str = ""
    """The id of the control that shows an explanation, or that takes an exercise's move."""

    @cached_property
    def record(self) -> LineRecord:
        main = self.main
        start = None if main.start == main.variant.start else str(main.start)
        if main.lead_in:
            start = f"{main.lead_in.start}{_AFTER}{' '.join(main.lead_in.moves)}"
        moves = " ".join(main.moves), " ".join(self.branch)
        return LineRecord(main.variant.id, start, *moves, self.bottom.value, self.origin)

    @classmethod
    def of(cls, record: LineRecord) -> Self:
        rules = VARIANTS[record.variant]
        first, _, since = (record.start or "").partition(_AFTER)
        lead_in = Line(rules, rules.parse(first) if first else rules.start, tuple(since.split()))
        main = lead_in.onward().then(*record.main.split())
        return cls(main, Side(record.bottom), tuple(record.branch.split()), record.origin)

    @cached_property
    def key(self) -> str:
        """A hash of the line, which can't be guessed without knowing the line."""
        return hashlib.blake2b(
            repr(astuple(self.record)).encode(), digest_size=_KEY_BYTES
        ).hexdigest()

    @property
    def fork(self) -> int:
        """How many moves the two lines share."""
        pairs = zip(self.main.moves, self.branch, strict=False)
        return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


@dataclass(frozen=True, slots=True)
class Bookmark:
    """A cursor, as a control's id carries it."""

    key: str
    on_branch: bool
    shown: int

    def __str__(self) -> str:
        return f"{self.key}{'v' if self.on_branch else 'm'}{self.shown}"

    @classmethod
    def read(cls, text: str) -> Self:
        if not (found := re.fullmatch("([0-9a-f]+)([mv])([0-9]{1,3})", text)):
            raise ValueError(text)
        return cls(found[1], found[2] == "v", int(found[3]))


@dataclass(frozen=True)
class Cursor:
    """A place in one of a saved line's two branches."""

    saved: SavedLine
    shown: int
    on_branch: bool = False

    @classmethod
    def at_end(cls, saved: SavedLine) -> Self:
        return cls(saved, len(saved.branch or saved.main.moves), bool(saved.branch))

    @property
    def variant(self) -> Variant:
        return self.saved.main.variant

    @property
    def moves(self) -> tuple[str, ...]:
        """All the moves of the branch that the cursor is on."""
        return self.saved.branch if self.on_branch else self.saved.main.moves

    @property
    def line(self) -> Line:
        return replace(self.saved.main, moves=self.moves[: self.shown])

    @cached_property
    def history(self) -> tuple[Played, ...]:
        return replay(self.saved.main.start, self.line.moves)

    @property
    def position(self) -> Position:
        return self.line.position_in(self.history)

    @property
    def bookmark(self) -> str:
        return str(Bookmark(self.saved.key, self.on_branch, self.shown))

    def to(self, shown: int) -> "Cursor":
        return replace(self, shown=shown)

    def back_to(self, shown: int) -> "Cursor":
        """The cursor moved back to `shown` moves. At or before the fork, it is on the main line."""
        return Cursor(self.saved, shown, self.on_branch and shown > self.saved.fork)

    def then(self, move: str) -> "Cursor":
        """The cursor after a move. A new move extends the main line at its end, or branches."""
        moves, saved = (*self.line.moves, move), self.saved
        for on_branch, known in ((False, saved.main.moves), (True, saved.branch)):
            if known[: len(moves)] == moves:
                return Cursor(saved, len(moves), on_branch)
        if moves[:-1] == saved.main.moves:
            return Cursor.at_end(SavedLine(saved.main.then(move), saved.bottom))
        return Cursor.at_end(SavedLine(saved.main, saved.bottom, moves))


@dataclass(frozen=True, slots=True)
class OpenExercise:
    """The lesson or puzzle that someone has been asked for a move in."""

    line: Line
    control: str
    """With a move added to its end, this is the id of the control that makes that move."""


class SavedLines:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def save(self, saved: SavedLine, owner: Visitor, kind: Kind) -> None:
        async with self._games.writing() as tx:
            await tx.storage.saved_lines.put(
                saved.key, saved.record, (owner.player.id, kind), tx.now
            )
            await tx.storage.saved_lines.keep_newest((owner.player.id, kind), KEPT)

    async def find(self, bookmark: Bookmark) -> Cursor:
        async with self._games.reading(snapshot=False) as tx:
            record = await tx.storage.saved_lines.get(bookmark.key)
        if record is None:
            raise Refusal(
                "That board is no longer stored. `/mancala analyse` opens a new one.",
                Step("Analyse", "analyse"),
            )
        cursor = Cursor(SavedLine.of(record), 0, bookmark.on_branch)
        return cursor.to(min(bookmark.shown, len(cursor.moves)))

    async def open_exercise(self, owner: Visitor, line: Line, control: str) -> None:
        """Save the line as the one exercise that takes the person's typed moves."""
        saved, whose = SavedLine(line, Side.SOUTH, origin=control), (owner.player.id, Kind.EXERCISE)
        async with self._games.writing() as tx:
            await tx.storage.saved_lines.put(saved.key, saved.record, whose, tx.now)
            await tx.storage.saved_lines.keep_newest(whose, 1)

    async def close_exercise(self, owner: Visitor) -> None:
        whose = owner.player.id, Kind.EXERCISE
        async with self._games.reading(snapshot=False) as tx:  # most moves need no write
            if not await tx.storage.saved_lines.has_any(whose):
                return
        async with self._games.writing() as tx:
            await tx.storage.saved_lines.keep_newest(whose, 0)

    async def exercise(self, owner: Visitor) -> OpenExercise | None:
        """The person's open exercise, unless it is old or they have since opened an analysis."""
        async with self._games.reading(snapshot=False) as tx:
            found = await tx.storage.saved_lines.newest(
                owner.player.id, (Kind.EXERCISE, Kind.BOARD)
            )
        if found is None:
            return None
        record, saved_at = found
        if not record.origin or saved_at < tx.now - EXERCISE_WAITS:
            return None
        return OpenExercise(SavedLine.of(record).main, record.origin)

    async def latest_board(self, owner: Visitor) -> Cursor | None:
        async with self._games.reading(snapshot=False) as tx:
            record = await tx.storage.saved_lines.latest(owner.player.id, Kind.BOARD)
        return Cursor.at_end(SavedLine.of(record)) if record else None
