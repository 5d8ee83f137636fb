"""Answers one command or press with that interaction's own token."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import discord

from adapters.discord.failures import delivering
from adapters.discord.messages import MessageBuilder, Payload, with_file
from adapters.discord.transport import TIMEOUT
from bot.chat.platform import Pressed, Undeliverable
from bot.chat.screen import Screen
from bot.chat.text import Text
from bot.service.delivery.boards import Obstacle


class DiscordReply:
    """The "original response" is a command's thinking notice, or the message that was pressed."""

    def __init__(self, interaction: discord.Interaction, builder: MessageBuilder) -> None:
        self._interaction = interaction
        self._builder = builder
        message = interaction.message
        in_menu = "values" in (interaction.data or {})
        self.pressed = (
            Pressed(str(message.id), message.flags.ephemeral, in_menu) if message else None
        )
        self.thinking = False

    async def acknowledge(self) -> None:
        is_command = self.pressed is None
        try:
            async with self._calling():
                await self._interaction.response.defer(ephemeral=is_command, thinking=is_command)
        except Undeliverable as failure:
            # The notice may be up even though Discord's answer was lost.
            self.thinking = is_command and failure.obstacle is Obstacle.BUSY
            raise
        self.thinking = is_command

    async def tell(self, screen: Screen) -> None:
        await self._deliver(screen, self._send_privately)

    async def replace(self, screen: Screen) -> None:
        await self._deliver(screen, self._rewrite)

    async def confirm(self, screen: Screen) -> None:
        await self.tell(screen)

    async def send_file(self, text: Text, name: str, content: bytes) -> None:
        if not self._may_attach():
            raise Undeliverable(Obstacle.NO_PERMISSION)
        payload = await with_file(text, name, content, self._interaction.filesize_limit)
        await self._send_privately(payload)

    async def dismiss(self) -> None:
        if self.thinking or (self.pressed and self.pressed.private):
            async with self._calling():
                await self._interaction.delete_original_response()
            self.thinking = False

    async def _deliver(self, screen: Screen, send: Callable[[Payload], Awaitable[None]]) -> None:
        channel = self._interaction.channel_id or 0
        await self._builder.deliver(screen, send, channel, self._may_attach())

    def _may_attach(self) -> bool:
        return self._interaction.guild_id is None or self._interaction.app_permissions.attach_files

    async def _send_privately(self, payload: Payload) -> None:
        await (self._rewrite if self.thinking else self._follow_up)(payload)

    async def _rewrite(self, payload: Payload) -> None:
        async with self._calling():
            await self._interaction.edit_original_response(
                content=payload.content, attachments=payload.files, view=payload.view
            )
        self.thinking = False

    async def _follow_up(self, payload: Payload) -> None:
        async with self._calling():
            await self._interaction.followup.send(
                payload.content,
                files=payload.files,
                view=payload.view,
                ephemeral=True,
                suppress_embeds=True,
            )

    @asynccontextmanager
    async def _calling(self) -> AsyncIterator[None]:
        with delivering(self._interaction.client):
            async with asyncio.timeout(TIMEOUT):
                yield
