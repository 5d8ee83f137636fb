"""Acknowledges each interaction, and passes it to the bot in the bot's own terms."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord
from discord.app_commands import Choice, Namespace

from adapters.discord.failures import delivering
from adapters.discord.markup import shortened
from adapters.discord.messages import MessageBuilder
from adapters.discord.places import account_of, rank_of, venue_of
from adapters.discord.reply import DiscordReply
from bot.chat.chat import Chat
from bot.chat.commands import COMMANDS
from bot.chat.parsing.options import Lookup
from bot.chat.platform import Rank, Request, Undeliverable, Word

log = logging.getLogger(__name__)

MOST_SUGGESTIONS = 25
LONGEST_SUGGESTION = 100
GRACE = 3.0
"""Seconds that requests get to finish when the bot stops."""


class Invocation:
    """Which command someone ran, or is still typing, and with what."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        data: Any = interaction.data
        subcommand = discord.AppCommandOptionType.subcommand.value
        leaf = next((each for each in data.get("options", ()) if each["type"] == subcommand), data)
        self.name: str = leaf["name"]
        self._options = leaf.get("options", [])
        self._resolved = data.get("resolved", {})

    def values(self) -> dict[str, Word]:
        words: dict[str, Word] = {}
        for name, value in Namespace(self._interaction, self._resolved, self._options):
            if isinstance(value, discord.User | discord.Member):
                words[name] = account_of(value, self._interaction.client)
            elif value is not False:
                words[name] = name if value is True else str(value)
        return words

    def suggestions(self) -> list[Choice[str]]:
        command = COMMANDS.get(self.name)
        typing = {each["name"]: str(each["value"]) for each in self._options if each.get("focused")}
        return [
            Choice(name=shortened(label, LONGEST_SUGGESTION), value=word)
            for option in (command.options if command else ())
            if isinstance(option, Lookup) and option.name in typing
            for word, label in option.complete(typing[option.name]).items()
        ][:MOST_SUGGESTIONS]


class Dispatcher:
    def __init__(self, chat: Chat, builder: MessageBuilder) -> None:
        self._chat = chat
        self._builder = builder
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

    def track_current_task(self) -> None:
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
        self.track_current_task()
        reply = DiscordReply(interaction, self._builder)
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
