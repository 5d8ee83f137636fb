"""Scenes to test with."""

from bot.games.position import last_turn
from bot.games.sides import Side
from bot.render.scenes import Scene, scene_of
from tests.steps import KALAH

START = str(KALAH.start)
D_CAPTURES = "2,5,3,1,0,0,9/5,6,1,7,0,2,7 s"
F_ENDS_IT = "0,0,0,0,0,1,25/1,0,0,2,0,1,18 s"


def scene(text: str = START, moves: str = "", bottom: Side = Side.SOUTH) -> Scene:
    position, history = KALAH.parse(text), ()
    for move in moves:
        history += (position.play(move),)
        position = history[-1].position
    return scene_of(position, last_turn(history), bottom)
