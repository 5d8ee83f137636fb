"""What follows when a tournament game's board is posted, or can't be."""

from dataclasses import replace

from bot.service.clocks import with_full_round
from bot.service.game import Game
from bot.service.repository import Transaction
from bot.service.verdicts import outdate_card
from bot.service.withdrawal import cancel
from storage.records import Board


async def start_clock(tx: Transaction, game: Game) -> None:
    """The round's time also runs from its last board, so that nobody has less of it."""
    await tx.save(game, Game(replace(game.record, unseen=False)), visible=False)
    tournament = await tx.store.tournaments.get(game.tournament_id or 0)
    if tournament and tournament.deadline:
        await tx.store.tournaments.save(longer := with_full_round(tournament, tx.now))
        is_last = not await tx.store.pairings.next_to_seat(tournament.id)
        if is_last and longer.deadline != tournament.deadline:
            await outdate_card(tx.store, tournament.id, tx.now)


async def leave_thread(tx: Transaction, game: Game, board: Board) -> bool:
    """If the thread that was opened for the boards can't take them, they go beside the card."""
    tournament = await tx.store.tournaments.get(game.tournament_id or 0)
    if tournament is None or board.thread == tournament.thread or board.retired:
        return False
    await tx.store.tournaments.save(replace(tournament, board_thread=tournament.thread))
    await tx.store.boards.add(
        game.id, game.revision, board.place.id, tournament.thread, tx.now, mentions=board.mentions
    )
    return True


async def abandon_tournament(tx: Transaction, game: Game) -> None:
    """Its channel has refused a board for about a day."""
    tournament = await tx.store.tournaments.get(game.tournament_id or 0)
    if tournament and tournament.deadline:
        await cancel(tx, tournament)
