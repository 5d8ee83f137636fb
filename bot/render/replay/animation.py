"""A whole game as an animated GIF, small enough for any chat to show."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from PIL import Image

from bot.games.events import Captured
from bot.games.outcome import Outcome
from bot.games.position import Line, Played, replay
from bot.games.sides import Side
from bot.render.charts.line import thinned
from bot.render.drawing import gif, palette
from bot.render.drawing.lettering import letter
from bot.render.scenes import BoardScene, image_of, scene_of

MOST_BYTES = 1_950_000

_SCALES = (3 / 4, 5 / 8, 1 / 2, 7 / 16, 3 / 8)
"""From wider than a chat shows a picture, to about as wide as a phone does."""
_FRAMES_TO_JUDGE_BY = 12
_LONG_GAME = 100
_MOVE_MS, _FAST_MOVE_MS, _CAPTURE_EXTRA_MS, _REST_MS = 1200, 900, 600, 5000
_HANDFUL_MS = 700
_MOST_HANDFULS = 200
_COUNTER, _COUNTER_LETTERS = (150, 34), 24


@dataclass(frozen=True, slots=True)
class _Frame:
    scene: BoardScene
    milliseconds: int
    caption: str
    is_mid_relay: bool = False


def replay_gif(
    line: Line, bottom: Side = Side.SOUTH, outcome: Outcome | None = None, skipping: int = 0
) -> bytes:
    """The line as a GIF of at most `MOST_BYTES`. It can take seconds, so run it in a thread.

    `outcome` is for an ending that the moves don't show, such as a resignation. It begins after
    `skipping` moves.
    """
    frames = _frames(line, bottom, outcome, skipping)
    for kept, scale in _fallbacks(frames):
        if file := _within_limit(kept, scale):
            return file
    # A GIF spends at most 12 bits on a pixel, so one small board always fits.
    return b"".join(_chunks(frames[-1:], _SCALES[-1]))


def _frames(line: Line, bottom: Side, outcome: Outcome | None, skipping: int) -> list[_Frame]:
    before, total = line.up_to(skipping).position, len(line.moves)
    fast = total - skipping > _LONG_GAME
    pace = _FAST_MOVE_MS if fast else _MOVE_MS
    frames = [_Frame(scene_of(before, (), bottom), pace, f"{skipping} / {total}")]
    last: list[Played] = []
    for number, played in enumerate(replay(before, line.moves[skipping:]), skipping + 1):
        caption, steps = f"{number} / {total}", before.steps_of(played)
        relay = (scene_of(step.position, [step], bottom) for step in steps[:-1])
        frames += (_Frame(scene, _HANDFUL_MS, caption, is_mid_relay=True) for scene in relay)
        before, last = played.position, steps[-1:]
        scene = scene_of(before, last, bottom)
        extra = _CAPTURE_EXTRA_MS if played.all_of(Captured) else 0
        # The bands that show the turn change with every move, which costs too much in a long game.
        frames.append(_Frame(scene.with_turn(None) if fast else scene, pace + extra, caption))
    end = scene_of(before, last, bottom, outcome=outcome)
    return [*frames[:-1], replace(frames[-1], scene=end, milliseconds=_REST_MS)]


def _fallbacks(frames: list[_Frame]) -> Iterator[tuple[list[_Frame], float]]:
    """Frames and scales for ever smaller files. Handfuls are dropped first, and moves last."""
    moves = [frame for frame in frames if not frame.is_mid_relay]
    if 0 < len(frames) - len(moves) <= _MOST_HANDFULS:
        yield from ((frames, scale) for scale in _SCALES)
    frames = moves
    yield from ((frames, scale) for scale in _SCALES)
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
    pictures = (_captioned(_shrunk(image_of(f.scene), scale), f.caption) for f in frames)
    return gif.looping(zip(pictures, (frame.milliseconds for frame in frames), strict=True))


def _captioned(board: Image.Image, caption: str) -> Image.Image:
    """The board with a move counter under it, which is the same size at any scale."""
    counter = Image.new("RGBA", _COUNTER, palette.INK)
    letter(counter, (_COUNTER[0] // 2, _COUNTER[1] // 2), caption, _COUNTER_LETTERS, palette.CREAM)
    picture = board.crop((0, 0, board.width, board.height + counter.height))
    picture.paste(palette.nearest(counter), ((board.width - counter.width) // 2, board.height))
    return picture


def _shrunk(picture: Image.Image, scale: float) -> Image.Image:
    size = round(picture.width * scale), round(picture.height * scale)
    small = palette.nearest(picture.convert("RGB").resize(size, Image.Resampling.BOX))
    return palette.cut_to(small, picture.resize(size, Image.Resampling.NEAREST))
