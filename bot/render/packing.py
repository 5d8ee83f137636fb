"""Writes a scene or a turn as text for a URL, and reads it back."""

import base64
import zlib

from pydantic import TypeAdapter

from bot.render.scenes import Scene
from bot.render.turn import Turn

_JSON: TypeAdapter[Scene | Turn] = TypeAdapter(Scene | Turn)
_LONGEST_JSON = 1 << 18


def pack(scene: Scene | Turn) -> str:
    """Short, URL-safe text that every later release can still unpack."""
    return base64.urlsafe_b64encode(zlib.compress(_JSON.dump_json(scene))).decode().rstrip("=")


def unpack(text: str) -> Scene | Turn:
    """The scene that `pack` gave this text for. Raises ValueError for any other text."""
    squeezed = base64.b64decode(text + "=" * (-len(text) % 4), altchars=b"-_", validate=True)
    inflater = zlib.decompressobj()
    try:
        json = inflater.decompress(squeezed, _LONGEST_JSON)
    except zlib.error as error:
        raise ValueError("not a packed scene") from error
    if not inflater.eof or inflater.unused_data:
        raise ValueError("not one whole packed scene")
    return _JSON.validate_json(json)
