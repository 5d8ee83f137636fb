"""A scene is all that a board shows and no more, so it serves as a cache key and as a URL."""

import base64
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from PIL import Image
from pydantic import TypeAdapter

from bot.games.intermedium import grid
from bot.games.intermedium.rules import Intermedium
from bot.games.kihin import Kihin
from bot.games.outcome import Outcome
from bot.games.position import Played, Position
from bot.games.rows import CELLS, RowPosition
from bot.games.sides import Side
from bot.render.charts import balance, line
from bot.render.charts.balance import BalanceScene
from bot.render.charts.line import ChartScene
from bot.render.drawing.canvas import Canvas
from bot.render.intermedium import picture as intermedium_picture
from bot.render.intermedium import text as intermedium_text
from bot.render.intermedium.scene import IntermediumScene
from bot.render.kihin import picture as kihin_picture
from bot.render.kihin import text as kihin_text
from bot.render.kihin.scene import KihinScene
from bot.render.rows import picture as rows_picture
from bot.render.rows import text as rows_text
from bot.render.rows.scene import RowScene
from bot.render.text import TextBoard

BoardScene: TypeAlias = RowScene | KihinScene | IntermediumScene
Scene: TypeAlias = BoardScene | ChartScene | BalanceScene
"""One member for each kind of board, told apart by `kind`."""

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
        return IntermediumScene.of(position, recent, bottom, outcome)
    if isinstance(position, Kihin):
        return KihinScene.of(position, recent, bottom, outcome)
    if isinstance(position, RowPosition):
        return RowScene.of(position, recent, bottom, outcome)
    raise TypeError(f"no scene shows a {type(position).__name__}")


def with_choices(scene: BoardScene, moves: Sequence[str]) -> BoardScene:
    """Marked with the best move, and with a worse one if there are two."""
    if isinstance(scene, IntermediumScene):
        paths = tuple(tuple(grid.CELLS[name] for name in move.split("-")) for move in moves)
        return replace(scene, choices=paths)
    pits = tuple(CELLS[move] for move in moves)
    if isinstance(scene, KihinScene):
        return replace(scene, rows=replace(scene.rows, choices=pits))
    return replace(scene, choices=pits)


def draft_scene(position: Intermedium, path: Sequence[int], bottom: Side) -> Scene:
    """A half-entered move. `path` is the stack's cell, then the steps so far.

    Raises a `RulesError` unless `path` is a legal move or can still be made into one.
    """
    return IntermediumScene.of_draft(position, path, bottom)


def png_of(scene: Scene) -> bytes:
    match scene:
        case ChartScene():
            return line.draw(scene.values, scene.steps, scene.titles)
        case BalanceScene():
            return balance.draw(scene)
    return _canvas(scene).png()


def image_of(scene: BoardScene) -> Image.Image:
    return _canvas(scene).image


def _canvas(scene: BoardScene) -> Canvas:
    match scene:
        case KihinScene():
            return kihin_picture.draw(scene)
        case IntermediumScene():
            return intermedium_picture.draw(scene)
    return rows_picture.draw(scene)


def text_of(scene: Scene) -> TextBoard:
    match scene:
        case ChartScene():
            return line.write(scene.values, scene.steps, scene.titles)
        case BalanceScene():
            return balance.write(scene)
        case KihinScene():
            return kihin_text.write(scene)
        case IntermediumScene():
            return intermedium_text.write(scene)
    return rows_text.write(scene)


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
