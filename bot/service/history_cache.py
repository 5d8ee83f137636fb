"""Caches the histories of recent games, so that a move doesn't replay the whole game."""

from cachetools import LRUCache

from bot.games.position import Line, Played, Position, replay

MOST_MOVES = 10_000
"""Across all the games remembered. It comes to about 15 MB."""

Moves = tuple[str, ...]


class HistoryCache:
    """Recently replayed lines, keyed by start and moves so that none is ever out of date."""

    def __init__(self) -> None:
        self._recent = LRUCache[tuple[Position, Moves], tuple[Played, ...]](MOST_MOVES, len)

    def history(self, line: Line) -> tuple[Played, ...]:
        start, moves = line.start, line.moves
        history = self._recent.pop((start, moves), ()) or self._recent.pop((start, moves[:-1]), ())
        history += replay(line.position_in(history), moves[len(history) :])
        if 0 < len(history) <= MOST_MOVES:
            self._recent[start, moves] = history
        return history


history_of = HistoryCache().history
