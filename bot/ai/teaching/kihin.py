"""What a Kihin position is measured by."""

from bot.ai.teaching.points import Kind, Measure
from bot.ai.teaching.rows import exposed
from bot.games.position import Position
from bot.games.sides import Side


def measures(position: Position, side: Side) -> list[Measure]:
    if position.turn is side:
        return []
    return [Measure(Kind.EXPOSES_LESS, exposed, less_is_better=True)]
