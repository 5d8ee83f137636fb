"""Keeps track of which messages show a game, and of how far behind each one is."""

from dataclasses import replace
from enum import StrEnum

from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side
from bot.retry import Backoff
from bot.service.clocks import DAY, NoticeKind, with_time_given_back
from bot.service.game import UNFINISHED, Game
from bot.service.people import Visitor
from bot.service.repository import GameRepository, Transaction
from storage.records import UNKNOWN_MESSAGE, Board, Phase, Place

FIRST_RETRY = 2.0
LONGEST_RETRY = 600.0
MOST_FAILURES = 150
"""About a day of retries. After that, only a change to the game makes the bot try again."""


class Obstacle(StrEnum):
    """Why a platform would not take a message."""

    BUSY = "busy"
    """A rate limit, an outage or a time-out. The only obstacle worth retrying."""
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


_SHUT_OUT = {Obstacle.CHANNEL_GONE, Obstacle.NO_PERMISSION, Obstacle.NOT_INVITED}
FAILURES_IN_A_THREAD = 5
"""About a minute of retries, after which a tournament's boards go beside its card instead."""


class Boards:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def repost(self, game_id: int, visitor: Visitor) -> Game:
        """Queue a new board where the visitor is. The old one retires once the new one is up."""
        async with self._games.writing() as tx:
            game = await tx.game(game_id)
            game.side_of(visitor)
            place, thread = visitor.place, visitor.thread
            live = await tx.board(game, place)
            # It stays in its thread, which may be private, unless it can't be shown there.
            if live and live.thread and (place.settings.threads or not _is_stuck(live)):
                if game.reply_only and thread != live.thread:
                    return game
                thread = live.thread
            # One that is being retried may be up already, and only its retry would find it.
            waiting = (b for b in await tx.storage.boards.of_game(game.id) if b.due_at is not None)
            if (place.id, thread, None) not in {(b.place.id, b.thread, b.message) for b in waiting}:
                await tx.storage.boards.add(game.id, game.revision, place.id, thread, tx.now)
            return game

    async def of_game(self, game_id: int, place: Place) -> list[Board]:
        """The game's boards in that place, oldest first."""
        async with self._games.looking_up() as tx:
            return [b for b in await tx.storage.boards.of_game(game_id) if b.place.id == place.id]

    async def is_in_use(self, place: Place, message: str) -> bool:
        """Whether the message is some game's board."""
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.boards.is_in_use(place.id, message)

    async def due(self, platform: str, limit: int) -> list[Board]:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.boards.due(platform, tx.now, limit)

    async def newest(self, platform: str, limit: int) -> list[Board]:
        async with self._games.reading() as tx:
            return await tx.storage.boards.newest(platform, limit)

    async def posted(self, board: Board, message: str) -> None:
        """Record a board's new message, retire older boards, and start a waiting clock."""
        async with self._games.writing() as tx:
            board = await _with_its_game(tx, board)
            # A retried post may return the first attempt's message, so `shown` does not advance.
            await tx.storage.boards.mark_shown(board, message, board.shown, tx.now)
            await tx.storage.boards.retire_older_than(board, tx.now)
            if await tx.storage.games.is_unseen(board.game_id):
                game = await tx.game(board.game_id)
                await tx.save(game, Game(replace(game.record, unseen=False)), visible=False)

    async def published(self, board: Board, message: str | None, revision: int) -> None:
        """Record that a reply has sent this board, and retire older boards."""
        async with self._games.writing() as tx:
            board = await _with_its_game(tx, board)
            await tx.storage.boards.mark_shown(board, message or UNKNOWN_MESSAGE, revision, tx.now)
            await tx.storage.boards.retire_older_than(board, tx.now)

    async def identify(self, board: Board, message: str) -> None:
        """Store the message id of a board that a reply sent, once a press has revealed it."""
        async with self._games.writing() as tx:
            await tx.storage.boards.identify(board.id, message, tx.now)

    async def replace_with(self, board: Board, message: str) -> None:
        """Retire the board in favour of an untracked copy of it that someone has pressed."""
        async with self._games.writing() as tx:
            board, boards = await _with_its_game(tx, board), tx.storage.boards
            await boards.retire(board.id)
            await boards.add(board.game_id, board.shown, board.place.id, board.thread, tx.now)
            await boards.identify((await boards.of_game(board.game_id))[-1].id, message, tx.now)

    async def republish(self, board: Board) -> None:
        """Queue a board to take the place of one that can't be edited."""
        async with self._games.writing() as tx:
            board = await _with_its_game(tx, board)
            await tx.storage.boards.mark_failed(board.id, Obstacle.NEEDS_PRESS, retry_at=None)
            await tx.storage.boards.add(
                board.game_id, board.shown, board.place.id, board.thread, tx.now
            )

    async def make_reply_only(self, game_id: int) -> Game | None:
        """Make the game reply-only, or return None if anyone saw it and may rely on its clock."""
        async with self._games.writing() as tx:
            game, boards = await tx.game(game_id), await tx.storage.boards.of_game(game_id)
            if len(game.places) > 1 or any(b.message for b in boards) or not _untouched(game):
                return None
            # Nothing can tell the host that a table has been joined, so they get longer to look.
            lapses = None if game.turn else max(game.deadline or 0, tx.now + DAY)
            record = replace(game.record, reply_only=True, clock=0, deadline=lapses)
            await tx.storage.notices.clear(game_id)
            return await tx.save(game, Game(record), visible=False)

    async def edited(self, board: Board, message: str, revision: int) -> None:
        await self._games.batcher.save(
            lambda tx: tx.storage.boards.mark_shown(board, message, revision, tx.now)
        )

    async def move_into_thread(self, board: Board, thread: str) -> None:
        """Queue the board in a thread. Its old message stays as the thread's heading."""
        async with self._games.writing() as tx:
            game = await tx.game((await _with_its_game(tx, board)).game_id)
            await tx.storage.boards.remove(board.id)
            # A mention is what puts a thread in someone's sidebar.
            here = [s for s in Side if game.seat(s).place.id == board.place.id]
            mentions = [(side, NoticeKind.THREAD) for side in here]
            await tx.storage.boards.add(
                game.id, game.revision, board.place.id, thread, tx.now, mentions=mentions
            )

    async def do_without_thread(self, board: Board, message: str) -> None:
        async with self._games.writing() as tx:
            await tx.storage.boards.do_without_thread(board.id, message)

    async def discard(self, board: Board) -> None:
        async with self._games.writing() as tx:
            await tx.storage.boards.remove(board.id)

    async def redraw(self, game_id: int) -> None:
        """Queue an edit of the game's boards, for when the channel may show something else."""
        async with self._games.writing() as tx:
            await tx.storage.boards.redraw(game_id, tx.now)

    async def failed(self, board: Board, obstacle: Obstacle, wait: float = 0.0) -> None:
        """Retry later, post anew or give up, as the obstacle calls for."""
        async with self._games.writing() as tx:
            boards = tx.storage.boards
            game = await tx.game((await _with_its_game(tx, board)).game_id)
            is_shut_out = game.turn and game.tournament_id and obstacle in _SHUT_OUT
            is_lasting = obstacle is Obstacle.CHANNEL_GONE or board.failures >= FAILURES_IN_A_THREAD
            # A tournament waits for its board, or a moment's trouble would cost it every round.
            is_retried = obstacle is Obstacle.BUSY or (is_shut_out and game.is_unseen)
            if (
                is_shut_out
                and (is_lasting or not is_retried)
                and any([await each.moves_board(tx, game, board) for each in self._games.listeners])
            ):
                await boards.remove(board.id)
            elif is_retried and board.failures < MOST_FAILURES:
                pause = Backoff(FIRST_RETRY, LONGEST_RETRY).delay(board.failures, at_least=wait)
                await _give_back_delay(tx, game, board, tx.now + pause)
                await boards.mark_failed(board.id, obstacle, tx.now + pause)
            elif obstacle is Obstacle.NEEDS_PRESS:
                await boards.mark_failed(board.id, obstacle, retry_at=None)
            elif board.retired:
                await boards.remove(board.id)
            elif obstacle is Obstacle.MESSAGE_GONE and board.message and not game.is_called_off:
                # A post reopens an archived thread, and the old message can then be retired.
                await boards.retire(board.id)
                await boards.mark_failed(board.id, obstacle, retry_at=None)
                await boards.add(game.id, game.revision, board.place.id, board.thread, tx.now)
            else:
                await _give_up(tx, game, board, obstacle)


