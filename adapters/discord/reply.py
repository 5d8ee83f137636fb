"""Answers one command or press with that interaction's own token."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import discord

from adapters.discord.drafts import Draft, Drafter
from adapters.discord.failures import delivering
from adapters.discord.transport import PATIENCE
from bot.chat.platform import Pressed, Undeliverable
from bot.chat.screen import Screen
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
        await self._deliver(screen, self._rewrite if self.thinking else self._follow_up)

    async def replace(self, screen: Screen) -> None:
        await self._deliver(screen, self._rewrite)

    async def confirm(self, screen: Screen) -> None:
        await self.tell(screen)

    async def dismiss(self) -> None:
        if self.thinking or (self.pressed and self.pressed.private):
            async with self._calling():
                await self._interaction.delete_original_response()
            self.thinking = False

    async def _deliver(self, screen: Screen, send: Callable[[Draft], Awaitable[None]]) -> None:
        interaction = self._interaction
        may_attach = interaction.guild_id is None or interaction.app_permissions.attach_files
        await self._drafter.deliver(screen, send, interaction.channel_id or 0, may_attach)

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
