"""Makes a screen into a message: with a picture and an embed where it can, else as text."""

import asyncio
import gzip
import io
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, TypeVar

import discord

from adapters.discord import markup
from adapters.discord.components import view_of
from adapters.discord.embeds import embed_of, suits_embed
from adapters.discord.failures import DMS_SHUT, MISSING_ACCESS, REFUSAL_COOLDOWN, code_of
from bot.chat.pictures import PAINTER, Picture
from bot.chat.platform import Undeliverable
from bot.chat.screen import Figure, Screen
from bot.chat.text import Text, Words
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
    embeds: list[discord.Embed] = field(default_factory=list)

    def as_edit(self) -> dict[str, Any]:
        """The arguments of an edit. All are named, because an edit keeps what it leaves out."""
        return {
            "content": self.content,
            "embeds": self.embeds,
            "attachments": self.files,
            "view": self.view,
        }


class _Extra(Enum):
    """What a message can do without."""

    EMBED = auto()
    PICTURE = auto()


class MessageBuilder:
    def __init__(self) -> None:
        self.command_ids = markup.NO_COMMAND_IDS
        self._refused = Cooldowns()

    async def deliver(
        self,
        screen: Screen,
        send: Callable[[Payload], Awaitable[T]],
        channel: int,
        may_attach: bool,
        may_embed: bool = False,
    ) -> T:
        """Send a screen. If that is refused, try without the embed, then without the picture."""
        if screen.attachment and not may_attach:
            raise Undeliverable(Obstacle.NO_PERMISSION)
        extras, drawn, dropped = [], None, None
        if may_embed and suits_embed(screen) and (channel, _Extra.EMBED) not in self._refused:
            extras.append(_Extra.EMBED)
        may_draw = may_attach and (channel, _Extra.PICTURE) not in self._refused
        if may_draw and (drawn := await _drawn(screen.figure)):
            extras.append(_Extra.PICTURE)
        while True:
            picture = drawn if _Extra.PICTURE in extras else None
            try:
                sent = await send(self._payload(screen, picture, as_embed=_Extra.EMBED in extras))
            except Undeliverable as failure:
                if not (extras and _may_be_an_extra(failure)):
                    raise
                dropped = extras.pop(0)
            else:
                if dropped:
                    self._refused.start((channel, dropped), REFUSAL_COOLDOWN)
                return sent

    def _payload(self, screen: Screen, drawn: Picture | None, *, as_embed: bool) -> Payload:
        picture, board = None, ""
        if screen.figure and drawn:
            alt = markup.shortened(screen.figure.alt, LONGEST_ALT)
            picture = discord.File(io.BytesIO(drawn.content), drawn.name, description=alt)
        elif screen.figure:
            board = "\n" + markup.code_block(str(text_of(screen.figure.scene)))
        files, view = [picture] if picture else [], view_of(screen.rows)
        if file := screen.attachment:
            files.append(discord.File(io.BytesIO(file.content), file.name))
        if as_embed:
            return Payload("", files, view, [embed_of(screen, picture, board)])
        room = LONGEST_CONTENT - markup.length(board)
        return Payload(markup.write(screen.text, room, self.command_ids) + board, files, view)


def plain(line: str) -> Payload:
    return Payload(markup.write(Text((Words(line),)), LONGEST_CONTENT), [], view_of(()))


def mentions_in(screen: Screen) -> discord.AllowedMentions:
    users = sorted({int(each.user) for each in screen.text.mentions if markup.is_id(each.user)})
    return discord.AllowedMentions(
        everyone=False, users=[discord.Object(user) for user in users], roles=False
    )


async def with_file(text: Text, name: str, content: bytes, most_bytes: int) -> Payload:
    if len(content) > most_bytes:
        name, content = f"{name}.gz", await asyncio.to_thread(gzip.compress, content)
    if len(content) > most_bytes:
        raise Undeliverable(Obstacle.REJECTED)
    file = discord.File(io.BytesIO(content), name)
    return Payload(markup.write(text, LONGEST_CONTENT), [file], view_of(()))


async def _drawn(figure: Figure | None) -> Picture | None:
    if figure is None or figure.as_text:
        return None
    try:
        return await PAINTER.draw(PAINTER.subject_of(figure))
    except Exception:
        log.exception("Could not draw a picture")
        return None


def _may_be_an_extra(failure: Undeliverable) -> bool:
    shut_out = code_of(failure) in {MISSING_ACCESS, *DMS_SHUT}
    return failure.obstacle in {Obstacle.NO_PERMISSION, Obstacle.REJECTED} and not shut_out
