"""The latest moves as an animation, which ends on the present position.

The file is right however an app plays it. For one that shows only the first frame, that frame is
the present position. For one that plays it once, so is the last. For one that loops it anyway, the
last frame is held for five minutes.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, Self

from bot.games.events import Event
from bot.games.position import Played, Position
from bot.games.sides import Side
from bot.render.drawing import gif
from bot.render.drawing.canvas import Box, Canvas, Layer, floating
from bot.render.drawing.motion import FRAME, GLANCE, Beat, Flying
from bot.render.scenes import BOARDS, BoardScene, scene_of

MOST_BYTES = 600_000
LONGEST_MS = 8000
"""A longer turn is sped up to fit."""

_GLIMPSE_MS = 1500
_MOST_FRAMES = 60
"""A long turn has fewer frames a second, which bounds its cost."""
_FIRST_MS, _LAST_MS = 20, 300_000
"""Browsers show a frame of under 20 ms for 100."""


@dataclass(frozen=True, slots=True)
class Move:
    before: BoardScene
    side: Side
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Turn:
    """Some moves, and the board that they leave. It is packed into URLs, as a scene is."""

    moves: tuple[Move, ...]
    after: BoardScene
    kind: Literal["turn"] = "turn"
    glimpse: BoardScene | None = None
    """Where the moves would lead, if they are only supposed. It is held before `after` returns."""

    @classmethod
    def of(cls, start: Position, history: Sequence[Played], after: BoardScene) -> Self:
        """Those moves from `start`. All along, the board says who is to move after them."""
        before = (start, *(played.position for played in history))
        scenes = (scene_of(each, (), after.bottom).with_turn(after.turn) for each in before)
        moves = (Move(s, p.side, p.events) for p, s in zip(history, scenes, strict=False))
        return cls(tuple(moves), after)

    @classmethod
    def supposed(cls, start: Position, history: Sequence[Played], board: BoardScene) -> Self:
        """Moves that might be played from `start`, which `board` shows before and after them."""
        first, *rest = cls.of(start, history, board).moves
        end = scene_of(history[-1].position, history, board.bottom)
        return cls((replace(first, before=board), *rest), board, glimpse=end)

    def beats(self) -> list[Beat[BoardScene]]:
        """The moves acted out, in at most `LONGEST_MS`. `after` follows them."""
        beats: list[Beat[BoardScene]] = []
        for move in self.moves:
            beats.append(Beat(move.before, GLANCE))
            beats += BOARDS[move.before.kind].act(move.before, move.side, move.events)
        if self.glimpse:
            beats.append(Beat(self.glimpse, _GLIMPSE_MS))
        pace = LONGEST_MS / max(LONGEST_MS, sum(beat.milliseconds for beat in beats))
        return [replace(beat, milliseconds=beat.milliseconds * pace) for beat in beats]


def turn_gif(turn: Turn) -> bytes:
    """The turn as a GIF of at most `MOST_BYTES`."""
    beats, most_frames = turn.beats(), _MOST_FRAMES
    while len(file := _filmed(beats, turn.after, most_frames)) > MOST_BYTES:
        most_frames = most_frames * MOST_BYTES // len(file) * 3 // 4
    return file


def _filmed(beats: Sequence[Beat[BoardScene]], after: BoardScene, most_frames: int) -> bytes:
    moving = sum(beat.milliseconds for beat in beats if beat.flight and beat.flight.is_moving)
    interval = max(FRAME, 10 * math.ceil(moving / most_frames / 10))
    film = _Film(after)
    for (scene, flying), same in groupby(_moments(beats, interval)):
        film.show(scene, flying, interval * len([*same]))
    film.show(after, None, _LAST_MS)
    return film.file()


def _moments(
    beats: Sequence[Beat[BoardScene]], interval: int
) -> Iterator[tuple[BoardScene, Flying | None]]:
    """What is to be seen at every `interval` milliseconds."""
    now = 0.0
    for beat in beats:
        while now < beat.milliseconds:
            yield beat.scene, beat.flight.at(now / beat.milliseconds) if beat.flight else None
            now += interval
        now -= beat.milliseconds


class _Film:
    """A GIF in the making. Each frame draws and encodes only the box that has changed."""

    def __init__(self, first: BoardScene) -> None:
        self._scene, self._canvas = first, _canvas_of(first)
        self._board = self._canvas.pixels(self._canvas.box)
        """The scene, without what flies over it."""
        self._shown = self._board.copy()
        self._flying: list[Layer] = []
        self._patches, self._times = [gif.patch(self._shown)], [_FIRST_MS]

    def show(self, scene: BoardScene, flying: Flying | None, milliseconds: int) -> None:
        was_flying, self._flying = self._flying, [floating(*flying)] if flying else []
        changed = [*self._set_board(scene), *(each.box for each in was_flying + self._flying)]
        if not changed:
            self._times[-1] = min(_LAST_MS, self._times[-1] + milliseconds)
            return
        box = self._around(changed)
        pixels, shown = box.of(self._board).copy(), box.of(self._shown)
        for each in self._flying:
            each.paint(pixels, box)
        self._patches.append(gif.patch(gif.changes(shown, pixels), box[:2]))
        self._times.append(milliseconds)
        shown[:] = pixels

    def file(self) -> bytes:
        frames = (
            gif.delay(ms) + patch for ms, patch in zip(self._times, self._patches, strict=True)
        )
        return b"".join((gif.header(self._canvas.box[2:]), *frames, gif.END))

    def _set_board(self, scene: BoardScene) -> list[Box]:
        """Bring the board up to this scene, and return the box that changed, if any."""
        if scene is self._scene:
            return []
        old, self._scene, self._canvas = self._canvas, scene, _canvas_of(scene)
        if not (changed := {*old.layers} ^ {*self._canvas.layers}):
            return []
        box = self._around([layer.box for layer in changed])
        box.of(self._board)[:] = self._canvas.pixels(box)
        return [box]

    def _around(self, boxes: Sequence[Box]) -> Box:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        height, width = self._board.shape
        left, top = max(0, min(lefts)), max(0, min(tops))
        return Box(left, top, min(width, max(rights)), min(height, max(bottoms)))


def _canvas_of(scene: BoardScene) -> Canvas:
    return BOARDS[scene.kind].compose(scene)
