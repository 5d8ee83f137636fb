"""Remembers the games that were replayed last, so that a move costs one step."""

from collections import OrderedDict

from bot.games.position import Played, Position, Variant

MOST_MOVES = 10_000
"""Across all the games remembered. It comes to about 15 MB."""

Moves = tuple[str, ...]


class Replays:
    """Keyed by what was played and not by game, so nothing here can ever be out of date."""

    def __init__(self) -> None:
        self._recent: OrderedDict[tuple[Position, Moves], tuple[Played, ...]] = OrderedDict()
        self._moves_held = 0

    def history(self, variant: Variant, moves: Moves) -> tuple[Played, ...]:
        history = self._take(variant, moves) or self._take(variant, moves[:-1])
        position, rest = variant.position_in(history), []
        for move in moves[len(history) :]:
            rest.append(position.play(move))
            position = rest[-1].position
        history += tuple(rest)
        self._recent[variant.start, moves] = history
        self._moves_held += len(history)
        while self._moves_held > MOST_MOVES:
            self._moves_held -= len(self._recent.popitem(last=False)[1])
        return history

    def _take(self, variant: Variant, moves: Moves) -> tuple[Played, ...]:
        history = self._recent.pop((variant.start, moves), ())
        self._moves_held -= len(history)
        return history


history_of = Replays().history
