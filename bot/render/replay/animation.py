"""A whole game as an animated GIF, small enough for any chat to show."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from PIL import Image

from bot.games.events import Captured
from bot.games.outcome import Outcome
from bot.games.position import Line, replay
from bot.games.sides import Side
from bot.render.charts.line import thinned
from bot.render.drawing import palette
from bot.render.kihin.scene import KihinScene
from bot.render.replay import gif
from bot.render.scenes import BoardScene, image_of, scene_of

MOST_BYTES = 1_950_000

_SCALES = (3 / 4, 5 / 8, 1 / 2, 7 / 16, 3 / 8)
"""From wider than a chat shows a picture, to about as wide as a phone does."""
_FRAMES_TO_JUDGE_BY = 12
_LONG_GAME = 100
_MOVE_MS, _FAST_MOVE_MS, _CAPTURE_EXTRA_MS, _REST_MS = 1200, 900, 600, 5000


@dataclass(frozen=True, slots=True)
class _Frame:
    scene: BoardScene
    milliseconds: int


def replay_gif(line: Line, bottom: Side = Side.SOUTH, outcome: Outcome | None = None) -> bytes:
    """At most `MOST_BYTES`. It can take seconds, so keep it off the event loop.

    `outcome` is for an ending that the moves don't show, such as a resignation.
    """
    frames = _frames(line, bottom, outcome)
    for kept, scale in _fallbacks(frames):
        if file := _within_limit(kept, scale):
            return file
    # A GIF spends at most 12 bits on a pixel, so one small board always fits.
    return b"".join(_chunks(frames[-1:], _SCALES[-1]))


def _frames(line: Line, bottom: Side, outcome: Outcome | None) -> list[_Frame]:
    history = replay(line.start, line.moves)
    fast = len(history) > _LONG_GAME
    pace = _FAST_MOVE_MS if fast else _MOVE_MS
    frames = [_Frame(scene_of(line.start, (), bottom), pace)]
    for played in history:
        extra = _CAPTURE_EXTRA_MS if played.all_of(Captured) else 0
        scene = scene_of(played.position, (played,), bottom)
        frames.append(_Frame(_without_turn(scene) if fast else scene, pace + extra))
    end = scene_of(line.position_in(history), history[-1:], bottom, outcome=outcome)
    return [*frames[:-1], _Frame(end, _REST_MS)]


def _without_turn(scene: BoardScene) -> BoardScene:
    """The bands that show the turn change with every move, which costs too much in a long game."""
    if isinstance(scene, KihinScene):
        return replace(scene, rows=replace(scene.rows, turn=None))
    return replace(scene, turn=None)


def _fallbacks(frames: list[_Frame]) -> Iterator[tuple[list[_Frame], float]]:
    """Frames and scales for ever smaller files. Moves are dropped only at the smallest scale."""
    for scale in _SCALES:
        yield frames, scale
    count = len(frames)
    while (count := count * 3 // 4) >= 2:
        yield thinned(frames, count), _SCALES[-1]


def _within_limit(frames: list[_Frame], scale: float) -> bytes | None:
    chunks = _chunks(frames, scale)
    file = bytearray(next(chunks))
    opening = len(file)
    for count, chunk in enumerate(chunks, 1):
        file += chunk
        if len(file) > MOST_BYTES:
            return None
        # Giving up on a forecast only saves time, so it is never the reason to leave moves out.
        forecast = opening + (len(file) - opening) * len(frames) // count
        if scale > _SCALES[-1] and count >= _FRAMES_TO_JUDGE_BY and forecast > MOST_BYTES:
            return None
    return bytes(file)


def _chunks(frames: list[_Frame], scale: float) -> Iterator[bytes]:
    return gif.chunks((_shrunk(image_of(each.scene), scale), each.milliseconds) for each in frames)


def _shrunk(picture: Image.Image, scale: float) -> Image.Image:
    size = round(picture.width * scale), round(picture.height * scale)
    small = palette.nearest(picture.convert("RGB").resize(size, Image.Resampling.BOX))
    return palette.cut_to(small, picture.resize(size, Image.Resampling.NEAREST))