async def _with_its_game(tx: Transaction, board: Board) -> Board:
    """Another game may have taken the board over while its message was being written."""
    stored = await tx.storage.boards.get(board.id)
    return replace(board, game_id=stored.game_id) if stored else board


async def _give_back_delay(tx: Transaction, game: Game, board: Board, until: float) -> None:
    """Add a failed board's delay to the clock, if it keeps the player to move from their turn."""
    if not (game.deadline and game.turn) or game.seat(game.turn).place.id != board.place.id:
        return
    boards = [b for b in await tx.storage.boards.of_game(game.id) if b.place.id == board.place.id]
    if any(b.message and b.shown >= game.revision for b in boards):
        return
    # Earlier failures have given back the time until their retries, which must not count twice.
    since = max((b.due_at for b in boards if b.failures and b.due_at), default=tx.now)
    await tx.save(game, with_time_given_back(game, since, until), visible=False)


async def _give_up(tx: Transaction, game: Game, board: Board, obstacle: Obstacle) -> None:
    posted = [b for b in await tx.storage.boards.of_game(game.id) if b.message and not b.retired]
    if board.message is None and any(other.place.id == board.place.id for other in posted):
        await tx.storage.boards.retire(board.id)  # the board that it was to replace stays in use
    elif board.message is None and posted and game.turn and game.barely_begun:
        # Someone joined from a channel that can't show the game. Don't leave the host waiting.
        is_guests = board.place.id != game.seat(game.host).place.id
        if is_guests and game.record.table_code and not game.history:
            await tx.storage.boards.retire(board.id)
            await tx.save(game, game.reopened())
        else:
            await tx.save(game, game.finished(Outcome(None, Reason.ABORTED)))
    elif not posted and board.shown == 0 and _untouched(game):
        # Nobody ever saw this game, so cancel it, or it would stay in its players' lists.
        await tx.save(game, game.called_off(Phase.CANCELLED))
    await tx.storage.boards.mark_failed(board.id, obstacle, retry_at=None)


def _is_stuck(board: Board) -> bool:
    return board.obstacle not in {None, Obstacle.BUSY, Obstacle.NEEDS_PRESS}


def _untouched(game: Game) -> bool:
    is_open = game.phase in UNFINISHED
    return is_open and all(played.side is game.computer for played in game.history)
