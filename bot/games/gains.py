"""What a side gets out of some moves, counted alike in every game."""

from collections.abc import Iterable

from bot.games.events import Captured, Compared
from bot.games.position import Played, Position
from bot.games.rows import RowPosition
from bot.games.sides import Side


def gained(before: Position, after: Position, side: Side) -> int:
    """All that reached its store, or in a game without stores, the pieces that it captured."""
    if isinstance(before, RowPosition):
        return after.score(side) - before.score(side)
    return before.score(side.opponent) - after.score(side.opponent)


def taken(history: Iterable[Played], side: Side) -> int:
    """Its captures and harvests, without what was only sown or swept into its store."""
    count = 0
    for played in history:
        count += sum(each.surplus for each in played.all_of(Compared) if each.harvester is side)
        count += sum(each.count for each in played.all_of(Captured) if played.side is side)
    return count


def result_for(position: Position, side: Side) -> int:
    """1 if it has won, -1 if it has lost, and otherwise 0."""
    winner = position.outcome.winner if position.outcome else None
    return 0 if winner is None else 1 if winner is side else -1
