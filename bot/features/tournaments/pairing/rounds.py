"""Pairs the next round of an event, whatever its format."""

from collections.abc import Callable

from bot.features.tournaments.pairing import knockout, round_robin, swiss
from bot.features.tournaments.pairing.event import Event, Format, Pairing

_PAIRERS: dict[Format, Callable[[Event], list[Pairing]]] = {
    Format.ROUND_ROBIN: round_robin.pair,
    Format.SWISS: swiss.pair,
    Format.KNOCKOUT: knockout.pair,
}


def next_round(event: Event) -> list[Pairing]:
    """The next round in order of table, or [] if the event is over.

    Every pairing so far must have a verdict. A new one has a verdict only if it needs no game.
    A large Swiss takes seconds, so call this in a worker process.
    """
    if event.rounds_paired >= event.rounds or len(event.active) < 2:
        return []
    return _PAIRERS[event.format](event)
