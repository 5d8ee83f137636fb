"""The real bot on a platform that does nothing but draw what it is sent."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

from bot.ai.config import SearchConfig
from bot.assembly import open_bot
from bot.chat.chat import Chat
from bot.chat.platform import Account, Pressed, Request, Word
from bot.chat.screen import Screen
from bot.chat.text import Text
from bot.render.scenes import png_of
from bot.service.limits import Limits
from bot.service.people import Venue

PLATFORM = "bench"
HOME = Venue(PLATFORM, "1", "1")


@dataclass(slots=True)
class Shown:
    """A board, and who sits at it."""

    south: str
    north: str
    message: str
    screen: Screen

    @property
    def live(self) -> bool:
        return self.screen.live


class NullPlatform:
    """It serves as both the `Outlet` and every `Reply`."""

    def __init__(self, chat: Chat, venue: Venue = HOME) -> None:
        self.chat = chat
        self.file_sizes: list[int] = []
        self._venue = venue
        self.last = Screen(Text())
        self._posted = ""
        self._shown_at = 0.0

    def at(self, venue: Venue) -> "NullPlatform":
        """The same bot, used from somewhere else. Boards go there from now on."""
        other = NullPlatform(self.chat, venue)
        self.chat.connect(PLATFORM, other)
        return other

    async def send_file(self, text: Text, name: str, content: bytes) -> None:
        self.file_sizes.append(len(content))

    async def tell(self, screen: Screen) -> None:
        if screen.figure:
            await asyncio.to_thread(png_of, screen.figure.scene)  # past the cache of pictures
        self.last, self._shown_at = screen, time.perf_counter()

    replace = confirm = tell

    async def post(self, venue: Venue, screen: Screen, key: str) -> str:
        await self.tell(screen)
        self._posted = key
        return key

    async def edit(self, venue: Venue, message: str, screen: Screen) -> None:
        await self.tell(screen)

    async def dismiss(self) -> None:
        pass

    async def command(self, who: str, *words: Word) -> float:
        began = time.perf_counter()
        await self.chat.typed(Request(Account(who, who), self._venue, self), words)
        return self._shown_at - began

    async def press(self, who: str, message: str, control: str, *, private: bool = False) -> float:
        began = time.perf_counter()
        request = Request(Account(who, who), self._venue, self, Pressed(message, private))
        await self.chat.press(request, control)
        return self._shown_at - began

    async def follow(self, who: str, action: str) -> float:
        """Press a button on the private page that was shown last."""
        control = next(b.id for b in self.last.buttons if f"/{action}/" in b.id)
        return await self.press(who, "page", control, private=True)

    async def start_game(self, south: str, north: str) -> Shown:
        await self.command(south, "challenge", Account(north, north), "south")
        await self.press(north, self._posted, self.last.buttons[0].id)
        assert self.last.live
        return Shown(south, north, self._posted, self.last)

    async def move(self, board: Shown, dice: Random) -> float:
        control = dice.choice([b.id for b in board.screen.buttons if "/move/" in b.id])
        mover = board.south if control[-1].isupper() else board.north
        seconds = await self.press(mover, board.message, control)
        assert self.last.position not in {None, board.screen.position}
        board.screen = self.last
        return seconds


@asynccontextmanager
async def running_bot(database: Path) -> AsyncIterator[NullPlatform]:
    search_config, limits = SearchConfig(database.parent), Limits(requests_a_minute=0)
    async with open_bot(database, search_config, workers=1, limits=limits) as bot:
        platform = NullPlatform(bot.chat)
        bot.chat.connect(PLATFORM, platform)
        yield platform
