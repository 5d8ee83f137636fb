"""Writes a looping GIF a frame at a time. Pillow's own writer would hold every frame at once."""

import struct
from collections.abc import Iterable, Iterator

import numpy as np
from PIL import GifImagePlugin, Image

from bot.render.drawing import palette

_TABLE_OF_256_COLOURS = 0xF7
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_LEAVE_IN_PLACE = 1
_END = b";"


def chunks(frames: Iterable[tuple[Image.Image, int]]) -> Iterator[bytes]:
    """The file, in a chunk for each picture and its milliseconds, and then one to close it.

    The pictures must be in the palette, and be clear in the same places.
    """
    shown = None
    for picture, milliseconds in frames:
        pixels = np.asarray(picture)
        if shown is None:
            yield _header(picture) + _frame(picture, milliseconds)
        else:
            # Where a frame is clear the one before shows through, and clear runs cost little.
            changes = np.where(pixels == shown, np.uint8(palette.CLEAR), pixels)
            yield _frame(palette.indexed(changes), milliseconds)
        shown = pixels
    yield _END


def _header(picture: Image.Image) -> bytes:
    screen = struct.pack("<HHBBB", *picture.size, _TABLE_OF_256_COLOURS, palette.CLEAR, 0)
    colours = bytes(picture.getpalette() or ()).ljust(3 * 256, b"\0")
    return b"GIF89a" + screen + colours + _LOOP_FOR_EVER


def _frame(changes: Image.Image, milliseconds: int) -> bytes:
    box = changes.getbbox() or (0, 0, 1, 1)
    parts = GifImagePlugin.getdata(
        changes.crop(box),
        box[:2],
        duration=milliseconds,
        transparency=palette.CLEAR,
        disposal=_LEAVE_IN_PLACE,
    )
    data = b"".join(parts)
    # Some releases of Pillow keep this list on a class, where it lingers until a full collection.
    parts.clear()
    return data
