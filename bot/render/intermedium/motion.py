"""A move of Intermedium, acted out: the stack walks its path, leaving a piece on each cell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.games.events import Captured, CityTaken, Event, Sown
from bot.games.intermedium.grid import CELLS
from bot.games.sides import Side
from bot.render.drawing.motion import FRAME, HOP, PAUSE, STRESS, Beat, Flight
from bot.render.intermedium import pieces
from bot.render.intermedium.background import centre
from bot.render.intermedium.scene import IntermediumScene


def act(
    scene: IntermediumScene, side: Side, events: Sequence[Event]
) -> Iterator[Beat[IntermediumScene]]:
    fallen: list[int] = []
    for event in events:
        if isinstance(event, Sown):
            path = tuple(CELLS[name] for name in (event.source, *event.path))
            for step, cell in enumerate(path):
                heights = list(scene.heights)
                heights[cell] = heights[cell] + 1 if step else 0
                scene = replace(scene, heights=tuple(heights), path=path[: step + 1])
                if held := len(event.path) - step:
                    ends = centre(cell, scene.bottom), centre(path[step + 1], scene.bottom)
                    yield Beat(scene, HOP + FRAME, Flight(pieces.stack, (side, held), *ends))
            yield Beat(scene, PAUSE)
        elif isinstance(event, Captured):
            fallen += (CELLS[name] for name in event.cells)
        elif isinstance(event, CityTaken):
            fallen.append(CELLS[event.city])
    if fallen:
        scene = replace(scene, captured=tuple(fallen), besieged=())
        yield Beat(scene, STRESS)
        left = tuple(0 if cell in fallen else height for cell, height in enumerate(scene.heights))
        yield Beat(replace(scene, heights=left), STRESS)
