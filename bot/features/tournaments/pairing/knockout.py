"""Knockout pairing: a fixed bracket, in which the top seeds meet as late as they can."""

from bot.features.tournaments.pairing.event import Event, Format, Pairing, Verdict, rounds_for
from bot.features.tournaments.pairing.forfeits import scheduled

_PLAYED = (Verdict.SOUTH_WON, Verdict.DRAWN, Verdict.NORTH_WON)


def pair(event: Event) -> list[Pairing]:
    """The next round's pairings, from the top of the bracket down. An empty branch has none."""
    branches = _branches(event)
    left = {player for branch in branches for player in branch}
    active = event.active
    if len(left) < 2 or left.isdisjoint(active):
        return []
    pairings = []
    for branch in branches:
        if len(branch) == 2:
            south, north = sorted(branch, key=lambda player: _claim_to_south(event, player))
            pairings.append(scheduled(event, south, north))
        elif branch and branch[0] in active:
            pairings.append(Pairing(event.rounds_paired + 1, branch[0], None, Verdict.BYE))
    return pairings


def who_goes_through(pairing: Pairing) -> int | None:
    match pairing.verdict:
        case Verdict.SOUTH_WON | Verdict.SOUTH_BY_FORFEIT | Verdict.BYE:
            return pairing.south
        case Verdict.NORTH_WON | Verdict.NORTH_BY_FORFEIT:
            return pairing.north
        case Verdict.DRAWN if pairing.north is not None:
            return min(pairing.south, pairing.north)
        case _:
            return None


def tree(event: Event) -> list[list[int | None]]:
    """The bracket's places from top to bottom: the first round's, and then each round's winners.

    A place is None while it is undecided, and if nobody reached it.
    """
    players = len(event.entrants)
    rounds = [[seed if seed <= players else None for seed in _bracket(players)]]
    while len(last := rounds[-1]) > 1:
        through = {who_goes_through(each) for each in event.pairings if each.round == len(rounds)}
        pairs = zip(last[::2], last[1::2], strict=True)
        rounds.append([next((n for n in pair if n and n in through), None) for pair in pairs])
    return rounds


def _branches(event: Event) -> list[list[int]]:
    """For each table of the next round, the two, one or no players who have reached it."""
    paired = event.rounds_paired
    left: set[int | None] = {entrant.number for entrant in event.entrants}
    if paired:
        left = {who_goes_through(each) for each in event.pairings if each.round == paired}
    seeds = _bracket(len(event.entrants))
    width = 2 ** (paired + 1)
    return [
        [seed for seed in seeds[start : start + width] if seed in left]
        for start in range(0, len(seeds), width)
    ]


def _bracket(players: int) -> list[int]:
    """Seeds from top to bottom, such as 1 4 2 3. Those beyond the field stand for byes."""
    seeds = [1]
    for _ in range(rounds_for(Format.KNOCKOUT, players)):
        total = 2 * len(seeds) + 1
        seeds = [each for seed in seeds for each in (seed, total - seed)]
    return seeds


def _claim_to_south(event: Event, player: int) -> tuple[int, int, int]:
    """A sort key for who gets South: had it less, then had North last, then is seeded higher."""
    sides = [
        1 if pairing.south == player else -1
        for pairing in event.pairings
        if pairing.verdict in _PLAYED and player in (pairing.south, pairing.north)
    ]
    return sum(sides), sides[-1] if sides else 0, player
