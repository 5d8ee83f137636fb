"""Released classes and functions that have no direct successor, rebuilt on today's."""

from collections.abc import Mapping
from contextlib import AbstractContextManager

from PIL.Image import Image

from bot.chat.delivery.boards import GameBoards
from bot.chat.delivery.notices import PlayerNotice
from bot.chat.delivery.outbox import Outbox, PressedMessage
from bot.chat.delivery.puzzles import DailyPuzzle
from bot.chat.delivery.scheduler import Scheduler
from bot.chat.platform import Outlet
from bot.chat.text import Text
from bot.render import scenes
from bot.render.text import TextBoard
from bot.service.play.deadlines import Deadlines
from bot.service.service import Service
from storage.records import Place

PLACES_A_ROUND = 10
SEQUEL = 7
OUT_OF_REACH_BUDGET = 150_000


class Painter:
    def __init__(self, service: Service, outlets: Mapping[str, Outlet]) -> None:
        self._service, self._outbox = service, Outbox(outlets)

    def borrowing(
        self, game_id: int, place: Place, loan: PressedMessage
    ) -> AbstractContextManager[None]:
        return self._outbox.answering(("board", game_id, place.id), loan)

    async def paint(self, game_id: int, place: Place) -> None:
        await self._outbox.deliver(GameBoards(self._service, self._outbox, game_id, place))


class Messenger:
    def __init__(self, service: Service, outlets: Mapping[str, Outlet]) -> None:
        self._service, self._outbox = service, Outbox(outlets)

    async def send(self, notice_id: int) -> None:
        if due := await self._service.notices.get(notice_id):
            platform = due.game.seat(due.side).place.platform
            paint = Painter(self._service, self._outbox.outlets).paint
            await self._outbox.deliver(
                PlayerNotice(self._service, self._outbox, notice_id, platform, paint)
            )


@property  # type: ignore[misc]
def painter(self: Scheduler) -> Painter:
    sharing = Painter(self._service, self.outlets)
    sharing._outbox = self.outbox
    return sharing


async def post_puzzles(service: Service, platform: str, outlet: Outlet) -> None:
    outbox = Outbox({platform: outlet})
    for place in await service.puzzles.places_waiting(platform, PLACES_A_ROUND):
        await outbox.deliver(DailyPuzzle(service, outbox, place))


async def enforce(self: Deadlines, platform: str) -> None:
    for game_id in await self.overdue(platform):
        await self.expire(game_id, platform)


def png(self: scenes.Scene) -> bytes:
    return scenes.png_of(self)


def text(self: scenes.Scene) -> TextBoard:
    return scenes.text_of(self)


def image(self: scenes.BoardScene) -> Image:
    return scenes.image_of(self)


def text_key(self: object) -> Text:
    """Text boards need no key."""
    return Text()
