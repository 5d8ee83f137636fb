"""Writes with an interaction's token, which works in any channel but only for 15 minutes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from adapters.discord.failures import TOKEN_SPENT, code_of, delivering
from adapters.discord.messages import Payload
from adapters.discord.transport import TIMEOUT
from bot.chat.platform import Undeliverable
from bot.retry import monotonic
from bot.service.delivery.boards import Obstacle

TOKEN_LIFE = 15 * 60


class InteractionWebhook:
    """A `message` is a follow-up's id. Without one, a method acts on the original response."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._expires = monotonic() + TOKEN_LIFE

    async def defer(self, *, thinking: bool) -> None:
        async with self._calling():
            await self._interaction.response.defer(ephemeral=True, thinking=thinking)

    async def open_modal(self, modal: discord.ui.Modal) -> None:
        """Open a modal, in place of `defer`."""
        async with self._calling():
            await self._interaction.response.send_modal(modal)

    async def send_privately(self, payload: Payload) -> int:
        """Send a private follow-up. It allows embeds, as an edit may turn it into a page."""
        async with self._calling():
            message = await self._interaction.followup.send(
                payload.content,
                embeds=payload.embeds,
                files=payload.files,
                view=payload.view,
                ephemeral=True,
                wait=True,
            )
        return message.id

    async def send_publicly(
        self, payload: Payload, mentions: discord.AllowedMentions
    ) -> discord.WebhookMessage:
        async with self._calling():
            return await self._interaction.followup.send(
                payload.content,
                embeds=payload.embeds,
                files=payload.files,
                view=payload.view,
                allowed_mentions=mentions,
                suppress_embeds=not payload.embeds,
                wait=True,
            )

    async def edit(self, payload: Payload, message: int | None = None) -> None:
        async with self._calling():
            if message is None:
                await self._interaction.edit_original_response(**payload.as_edit())
            else:
                await self._interaction.followup.edit_message(message, **payload.as_edit())

    async def reset_controls(self) -> None:
        """Send the pressed message's controls again, which clears the choice in a select."""
        assert self._interaction.message is not None
        view = discord.ui.View.from_message(self._interaction.message, timeout=None)
        view.stop()  # or discord.py would keep it
        async with self._calling():
            await self._interaction.edit_original_response(view=view)

    async def delete(self, message: int | None = None) -> None:
        async with self._calling():
            if message is None:
                await self._interaction.delete_original_response()
            else:
                await self._interaction.followup.delete_message(message)

    @asynccontextmanager
    async def _calling(self) -> AsyncIterator[None]:
        # Discord answers a spent token with a 401, and too many of those earn a ban.
        if monotonic() >= self._expires:
            raise Undeliverable(Obstacle.MESSAGE_GONE)
        try:
            with delivering(self._interaction.client):
                async with asyncio.timeout(TIMEOUT):
                    yield
        except Undeliverable as failure:
            if code_of(failure) == TOKEN_SPENT:
                self._expires = monotonic()
            raise
