"""Ranks an event's players, at any moment of it."""

from dataclasses import dataclass, replace

from bot.features.tournaments.pairing.event import Entrant, Event, Format
from bot.features.tournaments.pairing.knockout import who_goes_through
from bot.features.tournaments.pairing.results import (
    Results,
    Round,
    RoundKind,
    points_of,
    results_of,
)
from bot.features.tournaments.pairing.tie_breaks import (
    TIE_BREAKS,
    TieBreak,
    direct_encounters,
    round_robin_parts,
    swiss_parts,
)

__all__ = ["TIE_BREAKS", "Round", "RoundKind", "Standing", "TieBreak", "standings"]

_Merit = tuple[float | tuple[float, ...], ...]  # higher is better


@dataclass(frozen=True)
class Standing:
    """`tie_breaks` are in the order of `TIE_BREAKS`, and each is the sum of its rounds' parts."""

    rank: int
    entrant: Entrant
    points: float
    tie_breaks: tuple[float, ...]
    rounds: tuple[Round, ...]


def standings(event: Event) -> list[Standing]:
    """Best first, and no-shows last. Those who tie fully share a rank, and are listed by seed."""
    results = _with_parts(event, results_of(event))
    merits = {each: (not each.no_show, _merit(event, each, results)) for each in event.entrants}
    table: list[Standing] = []
    for place, entrant in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1):
        tied = table and merits[table[-1].entrant] == merits[entrant]
        rounds = results[entrant.number]
        rank = table[-1].rank if tied else place
        table.append(
            Standing(rank, entrant, points_of(rounds), _totals(event, rounds), tuple(rounds))
        )
    return table


def _with_parts(event: Event, results: Results) -> Results:
    if event.format is Format.KNOCKOUT:
        return results
    parts = swiss_parts(results) if event.format is Format.SWISS else round_robin_parts(results)
    order = TIE_BREAKS[event.format]
    return {
        player: [
            replace(each, parts=tuple(parts[player][tie_break][index] for tie_break in order))
            for index, each in enumerate(rounds)
        ]
        for player, rounds in results.items()
    }


def _totals(event: Event, rounds: list[Round]) -> tuple[float, ...]:
    # Every part is a multiple of a quarter, so sums are exact and can be compared.
    count = len(TIE_BREAKS[event.format])
    return tuple(sum((each.parts[index] for each in rounds), 0.0) for index in range(count))


def _merit(event: Event, entrant: Entrant, results: Results) -> _Merit:
    rounds = results[entrant.number]
    if event.format is Format.KNOCKOUT:
        return _progress(event, entrant, rounds)
    totals = zip(TIE_BREAKS[event.format], _totals(event, rounds), strict=True)
    return points_of(rounds), *(
        direct_encounters(entrant.number, results) if tie_break is TieBreak.DIRECT else total
        for tie_break, total in totals
    )


def _progress(event: Event, entrant: Entrant, rounds: list[Round]) -> _Merit:
    """How many rounds they got through, and then whether they are still in."""
    survived = sum(who_goes_through(pairing) == entrant.number for pairing in event.pairings)
    unbeaten = survived == len(rounds) or rounds[-1].kind is RoundKind.PLAYING
    return survived, unbeaten and not entrant.withdrawn
