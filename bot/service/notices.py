"""The queue of mentions waiting to be sent. `clocks` fills it."""

from dataclasses import dataclass

from bot.games.sides import Side
from bot.service.clocks import NoticeKind
from bot.service.game import Game
from bot.service.shelf import Shelf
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
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    async def due(self, platform: str, limit: int) -> list[int]:
        async with self._shelf.reading() as page:
            return await page.store.notices.due(platform, page.now, limit)

    async def get(self, notice_id: int) -> DueNotice | None:
        """None if a move has made it needless."""
        async with self._shelf.reading() as page:
            notice = await page.store.notices.get(notice_id)
            if notice is None:
                return None
            game = await page.game(notice.game_id)
            return DueNotice(
                notice, game, await page.board(game, game.seat(Side(notice.side)).place)
            )

    async def done(self, notice: Notice) -> None:
        async with self._shelf.writing() as page:
            await page.store.notices.remove(notice.id)

    async def retry(self, notice: Notice, wait: float) -> None:
        async with self._shelf.writing() as page:
            if notice.failures + 1 >= MOST_ATTEMPTS:
                await page.store.notices.remove(notice.id)
            else:
                pause = max(wait, FIRST_RETRY * 2**notice.failures)
                await page.store.notices.retry(notice.id, page.now + pause)
