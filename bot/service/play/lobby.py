"""Finds the games that a person has going."""

from contextlib import suppress
from dataclasses import dataclass

from bot.language import N_
from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.play.open_tables import is_in_sight
from bot.service.refusals import MY_GAMES, NEW_GAME, DamagedGame, Refusal
from bot.service.repository import GameRepository
from storage.records import Board, Phase, Place

MOST_IN_CHANNEL = 16
MOST_TABLES = 5


@dataclass(frozen=True, slots=True)
class OpenGame:
    game: Game
    place: Place
    """Where the person sits."""
    board: Board | None


class NoGameHere(Refusal):
    def __init__(self, *, elsewhere: bool) -> None:
        if elsewhere:
            sentence = N_("Your games are in other channels.")
            super().__init__(sentence, MY_GAMES, NEW_GAME)
        else:
            super().__init__(N_("You have no game in play."), NEW_GAME)


class Lobby:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def open_games(self, visitor: Visitor) -> list[OpenGame]:
        """The visitor's live games and unanswered challenges, wherever they are."""
        found = []
        async with self._games.reading() as tx:
            for game in await tx.sound_games(await tx.storage.games.open_for(visitor.player.id)):
                side = game.side_held_by(visitor.player)
                assert side is not None
                place = game.seat(side).place
                found.append(OpenGame(game, place, await tx.board(game, place)))
        return found

    async def has_played(self, visitor: Visitor) -> bool:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.games.has_played(visitor.player.id)

    async def open_to(self, visitor: Visitor, number: int | None, *phases: Phase) -> list[Game]:
        """As `meant_by`, with the game that the channel is playing together."""
        shared = await self._played_together(visitor)
        if shared is None or number not in {None, shared.id}:
            return await self.meant_by(visitor, number, *phases)
        own: list[Game] = []
        with suppress(NoGameHere):
            own = [] if number else await self.meant_by(visitor, None, *phases)
        return [*(game for game in own if game.id != shared.id), shared]

    async def _played_together(self, visitor: Visitor) -> Game | None:
        """The channel's shared game. A thread may be private, so one in another is left out."""
        async with self._games.reading(snapshot=False) as tx:
            found = await tx.storage.games.played_together_in(visitor.place.id)
            for game in await tx.sound_games(filter(None, [found])):
                board = await tx.board(game, visitor.place)
                if board is None or board.thread in {"", visitor.thread}:
                    return game
        return None

    async def meant_by(self, visitor: Visitor, number: int | None, *phases: Phase) -> list[Game]:
        """The games that a command typed here could be about. There is at least one."""
        if number is not None:
            game = await self._games.game(number)
            game.side_of(visitor)
            return [game]
        games = [each for each in await self.open_games(visitor) if each.game.phase in phases]
        here = [each for each in games if each.place.id == visitor.place.id]
        if damaged := await self.damaged(visitor, only_here=True):
            raise DamagedGame(damaged[0], here[0].game.id if here else None)
        if not here:
            raise NoGameHere(elsewhere=bool(games))
        if visitor.thread:
            here = [e for e in here if e.board and e.board.thread == visitor.thread] or here
        return [each.game for each in here]

    async def damaged(self, visitor: Visitor, *, only_here: bool = False) -> list[int]:
        """The ids of the visitor's damaged games, which `open_games` leaves out."""
        async with self._games.reading(snapshot=False) as tx:
            audit, player, found = tx.storage.audit, visitor.player.id, []
            for game_id in sorted({*self._games.damaged, *await audit.live_games_set_aside()}):
                is_here = not only_here or await audit.is_played_in(game_id, visitor.place.id)
                if is_here and await audit.is_seated(game_id, player):
                    found.append(game_id)
        return found

    async def in_channel(self, place: Place) -> list[Game]:
        """Everyone's newest open games here. There is at least one."""
        async with self._games.reading() as tx:
            found = await tx.sound_games(await tx.storage.games.open_in(place.id, MOST_IN_CHANNEL))
            if not found:
                raise Refusal("No game is being played in this channel.")
            return found

    async def tables(self, visitor: Visitor) -> list[Game]:
        """The newest open tables that the visitor can see from where they are."""
        async with self._games.reading() as tx:
            found = await tx.sound_games(
                await tx.storage.games.tables_in(visitor.place.id, MOST_TABLES)
            )
            return [game for game in found if await is_in_sight(tx, game, visitor)]
