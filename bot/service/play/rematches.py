"""Playing again with the sides swapped, once both players agree."""

from dataclasses import replace

from bot.games.catalogue import current
from bot.games.sides import Side
from bot.service.community.blocks import check_may_ask
from bot.service.game import Game, Unrated
from bot.service.people import Visitor
from bot.service.play.open_tables import check_link
from bot.service.refusals import PlayerGone, RematchPending, RematchStarted
from bot.service.repository import GameRepository
from storage.records import GameRecord, Phase, Seat


class Rematches:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def ask(self, game_id: int, visitor: Visitor) -> tuple[Game, ...]:
        """The old game, and the new one if both sides have now agreed. The computer always does.

        No revision is checked, so that two people who press at the same moment both count.
        """
        async with self._games.writing() as tx:
            game = await tx.game(game_id)
            side = game.side_of(visitor)
            game.expect(Phase.FINISHED)
            if game.record.rematch_id is not None:
                raise RematchStarted(game.record.rematch_id)
            if game.computer is None and game.seat(side.opponent).player is None:
                raise PlayerGone
            check_link(visitor.place, game.seat(side.opponent).place)
            if game.record.rematch_by == side:
                raise RematchPending
            if game.record.rematch_by is None and game.computer is None:
                await check_may_ask(tx, visitor.player, game.player(side.opponent))
                return (await tx.save(game, Game(replace(game.record, rematch_by=side))),)

            boards = await tx.store.boards.of_game(game.id)
            threads = {board.place.id: board.thread for board in boards if not board.retired}
            shown_in = [(place, threads.get(place.id, "")) for place in game.places]
            rematch = await tx.add(_swapped(game, tx.now), shown_in)
            game = await tx.save(game, Game(replace(game.record, rematch_id=rematch.id)))
            return game, rematch


def _swapped(game: Game, now: float) -> GameRecord:
    seats = (Seat(Side(s.side).opponent, s.place, s.player, s.level) for s in game.record.seats)
    return GameRecord(
        variant=current(game.variant).id,
        phase=Phase.PLAYING,
        seats=tuple(seats),
        host=game.host.opponent,
        sides_drawn=False,
        created_at=now,
        unrated=game.unrated if game.unrated in {Unrated.CASUAL, Unrated.COMPUTER} else None,
        clock=game.record.clock,
        reply_only=game.reply_only,
        board_language=game.board_language,
    )
