"""What a side gets out of some moves, counted alike in every game."""

from collections.abc import Iterable

from bot.games.events import Captured, Compared
from bot.games.position import Played, Position
from bot.games.sides import Side


def taken(history: Iterable[Played], side: Side) -> int:
    """That side's captures and harvests, without what was only sown or swept into its store."""
    count = 0
    for played in history:
        count += sum(each.surplus for each in played.all_of(Compared) if each.harvester is side)
        count += sum(each.count for each in played.all_of(Captured) if played.side is side)
    return count


def result_for(position: Position, side: Side) -> int:
    """1 if that side has won, -1 if it has lost, and otherwise 0."""
    winner = position.outcome.winner if position.outcome else None
    return 0 if winner is None else 1 if winner is side else -1
