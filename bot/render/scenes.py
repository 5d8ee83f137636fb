"""A scene is all that a board shows and no more, so it serves as a cache key and as a URL."""

import base64
import zlib
from collections.abc import Sequence
from typing import TypeAlias

from pydantic import TypeAdapter

from bot.games.outcome import Outcome
from bot.games.position import Played, Position
from bot.games.rows import RowPosition
from bot.games.sides import Side
from bot.render.row_scene import RowScene

Scene: TypeAlias = RowScene
"""One member for each kind of board, told apart by `kind`. Each has `png()` and `text()`."""

_JSON: TypeAdapter[Scene] = TypeAdapter(Scene)
_LONGEST_JSON = 16_384


def scene_of(
    position: Position,
    recent: Sequence[Played] = (),
    bottom: Side = Side.SOUTH,
    *,
    outcome: Outcome | None = None,
) -> Scene:
    """The board at `position`, marked with the moves of the last turn, oldest first.

    `outcome` is for an ending that the position knows nothing of, such as a resignation.
    """
    if isinstance(position, RowPosition):
        return RowScene.of(position, recent, bottom, outcome or position.outcome)
    raise TypeError(f"no scene shows a {type(position).__name__}")


def pack(scene: Scene) -> str:
    """Short, URL-safe text that every later release can still unpack."""
    return base64.urlsafe_b64encode(zlib.compress(_JSON.dump_json(scene))).decode().rstrip("=")


def unpack(text: str) -> Scene:
    """Raises ValueError unless `text` is a packed scene."""
    squeezed = base64.b64decode(text + "=" * (-len(text) % 4), altchars=b"-_", validate=True)
    inflater = zlib.decompressobj()
    try:
        json = inflater.decompress(squeezed, _LONGEST_JSON)
    except zlib.error as error:
        raise ValueError("not a packed scene") from error
    if not inflater.eof or inflater.unused_data:
        raise ValueError("not one whole packed scene")
    return _JSON.validate_json(json)
