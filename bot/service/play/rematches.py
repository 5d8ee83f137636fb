"""Playing again with the sides swapped, once both players agree."""

import random
from dataclasses import replace

from bot.games.catalogue import current
from bot.service.game import Game, Practice
from bot.service.matches import swapped
from bot.service.people import Visitor
from bot.service.play.blocks import check_may_ask
from bot.service.play.computer import add_solo_game
from bot.service.play.open_tables import check_link
from bot.service.play.terms import deal, needs_fair_start
from bot.service.refusals import Refusal, StaleControl, Step, player_gone
from bot.service.repository import GameRepository
from storage.records import GameRecord, Phase


class Rematches:
    def __init__(self, repository: GameRepository, dice: random.Random) -> None:
        self._games = repository
        self._dice = dice

    async def ask(
        self, game_id: int, visitor: Visitor, *, on_its_board: bool = False
    ) -> tuple[Game, ...]:
        """Ask for a rematch. Returns the old game, and the new one once both sides agree."""
        async with self._games.writing() as tx:
            game = await tx.game(game_id)
            side = game.side_of(visitor)
            # No revision is checked, so that two people who press at the same moment both count.
            game.expect(Phase.FINISHED)
            if game.next_leg_id:
                raise StaleControl
            await tx.check_not_banned(visitor.player, visitor.place)
            if game.record.rematch_id is not None:
                raise Refusal(
                    "The rematch has already started, as game #{number}.",
                    Step("Show #{number}", "board #{number}"),
                    number=game.record.rematch_id,
                )
            if game.computer is None and game.seat(side.opponent).player is None:
                raise player_gone()
            check_link(visitor.place, game.seat(side.opponent).place)
            if game.record.rematch_by == side:
                raise Refusal("You have asked for a rematch. Now your opponent must agree.")
            if game.record.rematch_by is None and game.computer is None:
                await check_may_ask(
                    tx, visitor, game.seat(side.opponent).place, game.player(side.opponent)
                )
                return (await tx.save(game, Game(replace(game.record, rematch_by=side))),)

            if game.computer:
                pressed = game.id if on_its_board else None
                rematch = await add_solo_game(tx, self._again(game, tx.now), visitor, pressed)
            else:
                boards = await tx.storage.boards.of_game(game.id)
                threads = {board.place.id: board.thread for board in boards if not board.retired}
                shown_in = [(place, threads.get(place.id, "")) for place in game.places]
                rematch = await tx.add(self._again(game, tx.now), shown_in)
            game = await tx.save(game, Game(replace(game.record, rematch_id=rematch.id)))
            return game, rematch

    def _again(self, game: Game, now: float) -> GameRecord:
        is_fair = game.is_fair or (game.record.start is None and needs_fair_start(game.variant))
        is_chosen = game.practice is Practice.POSITION
        start = game.record.start if is_chosen else deal(game.variant, self._dice, fair=is_fair)
        variant = current(game.variant).id
        return replace(swapped(game, now), variant=variant, start=start, leg=min(game.leg, 1))
