"""The two-row board as text, and the layout that Kihin's shares."""

from collections.abc import Callable
from typing import TypeAlias

from bot.games.rows import NAMES, STORE
from bot.games.sides import Side
from bot.render.rows.scene import RowScene, row
from bot.render.text import (
    CHOICES,
    SIDE_INKS,
    WIDTH,
    Ink,
    Stroke,
    TextBoard,
    side_name,
    side_status,
)

PitWriter: TypeAlias = Callable[[int], Stroke]

_SLOT = WIDTH // 6
"""The columns that a pit, its letter and its note each have."""

_STORE_INSIDE = 7
_BETWEEN_STORES = WIDTH - 2 * (_STORE_INSIDE + 2)


def write(scene: RowScene) -> TextBoard:
    return lay_out(scene, lambda pit: _pit(scene, pit), lambda pit: _note(scene, pit))


def lay_out(scene: RowScene, pit: PitWriter, note: PitWriter) -> TextBoard:
    """Two rows of `pit`, with a store at each end, and each pit's `note` on its inner side.

    A line of notes stays when it is blank, so that the buttons under a board don't move.
    """
    choices = dict(zip(scene.choices, CHOICES, strict=False))

    def half(side: Side) -> list[list[Stroke]]:
        pits = row(side, scene.bottom)
        letters = [Stroke(NAMES[each], SIDE_INKS[side]) for each in pits]
        lines = (letters, map(pit, pits), (choices.get(each) or note(each) for each in pits))
        slots = ([part for stroke in line for part in _centred(stroke, _SLOT)] for line in lines)
        return [_heading(scene, side), *slots]

    return TextBoard.of_lines(
        [*half(scene.bottom.opponent), *_stores(scene), *reversed(half(scene.bottom))]
    )


def _pit(scene: RowScene, pit: int) -> Stroke:
    return Stroke(f"({scene.cells[pit] or ' '})")


def _note(scene: RowScene, pit: int) -> Stroke:
    """What the last turn did to the pit."""
    if scene.captured[pit]:
        return Stroke("took", Ink.CAPTURE)
    if pit in scene.lifted:
        return Stroke("from", Ink.LAST)
    change = scene.gained[pit] - scene.lost[pit]
    return Stroke(f"{change:+}" if change else "", Ink.LAST)


def _heading(scene: RowScene, side: Side) -> list[Stroke]:
    """Whose row it is, between arrows that point the way it is sown."""
    arrow = "-->" if side is scene.bottom else "<--"
    words = f"{side_name(side)} {side_status(side, scene.turn, scene.winner)}".strip()
    return _centred(Stroke(f"{arrow} {words} {arrow}", SIDE_INKS[side]), WIDTH)


def _stores(scene: RowScene) -> list[list[Stroke]]:
    sides = scene.bottom.opponent, scene.bottom
    left, right = (_store(scene, side) for side in sides)
    left_gain, right_gain = (_store_gain(scene, side) for side in sides)
    room = _BETWEEN_STORES - len(left_gain.text + right_gain.text) - 2
    gains = [Stroke(" "), left_gain, Stroke(" " * room), right_gain, Stroke(" ")]
    blank = [Stroke(" " * _BETWEEN_STORES)]
    return [
        [*start, *middle, *end]
        for start, middle, end in zip(left, (blank, gains, blank), right, strict=True)
    ]


def _store(scene: RowScene, side: Side) -> list[list[Stroke]]:
    ink = SIDE_INKS[side]
    count = _centred(Stroke(str(scene.cells[STORE[side]])), _STORE_INSIDE)
    return [
        [Stroke(f".{side_name(side):-^{_STORE_INSIDE}}.", ink)],
        [Stroke("|", ink), *count, Stroke("|", ink)],
        [Stroke(f"'{'-' * _STORE_INSIDE}'", ink)],
    ]


def _store_gain(scene: RowScene, side: Side) -> Stroke:
    captured = scene.captured[STORE[side]]
    gain = scene.gained[STORE[side]] + captured
    return Stroke(f"+{gain}" if gain else "", Ink.CAPTURE if captured else Ink.LAST)


def _centred(stroke: Stroke, width: int) -> list[Stroke]:
    """The padding is plain, because a terminal may colour an ink's background."""
    room = width - len(stroke.text)
    return [Stroke(" " * (room // 2)), stroke, Stroke(" " * (room - room // 2))]
