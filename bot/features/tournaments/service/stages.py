"""Takes a tournament from one stage to the next, inside a transaction."""

from dataclasses import replace

from bot.features.tournaments.pairing.event import (
    Entrant,
    Event,
    Format,
    Pairing,
    Verdict,
    format_for,
    rounds_for,
)
from bot.features.tournaments.pairing.standings import Standing, standings
from bot.features.tournaments.service.timing import a_week_later, opened, with_full_round
from bot.games.catalogue import VARIANTS
from bot.service.ratings.ledger import FIRST_SHOWN
from bot.service.repository import Transaction
from storage.records import Place, Player
from storage.tournament_posts import PostKind
from storage.tournaments import Entry, PairingRecord, Stage, Status, Tournament

MOST_AT_ONCE = 3
"""For one organiser in one channel. A limit on the channel would let a few people fill it."""
MOST_LAPSES = 3
"""Weeks in a row with too few players, after which a weekly tournament stops."""
TROPHIES = 3


async def announce(tx: Transaction, tournament: Tournament) -> Tournament:
    tournament = opened(tournament, tx.now)
    tournament = replace(tournament, id=await tx.storage.tournaments.add(tournament))
    await tx.storage.tournament_posts.add(tournament.id, PostKind.CARD, tx.now)
    return tournament


async def save(tx: Transaction, tournament: Tournament) -> None:
    await tx.storage.tournaments.save(tournament)
    await tx.storage.tournament_posts.outdate(tournament.id, tx.now)


def ready(tournament: Tournament, entries: list[Entry]) -> list[Entry]:
    """Those who would play if it started now."""
    needs_check_in = tournament.stage is Stage.CHECK_IN
    present = (e for e in entries if e.player and e.status is Status.IN)
    return [entry for entry in present if entry.checked_in or not needs_check_in]


async def start(tx: Transaction, tournament: Tournament) -> None:
    """Seed the players. The first round is paired afterwards, like any other."""
    entries = await tx.storage.entries.of(tournament)
    players = ready(tournament, entries)
    for absent in (e for e in entries if e.status is Status.IN and e not in players):
        await tx.storage.entries.remove(absent)
    players = [
        replace(e, rating=await rating_of(tx, tournament, e.player)) for e in players if e.player
    ]
    for number, entry in enumerate(sorted(players, key=lambda each: -each.rating), 1):
        await tx.storage.entries.save(replace(entry, number=number))
    kind = Format(tournament.format or format_for(len(players)))
    begun = replace(
        with_full_round(tournament, tx.now),
        stage=Stage.PLAYING,
        format=kind,
        rounds=rounds_for(kind, len(players)),
        starts_at=tournament.starts_at or tx.now,
        lapses=0,
    )
    await save(tx, begun)


async def has_room(tx: Transaction, organiser_id: int | None, place: Place) -> bool:
    return len(await tx.storage.tournaments.organised_by(organiser_id, place)) < MOST_AT_ONCE


async def rating_of(tx: Transaction, tournament: Tournament, player: Player) -> int:
    server = await tx.storage.places.whole_server(tournament.place)
    standing = await tx.storage.ratings.get(server, VARIANTS[tournament.variant].game, player.id)
    return round(standing.shown if standing else FIRST_SHOWN)


async def lapse(tx: Transaction, tournament: Tournament) -> None:
    lapsed = replace(tournament, stage=Stage.LAPSED, deadline=None, lapses=tournament.lapses + 1)
    await save(tx, lapsed)
    if lapsed.weekly and lapsed.lapses < MOST_LAPSES:
        await tx.storage.tournaments.save(await _repeated(tx, lapsed))
        await tx.storage.tournament_posts.retire(lapsed.id, tx.now)


async def finish(tx: Transaction, tournament: Tournament) -> None:
    finished = replace(tournament, stage=Stage.FINISHED, deadline=None)
    await save(tx, finished)
    await _credit_check_ins(tx, finished)
    await award_trophies(tx, finished)
    await tx.storage.tournament_posts.add(finished.id, PostKind.RESULT, tx.now)
    await tx.storage.tournaments.save(await _repeated(tx, finished))


async def _credit_check_ins(tx: Transaction, tournament: Tournament) -> None:
    """Count those who checked in and are still in as having shown up, unless nobody has moved."""
    entries = await tx.storage.entries.of(tournament)
    waiting = [e for e in entries if e.checked_in and e.status is Status.IN and not e.showed_up]
    if waiting and await tx.storage.tournaments.has_moves(tournament.id):
        for entry in waiting:
            await tx.storage.entries.save(replace(entry, showed_up=True))


async def award_trophies(tx: Transaction, tournament: Tournament) -> None:
    """Bring a finished tournament's trophies, and its messages, into line with its standings."""
    entries = await tx.storage.entries.of(tournament)
    event = event_of(tournament, entries, await tx.storage.pairings.of(tournament.id))
    won = {each.entrant.number: each.rank for each in podium(tournament, standings(event))}
    for entry in entries:
        if entry.trophy != (trophy := won.get(entry.number or 0)):
            await tx.storage.entries.save(replace(entry, trophy=trophy))
            await tx.storage.tournament_posts.outdate(tournament.id, tx.now)


def podium(tournament: Tournament, table: list[Standing]) -> list[Standing]:
    """Those who get a trophy. Outside a knockout, it takes a score as well as a place."""
    placed = (s for s in table if s.place and s.place <= TROPHIES and not s.entrant.voided)
    return [each for each in placed if each.points or tournament.format == Format.KNOCKOUT]


async def _repeated(tx: Transaction, tournament: Tournament) -> Tournament:
    """Announce next week's tournament if this is weekly. Returns this one, no longer weekly.

    It waits until this one is over, so that its card never buries the live one.
    """
    if not tournament.weekly:
        return tournament
    following = a_week_later(tournament, tx.now)
    fresh = replace(following, rounds=0, round=0, board_thread=None)
    await announce(tx, replace(fresh, format=tournament.asked_format))
    return replace(tournament, weekly=False)


def event_of(
    tournament: Tournament, entries: list[Entry], pairings: list[PairingRecord], unnamed: str = "?"
) -> Event:
    """A started tournament as the `Event` that pairing and standings work on."""
    is_over = tournament.deadline is None
    entrants = (
        Entrant(
            entry.number,
            entry.player.name if entry.player else unnamed,
            entry.rating,
            entry.first_round,
            # Being forgotten afterwards must not change the standings.
            withdrawn=entry.status is not Status.IN or not (entry.player or is_over),
            no_show=not entry.showed_up and (is_over or entry.status is Status.NO_SHOW),
            voided=bool(entry.voided_by),
        )
        for entry in entries
        if entry.number
    )
    paired = (
        Pairing(p.round, p.south, p.north, Verdict(p.verdict) if p.verdict else None)
        for p in pairings
    )
    kind, is_finished = Format(tournament.format or ""), tournament.stage is Stage.FINISHED
    return Event(kind, tournament.rounds, tuple(entrants), tuple(paired), is_finished)
