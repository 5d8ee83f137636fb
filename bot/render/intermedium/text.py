"""Intermedium's board as text."""

import textwrap
from collections.abc import Sequence
from itertools import groupby

from bot.games.intermedium.grid import CELLS, CITY, FILES, NAMES, RANKS, owner
from bot.games.sides import Side
from bot.render.intermedium.scene import IntermediumScene, square
from bot.render.text import (
    CHOICES,
    SIDE_INKS,
    WIDTH,
    Ink,
    Stroke,
    TextBoard,
    side_name,
    side_status,
)

_BRACKETS = {Side.SOUTH: "({})", Side.NORTH: "[{}]"}
"""Round and square, like the pieces in the picture."""
_ROOF, _GATE = "|^^^|", "|_n_|"
_MARGIN = 2
_CELL = 4
"""Three columns for a stack, and one for its sign or its second digit."""
_CASTLE_COLUMN = _MARGIN + _CELL * (len(FILES) // 2) - 1


def write(scene: IntermediumScene) -> TextBoard:
    """The grid, its headings and captions. Each castle juts out, so that no stack hides it."""
    cells = {square(cell, scene.bottom): cell for cell in CELLS.values()}
    ranks = [[cells[column, line] for column in range(len(FILES))] for line in range(RANKS)]
    top, bottom = scene.bottom.opponent, scene.bottom
    files = "".join(f" {NAMES[cell][0]}".ljust(_CELL) for cell in ranks[0])
    return TextBoard.of_lines(
        [
            _heading(scene, top),
            _outer_castle(top, _ROOF),
            *(_rank(scene, rank) for rank in ranks),
            _outer_castle(bottom, _GATE),
            [Stroke(" " * _MARGIN + files, Ink.FRAME)],
            _heading(scene, bottom),
            *_captions(scene),
        ]
    )


def _heading(scene: IntermediumScene, side: Side) -> list[Stroke]:
    """The side's name, in the same brackets as its stacks."""
    name = _BRACKETS[side].format(side_name(side))
    words = f"{name} {side_status(side, scene.turn, scene.winner)}".strip()
    return [Stroke(" " * ((WIDTH + 1 - len(words)) // 2)), Stroke(words, SIDE_INKS[side])]


def _outer_castle(side: Side, part: str) -> list[Stroke]:
    return [Stroke(" " * _CASTLE_COLUMN), Stroke(f"{part} city", SIDE_INKS[side])]


def _rank(scene: IntermediumScene, rank: list[int]) -> list[Stroke]:
    columns = [Stroke(" ")] * WIDTH

    def put(start: int, stroke: Stroke) -> None:
        for column, character in enumerate(stroke.text, start):
            if character != " ":
                columns[column] = Stroke(character, stroke.ink)

    put(0, Stroke(NAMES[rank[0]][1:], Ink.FRAME))
    starts = dict(zip(rank, range(_MARGIN, WIDTH, _CELL), strict=True))
    # From the least important to the most, as each may cover what came before.
    for cell, start in starts.items():
        if scene.heights[cell]:
            put(start + _CELL - 1, _sign(scene, cell))
    for side, city in CITY.items():
        if city in starts:
            put(_CASTLE_COLUMN, Stroke(_ROOF if side is scene.bottom else _GATE, SIDE_INKS[side]))
    for cell, start in starts.items():
        put(start, _contents(scene, cell))
    runs = groupby(columns, lambda column: column.ink)
    return [Stroke("".join(column.text for column in run), ink) for ink, run in runs]


def _contents(scene: IntermediumScene, cell: int) -> Stroke:
    side = owner(cell)
    if scene.heights[cell]:
        return Stroke(_BRACKETS[side].format(scene.heights[cell])[:_CELL], SIDE_INKS[side])
    if (sign := _sign(scene, cell)).text:
        return Stroke(f" {sign.text}", sign.ink)
    if cell == CITY[side]:
        return Stroke("")
    return Stroke("from", Ink.LAST) if cell in _route(scene)[:1] else Stroke(" .", Ink.FRAME)


def _route(scene: IntermediumScene) -> tuple[int, ...]:
    """The path that is drawn: the latest, or else the best."""
    return scene.path or next(iter(scene.choices), ())


def _sign(scene: IntermediumScene, cell: int) -> Stroke:
    """The cell's most urgent sign. There is room for only one, so the captions give the rest."""
    signs = (
        (scene.captured, Stroke("x", Ink.CAPTURE)),
        (scene.next_cells, Stroke("?", Ink.LAST)),
        (scene.besieged, Stroke("!", Ink.CAPTURE)),
        (_route(scene)[1:], Stroke("+", Ink.LAST)),
    )
    return next((sign for cells, sign in signs if cell in cells), Stroke(""))


def _captions(scene: IntermediumScene) -> list[list[Stroke]]:
    """The lines under the board, each beginning with the sign that it explains."""
    drafting = bool(scene.path) and scene.turn is owner(scene.path[0])
    choices = zip(scene.choices, CHOICES, strict=False)
    captions = (
        *((path, f"{word.text}: {_names(path, ' > ')}", word.ink) for path, word in choices),
        (scene.path[1:], f"+ {_names(scene.path, ' > ')}", Ink.LAST),
        (scene.held, f"? next: {_names(sorted(scene.next_cells))}, {scene.held} left", Ink.LAST),
        (
            scene.captured,
            f"x {'captures' if drafting else 'captured'} {_names(scene.captured)}",
            Ink.CAPTURE,
        ),
        (scene.besieged, f"! surrounded: {_names(scene.besieged)}", Ink.CAPTURE),
    )
    return [
        [Stroke(line, ink)]
        for wanted, caption, ink in captions
        if wanted
        for line in textwrap.wrap(caption, WIDTH, subsequent_indent="  ")
    ]


def _names(cells: Sequence[int], between: str = " ") -> str:
    return between.join(NAMES[cell] for cell in cells)
