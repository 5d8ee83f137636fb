"""The two-row board as text."""

from bot.games.rows import NAMES, STORE
from bot.games.sides import Side
from bot.render.layout import row
from bot.render.rows.scene import RowScene
from bot.render.text import SIDE_INKS, Ink, Stroke, TextBoard

EDGE = Stroke("+" + "-" * 26 + "+", Ink.FRAME)
LEFT, RIGHT = Stroke("| ", Ink.FRAME), Stroke(" |", Ink.FRAME)


def write(scene: RowScene) -> TextBoard:
    """`(C)` was played, `5+` was sown into, `0*` is part of a capture and `>> <<` is to move.

    After a relay, `5+` holds more than it did and `1-` fewer.
    """
    top, bottom = scene.bottom.opponent, scene.bottom
    return TextBoard.of_lines(
        [
            _letters(scene, top),
            [EDGE],
            _pits(scene, top),
            [LEFT, *_store(scene, top), Stroke(" " * 14), *_store(scene, bottom), RIGHT],
            _pits(scene, bottom),
            [EDGE],
            _letters(scene, bottom),
        ]
    )


def _letters(scene: RowScene, side: Side) -> list[Stroke]:
    letters = [
        Stroke(f" ({NAMES[pit]})", Ink.LAST)
        if pit in scene.lifted
        else Stroke(f"  {NAMES[pit]} ", SIDE_INKS[side])
        for pit in row(side, scene.bottom)
    ]
    return heading(scene, side, letters)


def heading(scene: RowScene, side: Side, letters: list[Stroke]) -> list[Stroke]:
    if scene.turn is side:
        return [Stroke(">>", SIDE_INKS[side]), *letters, Stroke("<<", SIDE_INKS[side])]
    return [Stroke("  "), *letters]


def _pits(scene: RowScene, side: Side) -> list[Stroke]:
    return [LEFT, *(_count(scene, pit) for pit in row(side, scene.bottom)), RIGHT]


def _store(scene: RowScene, side: Side) -> list[Stroke]:
    return [Stroke(NAMES[STORE[side]], SIDE_INKS[side]), _count(scene, STORE[side])]


def _count(scene: RowScene, cell: int) -> Stroke:
    count = f"{scene.cells[cell]:>3}"
    if scene.captured[cell]:
        return Stroke(f"{count}*", Ink.CAPTURE)
    if scene.gained[cell]:
        return Stroke(f"{count}+", Ink.LAST)
    if scene.lost[cell]:
        return Stroke(f"{count}-", Ink.LAST)
    return Stroke(f"{count} ")
