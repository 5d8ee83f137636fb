"""Makes a screen into a message: with its picture where it can, else with the text board."""

import asyncio
import gzip
import io
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

import discord

from adapters.discord import markup
from adapters.discord.components import view_of
from adapters.discord.failures import MISSING_ACCESS, REFUSAL_COOLDOWN
from bot.chat.platform import Undeliverable
from bot.chat.screen import Figure, Screen, draw
from bot.chat.text import Text
from bot.render.scenes import text_of
from bot.retry import Cooldowns
from bot.service.delivery.boards import Obstacle

log = logging.getLogger(__name__)

T = TypeVar("T")

LONGEST_CONTENT = 2000
LONGEST_ALT = 1024


@dataclass(frozen=True, slots=True)
class Payload:
    """Good for one request, which uses its files up."""

    content: str
    files: list[discord.File]
    view: discord.ui.View


class MessageBuilder:
    def __init__(self) -> None:
        self._refused = Cooldowns()

    async def deliver(
        self,
        screen: Screen,
        send: Callable[[Payload], Awaitable[T]],
        channel: int,
        may_attach: bool,
    ) -> T:
        """`send` raises `Undeliverable`. It is called a second time if the picture was refused."""
        paused = channel in self._refused
        picture = await _picture(screen.figure) if may_attach and not paused else None
        if picture is None:
            return await send(_as_text(screen))
        content = markup.write(screen.text, LONGEST_CONTENT)
        try:
            return await send(Payload(content, [picture], view_of(screen.rows)))
        except Undeliverable as failure:
            if not _may_be_the_picture(failure):
                raise
        sent = await send(_as_text(screen))
        self._refused.start(channel, REFUSAL_COOLDOWN)
        return sent


async def with_file(text: Text, name: str, content: bytes, most_bytes: int) -> Payload:
    if len(content) > most_bytes:
        name, content = f"{name}.gz", await asyncio.to_thread(gzip.compress, content)
    if len(content) > most_bytes:
        raise Undeliverable(Obstacle.REJECTED)
    file = discord.File(io.BytesIO(content), name)
    return Payload(markup.write(text, LONGEST_CONTENT), [file], view_of(()))


async def _picture(figure: Figure | None) -> discord.File | None:
    if figure is None or figure.as_text:
        return None
    try:
        png = await draw(figure.scene)
    except Exception:
        log.exception("Could not draw a picture")
        return None
    alt = markup.shortened(figure.alt, LONGEST_ALT)
    return discord.File(io.BytesIO(png), "board.png", description=alt)


def _as_text(screen: Screen) -> Payload:
    board = "\n" + markup.code_block(str(text_of(screen.figure.scene))) if screen.figure else ""
    content = markup.write(screen.text, LONGEST_CONTENT - markup.length(board)) + board
    return Payload(content, [], view_of(screen.rows))


def _may_be_the_picture(failure: Undeliverable) -> bool:
    cause = failure.__cause__
    shut_out = isinstance(cause, discord.HTTPException) and cause.code == MISSING_ACCESS
    return failure.obstacle in {Obstacle.NO_PERMISSION, Obstacle.REJECTED} and not shut_out
