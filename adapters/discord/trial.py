"""`mancala doctor --post` on Discord."""

import io
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import discord

from adapters.discord import markup
from adapters.discord.failures import FAILURES, MISSING_ACCESS, describe
from adapters.discord.platform import logged_in
from adapters.errors import OperatorError
from adapters.settings import Settings
from bot.chat.pictures import PAINTER
from bot.chat.screen import Screen
from bot.render.scenes import text_of

_CURES = {
    10003: "right-click the channel, choose Copy Link, and give that",
    MISSING_ACCESS: "invite the bot to that server, and allow it View Channel there",
    50008: "choose a text channel or a thread",
}
_LACKS_PERMISSION = 50013


@contextmanager
def _needing(permission: str) -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        cures = _CURES | {_LACKS_PERMISSION: f"allow the bot {permission} in that channel"}
        code = error.code if isinstance(error, discord.HTTPException) else 0
        cure = cures.get(code, "check the network, and try again")
        raise OperatorError(f"Discord answered {describe(error)}; {cure}.") from None


@asynccontextmanager
async def trial_in(channel: str, settings: Settings) -> AsyncIterator["DiscordTrial"]:
    async with logged_in(settings) as client:
        yield DiscordTrial(client.get_partial_messageable(int(channel)))


class DiscordTrial:
    _message: discord.Message

    def __init__(self, channel: discord.PartialMessageable) -> None:
        self._channel = channel

    async def post(self, screen: Screen) -> str:
        with _needing("Send Messages"):
            self._message = await self._channel.send(_as_text(screen))
        return f"A text board is in {self._channel.id}."

    async def edit(self, screen: Screen) -> str:
        with _needing("Send Messages"):
            await self._message.edit(content=_as_text(screen))
        return "The board changed in place."

    async def show_pictures(self, first: Screen, second: Screen) -> str:
        for screen in (first, second):
            assert screen.figure is not None
            picture = await PAINTER.draw(PAINTER.subject_of(screen.figure))
            file = discord.File(io.BytesIO(picture.content), picture.name)
            with _needing("Attach Files"):
                edited = await self._message.edit(content=str(screen.text), attachments=[file])
            if [each.filename for each in edited.attachments] != [picture.name]:
                raise OperatorError(
                    "Discord dropped the picture; allow the bot Attach Files there."
                )
        return "An animated board was attached, and another took its place."

    async def remove(self) -> str:
        with _needing("View Channel"):
            await self._message.delete()
        return "The board is gone."


def _as_text(screen: Screen) -> str:
    assert screen.figure is not None
    return f"{screen.text}\n{markup.code_block(str(text_of(screen.figure.scene)))}"
