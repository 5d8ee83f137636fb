"""Settles, without a game, a place in a fixed schedule that holds someone who has withdrawn."""

from bot.features.tournaments.pairing.event import Event, Pairing, Verdict


def scheduled(event: Event, south: int, north: int) -> Pairing:
    """Their pairing in the next round, which has a verdict already unless both are active."""
    active = event.active
    verdict = {
        (True, True): None,
        (True, False): Verdict.SOUTH_BY_FORFEIT,
        (False, True): Verdict.NORTH_BY_FORFEIT,
        (False, False): Verdict.NOT_PLAYED,
    }[south in active, north in active]
    return Pairing(event.rounds_paired + 1, south, north, verdict)
