"""Keeps track of which messages show a game, and of how far behind each one is."""

from enum import StrEnum

from bot.games.outcome import Outcome, Reason
from bot.retry import Backoff
from bot.service.game import UNFINISHED, Game
from bot.service.people import Visitor
from bot.service.repository import GameRepository, Transaction
from storage.records import Board, Phase, Place

FIRST_RETRY = 2.0
LONGEST_RETRY = 600.0
MOST_FAILURES = 150
"""About a day of retries. After that, only a change to the game makes the bot try again."""


class Obstacle(StrEnum):
    """Why a platform would not take a message."""

    BUSY = "busy"
    """A rate limit, an outage or a time-out. The only one worth retrying."""
    MESSAGE_GONE = "message-gone"
    """Deleted, or no longer editable. A new message may still work."""
    CHANNEL_GONE = "channel-gone"
    NO_PERMISSION = "no-permission"
    NOT_INVITED = "not-invited"
    OTHERS_DM = "others-dm"
    """A direct conversation between people, which bots can't join."""
    REJECTED = "rejected"
    """The platform objected to the message itself."""
    NEEDS_PRESS = "needs-press"
    """The bot can write there only in answer to a command or a press, and has none to answer."""


class Boards:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def repost(self, game_id: int, visitor: Visitor) -> Game:
        """Queue a new board where the visitor is. The old one retires once the new one is up."""
        async with self._games.writing() as tx:
            game = await tx.game(game_id)
            game.side_of(visitor)
            place, thread = visitor.place, visitor.thread
            if place.settings.threads and not thread and (live := await tx.board(game, place)):
                thread = live.thread  # or it could never go back: Slack has no commands in threads
            await tx.store.boards.add(game.id, game.revision, place.id, thread, tx.now)
            return game

    async def of_game(self, game_id: int, place: Place) -> list[Board]:
        """Oldest first."""
        async with self._games.reading(snapshot=False) as tx:
            return [b for b in await tx.store.boards.of_game(game_id) if b.place.id == place.id]

    async def due(self, platform: str, limit: int) -> list[Board]:
        async with self._games.reading() as tx:
            return await tx.store.boards.due(platform, tx.now, limit)

    async def newest(self, platform: str, limit: int) -> list[Board]:
        async with self._games.reading() as tx:
            return await tx.store.boards.newest(platform, limit)

    async def posted(self, board: Board, message: str) -> None:
        """A retried post may return the first attempt's message, so `shown` does not advance."""
        async with self._games.writing() as tx:
            await tx.store.boards.mark_shown(board, message, board.shown, tx.now)
            await tx.store.boards.retire_older_than(board, tx.now)

    async def edited(self, board: Board, message: str, revision: int) -> None:
        await self._games.batcher.save(
            lambda tx: tx.store.boards.mark_shown(board, message, revision, tx.now)
        )

    async def move_into_thread(self, board: Board, thread: str) -> None:
        """Its message stays behind as the thread's heading."""
        async with self._games.writing() as tx:
            await tx.store.boards.remove(board.id)
            await tx.show(await tx.game(board.game_id), board.place, thread)

    async def do_without_thread(self, board: Board, message: str) -> None:
        async with self._games.writing() as tx:
            await tx.store.boards.do_without_thread(board.id, message)

    async def discard(self, board: Board) -> None:
        async with self._games.writing() as tx:
            await tx.store.boards.remove(board.id)

    async def failed(self, board: Board, obstacle: Obstacle, wait: float = 0.0) -> None:
        """Retry later, post anew or give up, as the obstacle calls for."""
        async with self._games.writing() as tx:
            boards = tx.store.boards
            game = await tx.game(board.game_id)
            if obstacle is Obstacle.BUSY and board.failures < MOST_FAILURES:
                pause = Backoff(FIRST_RETRY, LONGEST_RETRY).delay(board.failures, at_least=wait)
                await boards.mark_failed(board.id, obstacle, tx.now + pause)
            elif board.retired:
                await boards.remove(board.id)
            elif obstacle is Obstacle.MESSAGE_GONE and board.message and _worth_showing(game):
                # A post reopens an archived thread, and the old message can then be retired.
                await boards.retire(board.id)
                await boards.mark_failed(board.id, obstacle, retry_at=None)
                await boards.add(game.id, game.revision, board.place.id, board.thread, tx.now)
            else:
                await _give_up(tx, game, board, obstacle)


def _worth_showing(game: Game) -> bool:
    return game.phase in {*UNFINISHED, Phase.FINISHED}


async def _give_up(tx: Transaction, game: Game, board: Board, obstacle: Obstacle) -> None:
    posted = [b for b in await tx.store.boards.of_game(game.id) if b.message and not b.retired]
    if board.message is None and any(other.place.id == board.place.id for other in posted):
        await tx.store.boards.retire(board.id)  # the board that it was to replace stays in use
    elif board.message is None and posted and game.turn and game.barely_begun:
        # Someone joined from a channel that can't show the game. Don't leave the host waiting.
        await tx.save(game, game.finished(Outcome(None, Reason.ABORTED)))
    elif not posted and board.shown == 0 and _untouched(game):
        # Nobody ever saw this game, so cancel it, or it would stay in its players' lists.
        await tx.save(game, game.called_off(Phase.CANCELLED))
    await tx.store.boards.mark_failed(board.id, obstacle, retry_at=None)


def _untouched(game: Game) -> bool:
    is_open = game.phase in UNFINISHED
    return is_open and all(played.side is game.computer for played in game.history)
