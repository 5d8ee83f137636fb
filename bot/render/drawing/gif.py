"""Writes a GIF a frame at a time. Pillow's own writer would hold every frame at once."""

import struct
from collections.abc import Iterable, Iterator

import numpy as np
from PIL import Image

from bot.render.drawing import palette
from bot.render.drawing.canvas import Pixels, Point

END = b";"

_TABLE_OF_256_COLOURS = 0xF7
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_STAYS_AND_HAS_CLEAR = 0b101
"""Every frame is left in place, as some apps' converters ignore the other ways to dispose of it."""
_BITS = 8


def looping(frames: Iterable[tuple[Image.Image, int]]) -> Iterator[bytes]:
    """A file that loops, in a chunk for each picture and its milliseconds, and one to close it.

    The pictures must be in the palette, and be clear in the same places.
    """
    shown = None
    for picture, milliseconds in frames:
        pixels = np.asarray(picture)
        if shown is None:
            yield header(picture.size) + _LOOP_FOR_EVER + delay(milliseconds) + patch(pixels)
        else:
            changed = palette.indexed(changes(shown, pixels))
            box = changed.getbbox() or (0, 0, 1, 1)
            yield delay(milliseconds) + patch(np.asarray(changed.crop(box)), box[:2])
        shown = pixels
    yield END


def header(size: Point) -> bytes:
    screen = struct.pack("<HHBBB", *size, _TABLE_OF_256_COLOURS, palette.CLEAR, 0)
    return b"GIF89a" + screen + palette.BYTES.ljust(3 * 256, b"\0")


def delay(milliseconds: int) -> bytes:
    """The start of a frame, which says how long the `patch` after it is shown."""
    hundredths = milliseconds // 10
    return struct.pack("<3sBHBx", b"!\xf9\x04", _STAYS_AND_HAS_CLEAR, hundredths, palette.CLEAR)


def patch(pixels: Pixels, corner: Point = (0, 0)) -> bytes:
    """The rest of a frame: pixels to lay over the picture so far."""
    size = pixels.shape[1], pixels.shape[0]
    packed = Image.frombuffer("L", size, pixels, "raw", "L", 0, 1).tobytes("gif", "L", _BITS)
    return struct.pack("<cHHHHxB", b",", *corner, *size, _BITS) + packed + b"\0"


def changes(before: Pixels, after: Pixels) -> Pixels:
    """`after`, made clear wherever it is as `before`. Clear runs take little room."""
    changed: Pixels = after * (after != before)
    return changed
