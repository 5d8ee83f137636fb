"""Intermedium's board as text."""

import textwrap

from bot.games.intermedium.grid import CELLS, CITY, FILES, NAMES, RANKS, owner
from bot.games.sides import Side
from bot.render.intermedium.scene import IntermediumScene
from bot.render.layout import square
from bot.render.text import SIDE_INKS, Ink, Stroke, TextBoard

_WIDTH = 30
_PIECES = {Side.SOUTH: "o", Side.NORTH: "#"}


def write(scene: IntermediumScene) -> TextBoard:
    """`o4` is South's stack, `#4` North's and `oC` a city. The path is spelt out underneath."""
    cells = {square(cell, scene.bottom): cell for cell in CELLS.values()}
    ranks = [[cells[column, line] for column in range(len(FILES))] for line in range(RANKS)]
    top, bottom = scene.bottom.opponent, scene.bottom
    return TextBoard.of_lines(
        [
            _files(scene, top, ranks[0]),
            _wall(top),
            *(_rank(scene, rank) for rank in ranks),
            _wall(bottom),
            _files(scene, bottom, ranks[0]),
            *_route(scene),
        ]
    )


def _files(scene: IntermediumScene, side: Side, rank: list[int]) -> list[Stroke]:
    state = ">>" if scene.turn is side else "**" if scene.winner is side else "  "
    letters = "   ".join(NAMES[cell][0] for cell in rank)
    return [Stroke(f"{state}{_PIECES[side]} ", SIDE_INKS[side]), Stroke(letters, Ink.FRAME)]


def _wall(side: Side) -> list[Stroke]:
    """The edge of the board points out the city, which a stack may be hiding."""
    edge = Stroke("-" * 12, Ink.FRAME)
    return [Stroke("  "), edge, Stroke(f"[{_PIECES[side]}C]", SIDE_INKS[side]), edge]


def _rank(scene: IntermediumScene, rank: list[int]) -> list[Stroke]:
    strokes = [Stroke(f"{NAMES[rank[0]][1:]:>2}", Ink.FRAME)]
    for cell in rank:
        strokes += [_contents(scene, cell), _mark(scene, cell)]
    return strokes


def _contents(scene: IntermediumScene, cell: int) -> Stroke:
    side = owner(cell)
    if scene.heights[cell] or cell == CITY[side]:
        return Stroke(f"{_PIECES[side]}{scene.heights[cell] or 'C'}".rjust(3), SIDE_INKS[side])
    if cell in scene.captured:
        return Stroke("  x", SIDE_INKS[side])
    return Stroke(" ()", Ink.LAST) if cell in scene.path else Stroke("  .", Ink.FRAME)


def _mark(scene: IntermediumScene, cell: int) -> Stroke:
    """There is room for one, so the most urgent comes first."""
    signs = (
        (scene.captured, Stroke("*", Ink.CAPTURE)),
        (scene.path[-1:], Stroke("@", Ink.LAST)),
        (scene.next_cells, Stroke("?", Ink.LAST)),
        (scene.besieged, Stroke("!", Ink.CAPTURE)),
        (scene.path[1:], Stroke("+", Ink.LAST)),
    )
    return next((sign for cells, sign in signs if cell in cells), Stroke(" "))


def _route(scene: IntermediumScene) -> list[list[Stroke]]:
    route = " > ".join(NAMES[cell] for cell in scene.path)
    if scene.held:
        route += f" @{_PIECES[owner(scene.path[0])]}{scene.held}"
    return [[Stroke(line, Ink.LAST)] for line in textwrap.wrap(route, _WIDTH)]
