"""A board in plain ASCII, cut into strokes that a terminal can colour."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from bot.games.sides import Side

WIDTH = 30
"""The columns that a phone shows without wrapping."""


class Ink(Enum):
    """What a stroke shows. The text says it too, so colour is never needed."""

    PLAIN = auto()
    FRAME = auto()
    SOUTH = auto()
    NORTH = auto()
    LAST = auto()
    CAPTURE = auto()


SIDE_INKS = {Side.SOUTH: Ink.SOUTH, Side.NORTH: Ink.NORTH}


@dataclass(frozen=True, slots=True)
class Stroke:
    text: str
    ink: Ink = Ink.PLAIN


CHOICES = Stroke("best", Ink.LAST), Stroke("weak", Ink.CAPTURE)
"""They mark the best move and a worse one. Four letters leave a space between two pits' marks."""


@dataclass(frozen=True, slots=True)
class TextBoard:
    strokes: tuple[Stroke, ...]

    @classmethod
    def of_lines(cls, lines: Iterable[Iterable[Stroke]]) -> Self:
        """Join lines, leaving no space at the end of any and no newline after the last."""
        strokes: list[Stroke] = []
        for line in lines:
            strokes += [Stroke("\n"), *_trimmed(line)]
        return cls(tuple(strokes[1:]))

    def __str__(self) -> str:
        return "".join(stroke.text for stroke in self.strokes)


def side_name(side: Side) -> str:
    return side.name.capitalize()


def side_status(side: Side, turn: Side | None, winner: Side | None) -> str:
    """The words, if any, that follow a side's name."""
    return "to move" if side is turn else "wins" if side is winner else ""


def _trimmed(line: Iterable[Stroke]) -> list[Stroke]:
    strokes = list(line)
    while strokes:
        last = strokes.pop()
        if last.text.strip():
            return [*strokes, Stroke(last.text.rstrip(), last.ink)]
    return []
