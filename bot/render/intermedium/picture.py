"""Intermedium's board as a picture."""

from itertools import pairwise

from PIL import Image

from bot.games.intermedium.grid import CELLS, CITY, FILES, owner
from bot.games.sides import Side
from bot.render.drawing import signs
from bot.render.drawing.canvas import Canvas, Point
from bot.render.drawing.lettering import letter
from bot.render.drawing.palette import CREAM, GOLD, GREEN, INK, WHITE, WOOD, Colour
from bot.render.drawing.sketch import Sketch, lay
from bot.render.intermedium import background, pieces
from bot.render.intermedium.scene import IntermediumScene, square


def compose(scene: IntermediumScene) -> Canvas:
    canvas = Canvas(background.BACKDROPS[scene.bottom])
    at = [background.centre(cell, scene.bottom) for cell in CELLS.values()]
    for side in Side:
        state = scene.turn is side, scene.winner is side
        canvas.put(background.banner(side, scene.bottom), _banner, side, scene.bottom, *state)
        canvas.put(at[CITY[side]], pieces.city, side, scene.heights[CITY[side]] > 0)
    _draw_underlays(canvas, scene, at)
    _draw_steps(canvas, scene, at)
    for cell, height in enumerate(scene.heights):
        if height:
            canvas.put(at[cell], pieces.stack, owner(cell), height)
    _draw_signs(canvas, scene, at)
    return canvas


def _draw_underlays(canvas: Canvas, scene: IntermediumScene, at: list[Point]) -> None:
    for cell in scene.captured:
        canvas.put(at[cell], pieces.scar)
    for cell in scene.next_cells:
        canvas.put(at[cell], pieces.target, owner(cell))
    for cell in scene.path[-1:] if scene.held else scene.path[1:][-1:]:
        canvas.put(at[cell], pieces.halo, owner(cell))
    for cell in {path[0] for path in (scene.path, *scene.choices) if path}:
        canvas.put(at[cell], signs.dashed_ring, pieces.RING)


def _draw_steps(canvas: Canvas, scene: IntermediumScene, at: list[Point]) -> None:
    """Draw an arrow on each line that a path takes, with two heads if it goes both ways."""

    def put(start: Point, end: Point, both_ways: bool, fill: Colour) -> None:
        across, down = end[0] - start[0], end[1] - start[1]
        midway = start[0] + across // 2, start[1] + down // 2
        canvas.put(midway, pieces.step, across, down, both_ways, fill)

    taken = set(pairwise(scene.path))
    offered = [{scene.path[-1], to} for to in scene.next_cells]
    for cell, to in sorted(taken):
        if {cell, to} not in offered:
            put(at[cell], at[to], (to, cell) in taken, CREAM)
    for path, fill in reversed(list(zip(scene.choices, (GREEN, INK), strict=False))):
        steps = set(pairwise(path))
        for cell, to in sorted(steps):
            put(at[cell], at[to], (to, cell) in steps, fill)
    for to in scene.next_cells:
        put(at[scene.path[-1]], at[to], False, GREEN)


def _draw_signs(canvas: Canvas, scene: IntermediumScene, at: list[Point]) -> None:
    """Draw warnings, crosses, badges and the hand, beside a stack so that its height shows."""
    for cell in scene.besieged:
        aside = 40 if scene.heights[cell] > 1 else 30
        canvas.put((at[cell][0] + aside, at[cell][1] - 12), pieces.warning)
    for cell in scene.captured:
        if scene.heights[cell]:
            canvas.put((at[cell][0] + 38, at[cell][1] - 12), signs.cross, 20)
        else:
            canvas.put(at[cell], signs.cross, 24)
    for path, is_best in zip(scene.choices, (True, False), strict=False):
        x, y = at[path[-1]]
        # On an empty cell it stands in the middle, unless the other move ends there too.
        is_shared = scene.heights[path[-1]] or len({p[-1] for p in scene.choices}) < len(
            scene.choices
        )
        canvas.put((x + (-44 if is_best else 44) * bool(is_shared), y), signs.choice_badge, is_best)
    if scene.held:
        cell = scene.path[-1]
        # At either edge the hand stays outside, where it hides no arrows.
        beside = 56 if square(cell, scene.bottom)[0] else -56
        aside = beside if scene.heights[cell] else 0
        canvas.put((at[cell][0] + aside, at[cell][1]), pieces.hand, scene.held)


def _banner(side: Side, bottom: Side, to_move: bool, won: bool) -> Image.Image:
    """The files' letters: on a band of the side's colour on its turn, of gold once it has won."""
    width, height = background.BANNER
    image = Image.new("RGBA", (width, 64))
    middle = width // 2, image.height // 2
    ends = {1: (34, middle[1]), -1: (width - 34, middle[1])}
    colour = WOOD[1]
    if to_move:
        colour = WHITE
        lay(image, middle, signs.plate(side, background.BANNER))
        for direction, end in ends.items():
            lay(image, end, signs.pointer(direction))
    elif won:
        colour = INK
        band = Sketch(background.BANNER)
        band.box((width - 64, height), 3, GOLD)
        lay(image, middle, band.image())
        for end in ends.values():
            lay(image, end, signs.crown().resize((64, 64), Image.Resampling.LANCZOS))
    left = background.banner(side, bottom)[0] - middle[0]
    for file in FILES:
        x = background.centre(CELLS[f"{file}1"], bottom)[0] - left
        letter(image, (x, middle[1] - 2), file, background.LETTER_SIZE, colour)
    return image
