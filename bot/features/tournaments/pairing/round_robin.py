"""Round-robin pairing, by the Berger tables."""

from bot.features.tournaments.pairing.event import Event, Pairing, Verdict
from bot.features.tournaments.pairing.forfeits import scheduled


def pair(event: Event) -> list[Pairing]:
    number = event.rounds_paired + 1
    players = len(event.entrants)
    # An odd field is made even by an extra seat, and whoever meets it has the bye.
    last = players + players % 2
    circle = last - 1
    pivot = (number - 1) * (last // 2) % circle
    pairings = [
        scheduled(event, (pivot + step) % circle + 1, (pivot - step) % circle + 1)
        for step in range(1, last // 2)
    ]
    meets_last = pivot + 1
    if last == players:
        south, north = (meets_last, last) if number % 2 else (last, meets_last)
        pairings.insert(0, scheduled(event, south, north))
    elif meets_last in event.active:
        pairings.append(Pairing(number, meets_last, None, Verdict.BYE))
    return pairings
