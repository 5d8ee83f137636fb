"""Keeps a tournament in step with its games."""

from dataclasses import replace

from bot.features.tournaments.service.audit import tournament_faults
from bot.features.tournaments.service.timing import with_full_round
from bot.features.tournaments.service.verdicts import outdate_card, settle
from bot.features.tournaments.service.withdrawal import cancel
from bot.service.game import Game
from bot.service.repository import GameRepository, Listener, Transaction
from storage.records import Board
from storage.tournaments import Tournament


class TournamentListener(Listener):
    async def saved(self, tx: Transaction, before: Game, after: Game) -> None:
        if not after.tournament_id:
            return
        if before.phase is not after.phase:
            await settle(tx.storage, after, tx.now)
        is_seen = before.is_unseen and not after.is_unseen and after.turn is not None
        if not (is_seen or (after.is_called_off and not before.is_called_off)):
            return
        tournament = await tx.storage.tournaments.get(after.tournament_id)
        if tournament and tournament.deadline:
            # A game is called off only if its channel has refused its board for about a day.
            await (_extend_round if is_seen else cancel)(tx, tournament)

    async def moves_board(self, tx: Transaction, game: Game, board: Board) -> bool:
        """Move the boards beside the card if their thread can't take them. True if moved."""
        tournament = await tx.storage.tournaments.get(game.tournament_id or 0)
        if tournament is None or board.thread == tournament.thread or board.retired:
            return False
        await tx.storage.tournaments.save(replace(tournament, board_thread=tournament.thread))
        await tx.storage.boards.add(
            game.id,
            game.revision,
            board.place.id,
            tournament.thread,
            tx.now,
            mentions=board.mentions,
        )
        return True

    async def faults(self, repository: GameRepository) -> list[str]:
        return await tournament_faults(repository)


async def _extend_round(tx: Transaction, tournament: Tournament) -> None:
    """Count the round's time from the board that has just appeared, so that nobody has less."""
    await tx.storage.tournaments.save(longer := with_full_round(tournament, tx.now))
    is_last = not await tx.storage.pairings.next_to_seat(tournament.id)
    if is_last and longer.deadline != tournament.deadline:
        await outdate_card(tx.storage, tournament.id, tx.now)
