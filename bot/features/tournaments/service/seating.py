"""Gives each pairing its game, one at a time."""

from dataclasses import replace

from bot.features.tournaments.service.verdicts import sides_of
from bot.games.catalogue import VARIANTS
from bot.games.sides import Side
from bot.retry import Cooldowns
from bot.service.clocks import NoticeKind
from bot.service.game import Game, Unrated
from bot.service.play.terms import deal
from bot.service.repository import Transaction
from bot.service.service import Service
from storage.records import GameRecord, Phase, Seat
from storage.tournaments import PairingRecord, Tournament


class Seating:
    def __init__(self, service: Service) -> None:
        self._games = service.games
        self._dice = service.dice
        self.resting = Cooldowns(service.clock)
        """The channels that have just had a board, and must wait for their next."""

    async def waiting(self, platform: str) -> list[Tournament]:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.tournaments.seating(platform)

    async def note_thread(self, tournament_id: int, thread: str) -> None:
        async with self._games.writing() as tx:
            if tournament := await tx.storage.tournaments.get(tournament_id):
                await tx.storage.tournaments.save(replace(tournament, board_thread=thread))

    async def seat_next(self, tournament_id: int) -> Game | None:
        async with self._games.writing() as tx:
            tournament = await tx.storage.tournaments.get(tournament_id)
            pairing = await tx.storage.pairings.next_to_seat(tournament_id)
            if tournament is None or pairing is None:
                return None
            game = await tx.insert(await self._record(tx, tournament, pairing))
            await tx.storage.pairings.save(replace(pairing, game_id=game.id))
            wishes = {side: game.player(side).preferences for side in Side}
            called = (
                side for side in Side if wishes[side].notices and not wishes[side].direct_notices
            )
            await tx.storage.boards.add(
                game.id,
                game.revision,
                tournament.place.id,
                tournament.board_thread or tournament.thread,
                tx.now,
                mentions=[(side, NoticeKind.READY) for side in called],
            )
            return game

    async def _record(
        self, tx: Transaction, tournament: Tournament, pairing: PairingRecord
    ) -> GameRecord:
        variant = VARIANTS[tournament.variant]
        seats = [
            Seat(side, tournament.place, (await tx.storage.entries.numbered(tournament, n)).player)
            for side, n in sides_of(pairing).items()
        ]
        is_match = not (tournament.single or pairing.decider)
        is_rated = not tournament.casual and variant.can_be_rated(in_match=is_match)
        return GameRecord(
            variant=variant.id,
            phase=Phase.PLAYING,
            seats=tuple(seats),
            host=Side.SOUTH,
            sides_drawn=False,
            created_at=tx.now,
            unrated=None if is_rated else Unrated.CASUAL,
            clock=tournament.clock,
            board_language=tournament.board_language,
            start=deal(variant, self._dice, fair=tournament.fair_starts),
            leg=int(is_match),
            tournament_id=tournament.id,
            round=pairing.round,
            decider=pairing.decider,
            unseen=True,
        )
