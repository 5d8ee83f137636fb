"""Builds events, and plays them out with forfeits, withdrawals and late entries."""

from dataclasses import replace

from bot.features.tournaments.pairing.event import Entrant, Event, Format, Verdict, rounds_for
from bot.features.tournaments.pairing.rounds import next_round

VERDICTS = [
    *[Verdict.SOUTH_WON, Verdict.NORTH_WON] * 5,
    *[Verdict.DRAWN] * 4,
    Verdict.SOUTH_BY_FORFEIT,
    Verdict.NORTH_BY_FORFEIT,
    Verdict.NOT_PLAYED,
]


def new_event(system, players, rounds=None):
    entrants = tuple(Entrant(n, f"Seed {n}", 2000 - n) for n in range(1, players + 1))
    return Event(system, rounds or rounds_for(system, players), entrants, ())


def with_entrant(event, number, **changes):
    entrants = (replace(e, **changes) if e.number == number else e for e in event.entrants)
    return replace(event, entrants=tuple(entrants))


def with_late_entrant(event):
    number = len(event.entrants) + 1
    late = Entrant(number, f"Late {number}", 1500, first_round=event.rounds_paired + 1)
    return replace(event, entrants=(*event.entrants, late))


def higher_seed_wins(pairing):
    return Verdict.SOUTH_WON if pairing.south < pairing.north else Verdict.NORTH_WON


def after_round(event, decide=higher_seed_wins):
    played = (p if p.verdict else replace(p, verdict=decide(p)) for p in next_round(event))
    return replace(event, pairings=(*event.pairings, *played))


def played_out(event, decide=higher_seed_wins):
    for _ in range(event.rounds):
        event = after_round(event, decide)
    return event


def eventful_rounds(event, random):
    """Yields the event after each round, as it was before anyone else came or went."""
    while True:
        for _ in range(1 + len(event.entrants) // 16):
            if random.random() < 0.25:
                event = with_entrant(event, random.randint(1, len(event.entrants)), withdrawn=True)
            if event.format is Format.SWISS and event.pairings and random.random() < 0.3:
                event = with_late_entrant(event)
        after = after_round(event, lambda _: random.choice(VERDICTS))
        if after == event:
            return
        yield after
        event = after
