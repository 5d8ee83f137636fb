"""The queue of notices waiting to be sent. `clocks` fills it."""

from dataclasses import dataclass

from bot.games.sides import Side
from bot.retry import Backoff
from bot.service.clocks import NoticeKind, questions
from bot.service.game import Game
from bot.service.repository import GameRepository
from storage.records import Board, Notice

MOST_ATTEMPTS = 6
FIRST_RETRY = 5.0
_QUESTIONS = {NoticeKind.PROPOSAL, NoticeKind.REMATCH}


@dataclass(frozen=True, slots=True)
class DueNotice:
    notice: Notice
    game: Game
    board: Board | None

    @property
    def kind(self) -> NoticeKind:
        return NoticeKind(self.notice.kind)

    @property
    def side(self) -> Side:
        return Side(self.notice.side)

    @property
    def is_wanted(self) -> bool:
        """Whether to send it. Reminders can't be turned off, or people would lose on time."""
        player = self.game.seat(self.side).player
        if self.kind in _QUESTIONS and (self.kind, self.side) not in questions(self.game):
            return False
        return bool(player and (player.preferences.notices or self.kind is NoticeKind.REMINDER))

    @property
    def is_direct(self) -> bool:
        """Whether it goes by direct message, as it must where the bot can only reply."""
        player = self.game.seat(self.side).player
        return self.game.reply_only or bool(player and player.preferences.direct_notices)

    @property
    def is_last_attempt(self) -> bool:
        return self.notice.failures + 1 >= MOST_ATTEMPTS


class Notices:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def due(self, platform: str, limit: int) -> list[int]:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.notices.due(platform, tx.now, limit)

    async def get(self, notice_id: int) -> DueNotice | None:
        """The notice with its game and board, or None if a move has made it needless."""
        async with self._games.reading() as tx:
            notice = await tx.storage.notices.get(notice_id)
            if notice is None:
                return None
            game = await tx.game(notice.game_id)
            return DueNotice(notice, game, await tx.board(game, game.seat(Side(notice.side)).place))

    async def due_in(self, game_id: int) -> list[int]:
        async with self._games.reading(snapshot=False) as tx:
            return [notice.id for notice in await tx.storage.notices.due_in(game_id, tx.now)]

    async def move_to_board(self, due: DueNotice) -> None:
        """Queue a new board that carries this notice, and any other that is due in that channel."""
        async with self._games.writing() as tx:
            notices, game = tx.storage.notices, await tx.game(due.game.id)
            waiting = [DueNotice(n, game, None) for n in await notices.due_in(game.id, tx.now)]
            if all(each.notice.id != due.notice.id for each in waiting):
                return
            place = game.seat(due.side).place
            boards = await tx.storage.boards.of_game(game.id)
            live = [b for b in boards if b.place.id == place.id and not b.retired]
            if unposted := [b.due_at for b in live if b.message is None and b.due_at is not None]:
                # In an outage, new boards would pile up behind that one.
                await notices.postpone(due.notice.id, max(tx.now, *unposted) + 1)
                return
            carried = [
                each
                for each in waiting
                if game.seat(each.side).place.id == place.id
                and (each.notice.id == due.notice.id or (each.is_wanted and not each.is_direct))
            ]
            for each in carried:
                await notices.remove(each.notice.id)
            mentions = {each.side: each.kind for each in carried}.items()
            thread = live[0].thread if live else ""
            await tx.storage.boards.add(
                game.id, game.revision, place.id, thread, tx.now, mentions=mentions
            )

    async def done(self, notice: Notice) -> None:
        async with self._games.writing() as tx:
            await tx.storage.notices.remove(notice.id)

    async def retry(self, notice: Notice, wait: float) -> None:
        async with self._games.writing() as tx:
            if notice.failures + 1 >= MOST_ATTEMPTS:
                await tx.storage.notices.remove(notice.id)
            else:
                pause = Backoff(FIRST_RETRY).delay(notice.failures, at_least=wait)
                await tx.storage.notices.retry(notice.id, tx.now + pause)
