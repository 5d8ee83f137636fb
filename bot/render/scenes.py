"""A scene is all that a board shows and no more, so it serves as a cache key and as a URL."""

import base64
import zlib
from collections.abc import Sequence
from typing import TypeAlias

from pydantic import TypeAdapter

from bot.games.intermedium import Intermedium
from bot.games.kihin import Kihin
from bot.games.outcome import Outcome
from bot.games.position import Played, Position
from bot.games.rows import RowPosition
from bot.games.sides import Side
from bot.render.balance_scene import BalanceScene
from bot.render.chart_scene import ChartScene
from bot.render.cup_scene import CupScene
from bot.render.grid_scene import GridScene
from bot.render.row_scene import RowScene

BoardScene: TypeAlias = RowScene | CupScene | GridScene
Scene: TypeAlias = BoardScene | ChartScene | BalanceScene
"""One member for each kind of board, told apart by `kind`. Each has `png()` and `text()`."""

_JSON: TypeAdapter[Scene] = TypeAdapter(Scene)
_LONGEST_JSON = 16_384


def scene_of(
    position: Position,
    recent: Sequence[Played] = (),
    bottom: Side = Side.SOUTH,
    *,
    outcome: Outcome | None = None,
) -> BoardScene:
    """The board at `position`, marked with the moves of the last turn, oldest first.

    `outcome` is for an ending that the position knows nothing of, such as a resignation.
    """
    outcome = outcome or position.outcome
    if isinstance(position, Intermedium):
        return GridScene.of(position, recent, bottom, outcome)
    if isinstance(position, Kihin):
        return CupScene.of(position, recent, bottom, outcome)
    if isinstance(position, RowPosition):
        return RowScene.of(position, recent, bottom, outcome)
    raise TypeError(f"no scene shows a {type(position).__name__}")


def draft_scene(position: Intermedium, path: Sequence[int], bottom: Side) -> Scene:
    """A half-entered move. `path` is the stack's cell, then the steps so far.

    Raises a `RulesError` unless `path` is a legal move or can still be made into one.
    """
    return GridScene.of_draft(position, path, bottom)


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
