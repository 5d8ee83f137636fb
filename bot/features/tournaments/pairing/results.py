"""An event from each player's side: what every round was for them, and what it scored."""

from dataclasses import dataclass
from enum import StrEnum

from bot.features.tournaments.pairing.event import Entrant, Event, Format, Pairing, Verdict
from bot.features.tournaments.pairing.knockout import who_goes_through


class RoundKind(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"
    PLAYING = "playing"
    WON_BY_FORFEIT = "won-by-forfeit"
    LOST_BY_FORFEIT = "lost-by-forfeit"
    NOT_PLAYED = "not-played"
    BYE = "bye"
    NOT_YET_ENTERED = "not-yet-entered"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True)
class Round:
    """One player's round. `parts` is what it adds to each of the format's tie-breaks."""

    number: int
    kind: RoundKind
    opponent: int | None
    points: float
    parts: tuple[float, ...] = ()


Results = dict[int, list[Round]]  # by entrant number

_SOUTH_AND_NORTH: dict[Verdict | None, tuple[RoundKind, RoundKind]] = {
    None: (RoundKind.PLAYING, RoundKind.PLAYING),
    Verdict.SOUTH_WON: (RoundKind.WON, RoundKind.LOST),
    Verdict.DRAWN: (RoundKind.DRAWN, RoundKind.DRAWN),
    Verdict.NORTH_WON: (RoundKind.LOST, RoundKind.WON),
    Verdict.SOUTH_BY_FORFEIT: (RoundKind.WON_BY_FORFEIT, RoundKind.LOST_BY_FORFEIT),
    Verdict.NORTH_BY_FORFEIT: (RoundKind.LOST_BY_FORFEIT, RoundKind.WON_BY_FORFEIT),
    Verdict.NOT_PLAYED: (RoundKind.NOT_PLAYED, RoundKind.NOT_PLAYED),
    Verdict.BYE: (RoundKind.BYE, RoundKind.BYE),
}
_POINTS = {RoundKind.WON: 1.0, RoundKind.WON_BY_FORFEIT: 1.0, RoundKind.DRAWN: 0.5}


def results_of(event: Event) -> Results:
    """Each player's rounds so far, without `parts`. In a knockout they stop at elimination."""
    pairings = {
        (pairing.round, player): pairing
        for pairing in event.pairings
        for player in (pairing.south, pairing.north)
    }
    results: Results = {entrant.number: [] for entrant in event.entrants}
    for entrant in event.entrants:
        for number in range(1, event.rounds_paired + 1):
            pairing = pairings.get((number, entrant.number))
            results[entrant.number].append(
                _paired(event, entrant, pairing) if pairing else _unpaired(entrant, number)
            )
            through = pairing is not None and who_goes_through(pairing) == entrant.number
            if event.format is Format.KNOCKOUT and not through:
                break
    return results


def points_of(rounds: list[Round]) -> float:
    return sum((each.points for each in rounds), 0.0)


def _paired(event: Event, entrant: Entrant, pairing: Pairing) -> Round:
    for_south, for_north = _SOUTH_AND_NORTH[pairing.verdict]
    is_south = pairing.south == entrant.number
    kind, opponent = (for_south, pairing.north) if is_south else (for_north, pairing.south)
    # Everyone in an odd round robin sits out once, so there is nothing to make up for.
    scoring_bye = kind is RoundKind.BYE and event.format is not Format.ROUND_ROBIN
    return Round(pairing.round, kind, opponent, 1.0 if scoring_bye else _POINTS.get(kind, 0.0))


def _unpaired(entrant: Entrant, number: int) -> Round:
    kind = RoundKind.NOT_YET_ENTERED if number < entrant.first_round else RoundKind.WITHDRAWN
    return Round(number, kind, None, 0.0)
