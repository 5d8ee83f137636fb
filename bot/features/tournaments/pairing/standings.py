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
_NO_RESULT = {RoundKind.NOT_PLAYED, RoundKind.WITHDRAWN}


@dataclass(frozen=True)
class Standing:
    """One player's row. `tie_breaks` follow `TIE_BREAKS`, each the sum of its rounds' parts."""

    rank: int
    entrant: Entrant
    points: float
    tie_breaks: tuple[float, ...]
    rounds: tuple[Round, ...]
    place: int | None
    """Their rank, if they have earned it. Tables, announcements and trophies all go by this."""


def standings(event: Event) -> list[Standing]:
    """The players, best first and no-shows last. Full ties share a rank, and go by seed."""
    results = _with_parts(event, results_of(event))
    earned = {each: _merit(event, each, results) for each in event.entrants}
    # A no-show who tops a knockout stays there, or someone who lost would inherit the title.
    is_bracket = event.is_finished and event.format is Format.KNOCKOUT
    top = max(earned.values(), default=None) if is_bracket else None
    merits = {each: (not each.no_show or merit == top, merit) for each, merit in earned.items()}
    table: list[Standing] = []
    for row, entrant in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1):
        tied = table and merits[table[-1].entrant] == merits[entrant]
        rounds = results[entrant.number]
        rank = table[-1].rank if tied else row
        place = rank if _has_a_place(event, entrant, rounds, rank) else None
        table.append(
            Standing(rank, entrant, points_of(rounds), _totals(event, rounds), tuple(rounds), place)
        )
    return table


def _has_a_place(event: Event, entrant: Entrant, rounds: list[Round], rank: int) -> bool:
    """Whether their rank is their own doing, and not just the others' absence."""
    if entrant.no_show or not event.is_finished:
        return not entrant.no_show
    if event.format is Format.KNOCKOUT:
        return bool(rounds) and rounds[-1].kind not in _NO_RESULT
    return rank > 1 or points_of(rounds) > 0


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
