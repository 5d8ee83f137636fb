"""Takes a tournament from one stage to the next, inside a transaction."""

from dataclasses import replace

from bot.games.catalogue import VARIANTS
from bot.pairing.event import Entrant, Event, Format, Pairing, Verdict, format_for, rounds_for
from bot.pairing.standings import RoundKind, Standing, standings
from bot.service.clocks import with_full_round
from bot.service.ratings.glicko import Rating
from bot.service.repository import Transaction
from bot.service.tournaments.timing import next_week, opened
from storage.records import Player
from storage.tournament_posts import PostKind
from storage.tournaments import Entry, PairingRecord, Stage, Status, Tournament

MOST_AT_ONCE = 3
MOST_LAPSES = 3
"""Weeks in a row with too few players, after which a weekly tournament stops."""
TROPHIES = 3
_ABSENT = {RoundKind.NOT_PLAYED, RoundKind.WITHDRAWN}


async def announce(tx: Transaction, tournament: Tournament) -> Tournament:
    tournament = opened(tournament, tx.now)
    tournament = replace(tournament, id=await tx.store.tournaments.add(tournament))
    await tx.store.tournament_posts.add(tournament.id, PostKind.CARD, tx.now)
    return tournament


async def save(tx: Transaction, tournament: Tournament) -> None:
    await tx.store.tournaments.save(tournament)
    await tx.store.tournament_posts.outdate(tournament.id, tx.now)


def ready(tournament: Tournament, entries: list[Entry]) -> list[Entry]:
    """Those who would play if it started now."""
    needs_check_in = tournament.stage is Stage.CHECK_IN
    present = (e for e in entries if e.player and e.status is Status.IN)
    return [entry for entry in present if entry.checked_in or not needs_check_in]


async def start(tx: Transaction, tournament: Tournament) -> None:
    """Seed the players. The first round is paired afterwards, like any other."""
    entries = await tx.store.entries.of(tournament)
    players = ready(tournament, entries)
    for absent in (e for e in entries if e.status is Status.IN and e not in players):
        await tx.store.entries.remove(absent)
    players = [
        replace(e, rating=await rating_of(tx, tournament, e.player)) for e in players if e.player
    ]
    for number, entry in enumerate(sorted(players, key=lambda each: -each.rating), 1):
        await tx.store.entries.save(replace(entry, number=number))
    kind = Format(tournament.format or format_for(len(players)))
    begun = replace(
        with_full_round(tournament, tx.now),
        stage=Stage.PLAYING,
        format=kind,
        rounds=rounds_for(kind, len(players)),
        starts_at=tournament.starts_at or tx.now,
        lapses=0,
    )
    await save(tx, await _repeated(tx, begun))


async def rating_of(tx: Transaction, tournament: Tournament, player: Player) -> int:
    server = await tx.store.places.whole_server(tournament.place)
    standing = await tx.store.ratings.get(server, VARIANTS[tournament.variant].game, player.id)
    return round(standing.rating if standing else Rating().value)


async def lapse(tx: Transaction, tournament: Tournament) -> None:
    lapsed = replace(tournament, stage=Stage.LAPSED, deadline=None, lapses=tournament.lapses + 1)
    await save(tx, lapsed)
    if lapsed.weekly and lapsed.lapses < MOST_LAPSES:
        await tx.store.tournaments.save(await _repeated(tx, lapsed))
        await tx.store.tournament_posts.retire(lapsed.id, tx.now)


async def finish(tx: Transaction, tournament: Tournament) -> None:
    finished = replace(tournament, stage=Stage.FINISHED, deadline=None)
    await save(tx, finished)
    await award_trophies(tx, finished)
    await tx.store.tournament_posts.add(finished.id, PostKind.RESULT, tx.now)
    await tx.store.tournaments.save(await _repeated(tx, finished))


async def award_trophies(tx: Transaction, tournament: Tournament) -> None:
    entries = await tx.store.entries.of(tournament)
    event = event_of(tournament, entries, await tx.store.pairings.of(tournament.id))
    won = {each.entrant.number: each.rank for each in podium(tournament, standings(event))}
    for entry in entries:
        if entry.trophy != (trophy := won.get(entry.number or 0)):
            await tx.store.entries.save(replace(entry, trophy=trophy))


def podium(tournament: Tournament, table: list[Standing]) -> list[Standing]:
    """A place takes a point, or in a knockout, a last pairing that had a result."""
    placed = [each for each in table if each.rank <= TROPHIES and not each.entrant.no_show]
    if tournament.format != Format.KNOCKOUT:
        return [each for each in placed if each.points]
    return [each for each in placed if each.rounds and each.rounds[-1].kind not in _ABSENT]


async def _repeated(tx: Transaction, tournament: Tournament) -> Tournament:
    """Announce next week's. If the channel has no room for it, that waits until this one ends."""
    if (
        not tournament.weekly
        or len(await tx.store.tournaments.live_in(tournament.place)) >= MOST_AT_ONCE
    ):
        return tournament
    starts_at = next_week(tournament.starts_at or tx.now, tournament.time_zone, tx.now)
    fresh = replace(tournament, starts_at=starts_at, rounds=0, round=0, board_thread=None)
    await announce(tx, replace(fresh, format=tournament.asked_format))
    return replace(tournament, weekly=False)


def event_of(
    tournament: Tournament, entries: list[Entry], pairings: list[PairingRecord], unnamed: str = "?"
) -> Event:
    """For one that has started."""
    entrants = (
        Entrant(
            entry.number,
            entry.player.name if entry.player else unnamed,
            entry.rating,
            entry.first_round,
            withdrawn=entry.status is not Status.IN or entry.player is None,
            no_show=entry.status is Status.NO_SHOW,
        )
        for entry in entries
        if entry.number
    )
    paired = (
        Pairing(p.round, p.south, p.north, Verdict(p.verdict) if p.verdict else None)
        for p in pairings
    )
    return Event(Format(tournament.format or ""), tournament.rounds, tuple(entrants), tuple(paired))
