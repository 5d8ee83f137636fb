"""Forfeits the scheduled pairings of players who have withdrawn."""

from bot.features.tournaments.pairing.event import Event, Pairing, Verdict


def scheduled(event: Event, south: int, north: int) -> Pairing:
    """The two players' pairing in the next round, already forfeited if either has withdrawn."""
    active = event.active
    verdict = {
        (True, True): None,
        (True, False): Verdict.SOUTH_BY_FORFEIT,
        (False, True): Verdict.NORTH_BY_FORFEIT,
        (False, False): Verdict.NOT_PLAYED,
    }[south in active, north in active]
    return Pairing(event.rounds_paired + 1, south, north, verdict)
