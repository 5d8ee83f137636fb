"""Caches the histories of recent games, so that a move doesn't replay the whole game."""

from collections import OrderedDict

from bot.games.position import Line, Played, Position, replay

MOST_MOVES = 10_000
"""Across all the games remembered. It comes to about 15 MB."""

Moves = tuple[str, ...]


class HistoryCache:
    """Keyed by what was played and not by game, so nothing here can ever be out of date."""

    def __init__(self) -> None:
        self._recent: OrderedDict[tuple[Position, Moves], tuple[Played, ...]] = OrderedDict()
        self._moves_held = 0

    def history(self, line: Line) -> tuple[Played, ...]:
        start, moves = line.start, line.moves
        history = self._take(start, moves) or self._take(start, moves[:-1])
        history += replay(line.position_in(history), moves[len(history) :])
        self._recent[start, moves] = history
        self._moves_held += len(history)
        while self._moves_held > MOST_MOVES:
            self._moves_held -= len(self._recent.popitem(last=False)[1])
        return history

    def _take(self, start: Position, moves: Moves) -> tuple[Played, ...]:
        history = self._recent.pop((start, moves), ())
        self._moves_held -= len(history)
        return history


history_of = HistoryCache().history
