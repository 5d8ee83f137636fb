"""Released parts of the text boards that today's boards don't use."""

from bot.games.sides import Side
from bot.render.rows.scene import RowScene
from bot.render.text import SIDE_INKS, Ink, Stroke

EDGE = Stroke("+" + "-" * 26 + "+", Ink.FRAME)
LEFT, RIGHT = Stroke("| ", Ink.FRAME), Stroke(" |", Ink.FRAME)


def heading(scene: RowScene, side: Side, letters: list[Stroke]) -> list[Stroke]:
    if scene.turn is side:
        return [Stroke(">>", SIDE_INKS[side]), *letters, Stroke("<<", SIDE_INKS[side])]
    return [Stroke("  "), *letters]
