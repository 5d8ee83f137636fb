"""The queue of mentions waiting to be sent. `clocks` fills it."""

from dataclasses import dataclass

from bot.games.sides import Side
from bot.retry import Backoff
from bot.service.clocks import NoticeKind
from bot.service.game import Game
from bot.service.repository import GameRepository
from storage.records import Board, Notice

MOST_ATTEMPTS = 6
FIRST_RETRY = 5.0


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
        """The reminder can't be turned off, because without it people would lose on time."""
        player = self.game.seat(self.side).player
        return bool(player and (player.preferences.notices or self.kind is NoticeKind.REMINDER))


class Notices:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def due(self, platform: str, limit: int) -> list[int]:
        async with self._games.reading() as tx:
            return await tx.store.notices.due(platform, tx.now, limit)

    async def get(self, notice_id: int) -> DueNotice | None:
        """None if a move has made it needless."""
        async with self._games.reading() as tx:
            notice = await tx.store.notices.get(notice_id)
            if notice is None:
                return None
            game = await tx.game(notice.game_id)
            return DueNotice(notice, game, await tx.board(game, game.seat(Side(notice.side)).place))

    async def done(self, notice: Notice) -> None:
        async with self._games.writing() as tx:
            await tx.store.notices.remove(notice.id)

    async def retry(self, notice: Notice, wait: float) -> None:
        async with self._games.writing() as tx:
            if notice.failures + 1 >= MOST_ATTEMPTS:
                await tx.store.notices.remove(notice.id)
            else:
                pause = Backoff(FIRST_RETRY).delay(notice.failures, at_least=wait)
                await tx.store.notices.retry(notice.id, tx.now + pause)
