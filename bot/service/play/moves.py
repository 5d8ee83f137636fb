"""A person's moves, resigning, and aborting."""

import math
from dataclasses import replace

from bot.games.outcome import Outcome, Reason
from bot.language import N_
from bot.service import marks
from bot.service.clocks import NoticeKind
from bot.service.game import UNFINISHED, Game
from bot.service.people import Visitor
from bot.service.ratings.walkouts import MOST_WALKOUTS, walkouts_left
from bot.service.refusals import RESIGN, Countdown, NoSuchGame, NotYourTurn, Refusal, WrongPhase
from bot.service.repository import GameRepository, Transaction
from storage.records import Phase


class NeedsVote(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("Moves in this game are put to a vote."))


class Moves:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def play(self, game_id: int, revision: int, visitor: Visitor, typed: str) -> Game:
        def moved(game: Game) -> Game:
            check_turn(game, revision, visitor)
            if game.is_together:
                raise NeedsVote
            return game.after(game.position.play(game.position.read(typed)))

        try:
            return await self._games.change(game_id, moved)
        except NotYourTurn:
            if (await self._games.game(game_id)).awaited:
                await self.show_up(game_id, visitor)
            raise

    async def show_up(self, game_id: int, visitor: Visitor) -> Game:
        """Note that the second player is at a tournament's board, in case the first never moves."""
        async with self._games.writing() as tx:
            game = await tx.game(game_id)
            side = game.side_of(visitor)
            game.expect(Phase.PLAYING)
            if side is not game.awaited:
                return game
            for notice in await tx.storage.notices.due_in(game_id, math.inf):
                if (notice.side, notice.kind) == (side, NoticeKind.REMINDER):
                    await tx.storage.notices.remove(notice.id)
            # The revision stays, or a move that their opponent is just making would be refused.
            await tx.storage.boards.redraw(game_id, tx.now)
            return await tx.save(game, Game(replace(game.record, north_here=True)), visible=False)

    async def resign(self, game_id: int, revision: int, visitor: Visitor) -> Game:
        def resigned(game: Game) -> Game:
            side = game.side_of(visitor)
            game.expect(Phase.PLAYING, revision)
            return game.finished(Outcome(side.opponent, Reason.RESIGNED))

        return await self._games.change(game_id, resigned)

    async def abort(self, game_id: int, visitor: Visitor, *, moderator: bool) -> Game:
        async with self._games.writing() as tx:
            game = await tx.game(game_id)
            if await _checked_abort(tx, game, visitor, moderator=moderator):
                await marks.WALKOUT.add(
                    tx.storage, tx.now, marks.identity(visitor.player, visitor.place)
                )
            return await tx.save(game, game.aborted())

    async def check_abort(self, game: Game, visitor: Visitor, *, moderator: bool) -> int | None:
        """Refuse as `abort` would, or else return what `walkouts_left` does."""
        async with self._games.reading(snapshot=False) as tx:
            return await _checked_abort(tx, game, visitor, moderator=moderator)

    async def walkouts_left(self, game: Game, visitor: Visitor) -> int | None:
        """How many walkouts the visitor has left, or None if leaving now would not be one."""
        async with self._games.reading(snapshot=False) as tx:
            return await walkouts_left(tx.storage, game, game.side_held_by(visitor.player), tx.now)


async def _checked_abort(
    tx: Transaction, game: Game, visitor: Visitor, *, moderator: bool
) -> int | None:
    check_may_abort(game, visitor, moderator=moderator)
    left = await walkouts_left(tx.storage, game, game.side_held_by(visitor.player), tx.now)
    if left == 0:
        person = marks.identity(visitor.player, visitor.place)
        made = await marks.WALKOUT.times(tx.storage, tx.now, person)
        raise Refusal(
            "You have left too many games at the start this week. You can abort again {when}.",
            RESIGN,
            number=game.id,
            when=Countdown(made[-MOST_WALKOUTS] + marks.WALKOUT.lasts, tx.now),
        )
    return left


def check_may_abort(game: Game, visitor: Visitor, *, moderator: bool) -> None:
    if all(place.id != visitor.place.id for place in game.places):
        raise NoSuchGame(game.id)
    if game.phase not in UNFINISHED:
        raise WrongPhase(game.phase)
    if not may_abort(game, visitor, moderator=moderator):
        if game.is_binding and game.side_held_by(visitor.player):
            raise Refusal(
                "Its players can't abort this game. You can resign it.", RESIGN, number=game.id
            )
        raise Refusal("Only a moderator who isn't playing can abort that game.")


def may_abort(game: Game, visitor: Visitor, *, moderator: bool) -> bool:
    if game.phase is Phase.PLAYING and game.side_held_by(visitor.player):
        # Moderators can't abort their own rated games, or they would never lose one.
        is_free = game.barely_begun or (moderator and game.unrated is not None)
        return is_free and not game.is_binding
    return moderator


def check_turn(game: Game, revision: int, visitor: Visitor) -> None:
    side = game.side_open_to(visitor)
    # The turn alone would let a doubled press play an extra turn too.
    game.expect(Phase.PLAYING, revision)
    if game.turn is not side:
        raise NotYourTurn
