"""The catalogue of scenes, and the way to draw and write any of them.

A scene is all that a figure shows and no more, so it serves as a cache key and as a URL.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from PIL import Image

from bot.games.events import Event
from bot.games.outcome import Outcome
from bot.games.position import Played, Position
from bot.games.sides import Side
from bot.render.charts import balance, line
from bot.render.charts.balance import BalanceScene
from bot.render.charts.line import ChartScene
from bot.render.drawing.canvas import Canvas, encoded
from bot.render.drawing.motion import Beat
from bot.render.intermedium import motion as grid_motion
from bot.render.intermedium import picture as grid_picture
from bot.render.intermedium import text as grid_text
from bot.render.intermedium.scene import IntermediumScene
from bot.render.kihin import motion as kihin_motion
from bot.render.kihin import picture as kihin_picture
from bot.render.kihin import text as kihin_text
from bot.render.kihin.scene import KihinScene
from bot.render.rows import motion as rows_motion
from bot.render.rows import picture as rows_picture
from bot.render.rows import text as rows_text
from bot.render.rows.scene import RowScene
from bot.render.text import TextBoard

BoardScene: TypeAlias = RowScene | KihinScene | IntermediumScene
"""Each is made by `of`, and has `with_choices` and `with_turn`."""
Scene: TypeAlias = BoardScene | ChartScene | BalanceScene

B = TypeVar("B", bound=BoardScene)
C = TypeVar("C", bound=Scene)


@dataclass(frozen=True, slots=True)
class BoardRenderer(Generic[B]):
    """One kind of board, and how it becomes a picture, text or an animation."""

    scene: type[B]
    compose: Callable[[B], Canvas]
    write: Callable[[B], TextBoard]
    act: Callable[[B, Side, Sequence[Event]], Iterable[Beat[B]]]
    """Acts out one side's move, given the board before it."""

    def draw(self, scene: B) -> Image.Image:
        return self.compose(scene).image


@dataclass(frozen=True, slots=True)
class ChartRenderer(Generic[C]):
    draw: Callable[[C], Image.Image]
    write: Callable[[C], TextBoard]


BOARDS: dict[str, BoardRenderer[Any]] = {
    "rows": BoardRenderer(RowScene, rows_picture.compose, rows_text.write, rows_motion.act),
    "cups": BoardRenderer(KihinScene, kihin_picture.compose, kihin_text.write, kihin_motion.act),
    "grid": BoardRenderer(IntermediumScene, grid_picture.compose, grid_text.write, grid_motion.act),
}
"""By a scene's `kind`, which is also its position's `board_kind`."""
_RENDERERS: dict[str, BoardRenderer[Any] | ChartRenderer[Any]] = {
    **BOARDS,
    "chart": ChartRenderer(line.draw, line.write),
    "balance": ChartRenderer(balance.draw, balance.write),
}


def scene_of(
    position: Position,
    recent: Sequence[Played] = (),
    bottom: Side = Side.SOUTH,
    *,
    outcome: Outcome | None = None,
) -> BoardScene:
    """The board at `position`, marked with the `recent` moves, oldest first.

    The last turn is marked in full, and any move before it only by what it captured.
    `outcome` is for an ending that the position knows nothing of, such as a resignation.
    """
    make: Callable[..., BoardScene] = BOARDS[position.board_kind].scene.of
    return make(position, recent, bottom, outcome or position.outcome)


def image_of(scene: Scene) -> Image.Image:
    return _RENDERERS[scene.kind].draw(scene)


def png_of(scene: Scene) -> bytes:
    return encoded(image_of(scene))


def text_of(scene: Scene) -> TextBoard:
    return _RENDERERS[scene.kind].write(scene)
