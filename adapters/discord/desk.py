"""Takes each interaction: acknowledges it first, then passes it to the bot."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord

from adapters.discord.drafts import Drafter
from adapters.discord.failures import delivering
from adapters.discord.invocation import Invocation
from adapters.discord.places import account_of, rank_of, venue_of
from adapters.discord.reply import DiscordReply
from bot.chat.chat import Chat
from bot.chat.platform import Rank, Request, Undeliverable
from bot.chat.table import COMMANDS

log = logging.getLogger(__name__)

GRACE = 3.0
"""Seconds that requests get to finish when the bot stops."""


class Desk:
    def __init__(self, chat: Chat, drafter: Drafter) -> None:
        self._chat = chat
        self._drafter = drafter
        self._serving: set[asyncio.Task[object]] = set()

    async def command(self, interaction: discord.Interaction) -> None:
        async def run(request: Request) -> None:
            invocation = Invocation(interaction)
            if invocation.name in COMMANDS:
                await self._chat.command(request, invocation.name, invocation.values())
            else:
                # People's apps go on offering a command for a while after it has been removed.
                await self._chat.typed(request, [invocation.name])

        await self._serve(interaction, run)

    async def press(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        [control, *_] = data.get("values") or [data["custom_id"]]
        await self._serve(interaction, lambda request: self._chat.press(request, control))

    async def suggest(self, interaction: discord.Interaction) -> None:
        # Each keystroke replaces the request before it, so a refusal is routine.
        with suppress(Undeliverable), delivering(interaction.client):
            await interaction.response.autocomplete(Invocation(interaction).suggestions())

    def stay_open(self) -> None:
        """Closing will wait for the current task."""
        task = asyncio.current_task()
        assert task is not None
        self._serving.add(task)
        task.add_done_callback(self._serving.discard)

    async def close(self) -> None:
        if self._serving:
            await asyncio.wait(self._serving, timeout=GRACE)
        for task in self._serving:
            task.cancel()
        if self._serving:
            await asyncio.wait(self._serving, timeout=GRACE)

    async def _serve(
        self, interaction: discord.Interaction, run: Callable[[Request], Awaitable[None]]
    ) -> None:
        self.stay_open()
        reply = DiscordReply(interaction, self._drafter)
        try:
            await reply.acknowledge()
            await run(_request(interaction, reply))
        except Undeliverable as failure:
            # It was delivered twice, or the person saw it fail. Either way it must not act.
            log.warning("Could not acknowledge an interaction: %s", failure.obstacle)
        finally:
            if reply.thinking:
                with suppress(Undeliverable):
                    await reply.dismiss()


def _request(interaction: discord.Interaction, reply: DiscordReply) -> Request:
    async def rank() -> Rank:
        return rank_of(interaction)

    return Request(
        account_of(interaction.user, interaction.client),
        venue_of(interaction),
        reply,
        reply.pressed,
        direct=interaction.guild_id is None,
        locale=interaction.locale.value,
        server_locale=interaction.guild_locale.value if interaction.guild_locale else None,
        rank=rank,
    )
