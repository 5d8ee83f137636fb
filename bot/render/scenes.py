"""The catalogue of scenes, and the way to draw, write and pack any of them.

A scene is all that a figure shows and no more, so it serves as a cache key and as a URL.
"""

import base64
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from PIL import Image
from pydantic import TypeAdapter

from bot.games.outcome import Outcome
from bot.games.position import Played, Position
from bot.games.sides import Side
from bot.render.charts import balance, line
from bot.render.charts.balance import BalanceScene
from bot.render.charts.line import ChartScene
from bot.render.drawing.canvas import encoded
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
"""Each is made by `of`, and has `with_choices` and `without_turn`."""
Scene: TypeAlias = BoardScene | ChartScene | BalanceScene

S = TypeVar("S", bound=Scene)


@dataclass(frozen=True, slots=True)
class Renderer(Generic[S]):
    """One kind of scene, and how it becomes a picture or text."""

    scene: type[S]
    draw: Callable[[S], Image.Image]
    write: Callable[[S], TextBoard]


_RENDERERS: dict[str, Renderer[Any]] = {
    "rows": Renderer(RowScene, rows_picture.draw, rows_text.write),
    "cups": Renderer(KihinScene, kihin_picture.draw, kihin_text.write),
    "grid": Renderer(IntermediumScene, intermedium_picture.draw, intermedium_text.write),
    "chart": Renderer(ChartScene, line.draw, line.write),
    "balance": Renderer(BalanceScene, balance.draw, balance.write),
}
"""By a scene's `kind`, which for a board is also its position's `board_kind`."""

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
    make: Callable[..., BoardScene] = _RENDERERS[position.board_kind].scene.of
    return make(position, recent, bottom, outcome or position.outcome)


def image_of(scene: Scene) -> Image.Image:
    return _RENDERERS[scene.kind].draw(scene)


def png_of(scene: Scene) -> bytes:
    return encoded(image_of(scene))


def text_of(scene: Scene) -> TextBoard:
    return _RENDERERS[scene.kind].write(scene)


def pack(scene: Scene) -> str:
    """Short, URL-safe text that every later release can still unpack."""
    return base64.urlsafe_b64encode(zlib.compress(_JSON.dump_json(scene))).decode().rstrip("=")


def unpack(text: str) -> Scene:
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
