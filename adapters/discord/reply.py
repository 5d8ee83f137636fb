"""Answers one command or press with that interaction's own token."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import discord

from adapters.discord.drafts import Draft, Drafter, with_file
from adapters.discord.failures import delivering
from adapters.discord.transport import PATIENCE
from bot.chat.platform import Pressed, Undeliverable
from bot.chat.screen import Screen
from bot.chat.text import Text
from bot.service.boards import Obstacle


class DiscordReply:
    """The "original response" is a command's thinking notice, or the message that was pressed."""

    def __init__(self, interaction: discord.Interaction, drafter: Drafter) -> None:
        self._interaction = interaction
        self._drafter = drafter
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
        draft = await with_file(text, name, content, self._interaction.filesize_limit)
        await self._send_privately(draft)

    async def dismiss(self) -> None:
        if self.thinking or (self.pressed and self.pressed.private):
            async with self._calling():
                await self._interaction.delete_original_response()
            self.thinking = False

    async def _deliver(self, screen: Screen, send: Callable[[Draft], Awaitable[None]]) -> None:
        channel = self._interaction.channel_id or 0
        await self._drafter.deliver(screen, send, channel, self._may_attach())

    def _may_attach(self) -> bool:
        return self._interaction.guild_id is None or self._interaction.app_permissions.attach_files

    async def _send_privately(self, draft: Draft) -> None:
        await (self._rewrite if self.thinking else self._follow_up)(draft)

    async def _rewrite(self, draft: Draft) -> None:
        async with self._calling():
            await self._interaction.edit_original_response(
                content=draft.content, attachments=draft.files, view=draft.view
            )
        self.thinking = False

    async def _follow_up(self, draft: Draft) -> None:
        async with self._calling():
            await self._interaction.followup.send(
                draft.content,
                files=draft.files,
                view=draft.view,
                ephemeral=True,
                suppress_embeds=True,
            )

    @asynccontextmanager
    async def _calling(self) -> AsyncIterator[None]:
        with delivering(self._interaction.client):
            async with asyncio.timeout(PATIENCE):
                yield
