"""The two-row board as text, and the layout that Kihin's shares."""

from collections.abc import Callable
from dataclasses import astuple
from typing import TypeAlias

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

_ROOMY = 5
"""The columns that a pit needs for its brackets, and for a note in words."""
_SHORT_NOTES = {"took": "!", "from": "*", "best": "ok", "weak": "no"}

_STORE_INSIDE = 7
_BETWEEN_STORES = WIDTH - 2 * (_STORE_INSIDE + 2)


def write(scene: RowScene) -> TextBoard:
    return lay_out(scene, lambda pit: _pit(scene, pit), lambda pit: _note(scene, pit))


def lay_out(scene: RowScene, pit: PitWriter, note: PitWriter) -> TextBoard:
    """Two rows of `pit`, with a store at each end, and each pit's `note` on its inner side.

    A line of notes stays when it is blank, so that the buttons under a board don't move.
    """
    layout, slot = scene.layout, _slot(scene)
    choices = dict(zip(scene.choices, CHOICES, strict=False))

    def fitted_note(at: int) -> Stroke:
        text, ink = astuple(choices.get(at) or note(at))
        return Stroke(text if slot >= _ROOMY else _SHORT_NOTES.get(text, text), ink)

    def half(side: Side) -> list[list[Stroke]]:
        pits = row(layout, side, scene.bottom)
        letters = [Stroke(layout.names[each], SIDE_INKS[side]) for each in pits]
        margin = Stroke(" " * ((WIDTH + 1 - slot * layout.width) // 2))
        slots = (
            [margin, *(part for stroke in line for part in _centred(stroke, slot))]
            for line in (letters, map(pit, pits), map(fitted_note, pits))
        )
        return [_heading(scene, side), *slots]

    return TextBoard.of_lines(
        [*half(scene.bottom.opponent), *_stores(scene), *reversed(half(scene.bottom))]
    )


def _slot(scene: RowScene) -> int:
    """The columns that a pit, its letter and its note each have."""
    return WIDTH // scene.layout.width


def _pit(scene: RowScene, pit: int) -> Stroke:
    if pit in scene.tuzdyks:
        return Stroke("X", SIDE_INKS[scene.layout.owner(pit).opponent])
    count = scene.cells[pit]
    return Stroke(f"({count or ' '})" if _slot(scene) >= _ROOMY else str(count or "."))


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
    ink, name, seeds = SIDE_INKS[side], side_name(side), str(scene.cells[scene.layout.store[side]])
    if scene.is_race:
        ink, name, seeds = Ink.FRAME, "", "goal"
    count = _centred(Stroke(seeds), _STORE_INSIDE)
    return [
        [Stroke(f".{name:-^{_STORE_INSIDE}}.", ink)],
        [Stroke("|", ink), *count, Stroke("|", ink)],
        [Stroke(f"'{'-' * _STORE_INSIDE}'", ink)],
    ]


def _store_gain(scene: RowScene, side: Side) -> Stroke:
    captured = scene.captured[scene.layout.store[side]]
    gain = scene.gained[scene.layout.store[side]] + captured
    return Stroke(f"+{gain}" if gain else "", Ink.CAPTURE if captured else Ink.LAST)


def _centred(stroke: Stroke, width: int) -> list[Stroke]:
    """The padding is plain, because a terminal may colour an ink's background."""
    room = width - len(stroke.text)
    return [Stroke(" " * (room // 2)), stroke, Stroke(" " * (room - room // 2))]
