"""Reads a tournament whole, for its card, its standings and its exports."""

import asyncio
from dataclasses import dataclass
from functools import cached_property

from bot.features.tournaments.pairing.event import Event
from bot.features.tournaments.pairing.standings import Standing, standings
from bot.features.tournaments.service.entering import TOURNAMENTS, tournament_here
from bot.features.tournaments.service.stages import event_of
from bot.service.people import Visitor
from bot.service.refusals import Refusal
from bot.service.repository import Transaction
from bot.service.service import Service
from storage.records import Board, Player
from storage.tournaments import Entry, PairingRecord, Stage, Tournament

LISTED_A_PAGE = 5


@dataclass(frozen=True)
class Report:
    tournament: Tournament
    organiser: Player | None
    entries: list[Entry]
    pairings: list[PairingRecord]
    table: list[Standing]
    """Empty until it has started."""

    @cached_property
    def numbered(self) -> dict[int, Entry]:
        return {entry.number: entry for entry in self.entries if entry.number}

    def entry_of(self, player: Player) -> Entry | None:
        return next((e for e in self.entries if e.player and e.player.id == player.id), None)

    def current_pairing(self, entry: Entry) -> PairingRecord | None:
        this_round = (each for each in self.pairings if each.round == self.tournament.round)
        return next(
            (p for p in this_round if entry.number and entry.number in {p.south, p.north}), None
        )

    def event(self, unnamed: str) -> Event:
        return event_of(self.tournament, self.entries, self.pairings, unnamed)


class Reports:
    def __init__(self, service: Service) -> None:
        self._games = service.games

    async def here(self, visitor: Visitor, tournament_id: int | None) -> Report:
        """Report on a tournament here: by default the first listed that has begun, or the next."""
        async with self._games.reading() as tx:
            if tournament_id is not None:
                return await report_on(tx, await tournament_here(tx, tournament_id, visitor))
            latest = await tx.storage.tournaments.latest_in(visitor.place, 0, LISTED_A_PAGE)
            if not latest:
                raise Refusal("This channel has had no tournament yet.", TOURNAMENTS)
            return await report_on(tx, next((each for each in latest if each.round), latest[0]))

    async def listing(
        self, visitor: Visitor, page: int
    ) -> tuple[list[tuple[Tournament, int]], bool]:
        """A page of the channel's tournaments with their player counts, and whether more follow."""
        async with self._games.reading() as tx:
            skip = (page - 1) * LISTED_A_PAGE
            found = await tx.storage.tournaments.latest_in(visitor.place, skip, LISTED_A_PAGE + 1)
            listed = [(t, await tx.storage.entries.count(t.id)) for t in found[:LISTED_A_PAGE]]
            return listed, len(found) > LISTED_A_PAGE

    async def board_of(self, report: Report, pairing: PairingRecord | None) -> Board | None:
        if pairing is None or pairing.game_id is None:
            return None
        async with self._games.reading() as tx:
            return await tx.board(await tx.game(pairing.game_id), report.tournament.place)

    async def trophies(self, asker: Visitor, player: Player) -> list[tuple[Tournament, int]]:
        async with self._games.reading() as tx:
            return await tx.storage.tournaments.trophies(asker.place, player.id)


async def report_on(tx: Transaction, tournament: Tournament) -> Report:
    entries = await tx.storage.entries.of(tournament)
    pairings = await tx.storage.pairings.of(tournament.id)
    table = []
    if tournament.round or tournament.stage in {Stage.PLAYING, Stage.FINISHED}:
        table = await asyncio.to_thread(standings, event_of(tournament, entries, pairings))
    organiser = await tx.storage.players.get(tournament.place, tournament.organiser_id or 0)
    return Report(tournament, organiser, entries, pairings, table)
