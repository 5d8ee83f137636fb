"""Acknowledges each interaction, and passes it to the bot in the bot's own terms."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from discord.app_commands import Choice

from adapters.discord.failures import delivering
from adapters.discord.forms import entered_in
from adapters.discord.internals import resolved_options
from adapters.discord.link import Link
from adapters.discord.markup import shortened
from adapters.discord.messages import MessageBuilder
from adapters.discord.places import (
    PLATFORM,
    account_of,
    chosen_locale,
    is_between_two,
    is_direct,
    is_reply_only,
    is_server_manager,
    rank_of,
    venue_of,
)
from adapters.discord.reply import DiscordReply
from bot.assembly import FEATURES
from bot.chat.actions import AnyAction
from bot.chat.chat import Chat
from bot.chat.parsing.options import Flag
from bot.chat.platform import Account, Rank, Request, Undeliverable, Word
from bot.language import language_of, speaking

log = logging.getLogger(__name__)

MOST_SUGGESTIONS = 25
LONGEST_SUGGESTION = 100
_NESTING = {
    discord.AppCommandOptionType.subcommand.value,
    discord.AppCommandOptionType.subcommand_group.value,
}
GRACE = 3.0
"""Seconds that requests get to finish when the bot stops."""


class Invocation:
    """Which command someone ran, or is still typing, and with what."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        data: Any = interaction.data
        leaf, names = data, []
        while inner := [each for each in leaf.get("options", ()) if each["type"] in _NESTING]:
            leaf = inner[0]
            names.append(leaf["name"])
        self.name: str = " ".join(names) or data["name"]
        self._options = leaf.get("options", [])
        if data.get("type") == discord.AppCommandType.user.value:
            self.name, self._options = "challenge", [_user_option(data["target_id"])]

    def values(self) -> dict[str, Word]:
        words: dict[str, Word] = {}
        for name, value in resolved_options(self._interaction, self._options):
            if isinstance(value, discord.User | discord.Member):
                words[name] = account_of(value, self._interaction.client)
            elif value is not False:
                words[name] = name if value is True else str(value)
            elif opposite := self._opposite_of(name):
                words[name] = opposite
        return words

    def _opposite_of(self, flag: str) -> str:
        options = FEATURES.commands[self.name].options
        return next((o.opposite for o in options if isinstance(o, Flag) and o.name == flag), "")

    def suggestions(self) -> list[Choice[str]]:
        command = FEATURES.commands.get(self.name)
        typing = {each["name"]: str(each["value"]) for each in self._options if each.get("focused")}
        with speaking(language_of(self._interaction.locale.value)):
            return [
                Choice(name=shortened(label, LONGEST_SUGGESTION), value=word)
                for option in (command.options if command else ())
                if option.completer and option.name in typing
                for word, label in option.completer(typing[option.name]).items()
                if 0 < len(word) <= LONGEST_SUGGESTION
            ][:MOST_SUGGESTIONS]


class Dispatcher:
    def __init__(self, chat: Chat, builder: MessageBuilder, link: Link) -> None:
        self._link = link
        self._chat = chat
        self._builder = builder
        self._serving: set[asyncio.Task[object]] = set()

    async def command(self, interaction: discord.Interaction) -> None:
        async def run(request: Request) -> None:
            invocation = Invocation(interaction)
            if invocation.name in FEATURES.commands:
                await self._chat.command(request, invocation.name, invocation.values())
            else:
                # People's apps go on offering a command for a while after it has been removed.
                await self._chat.typed(request, [invocation.name])

        await self._serve(interaction, run)

    async def press(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        is_picker = data.get("component_type") == discord.ComponentType.user_select.value
        [control, *_] = (not is_picker and data.get("values")) or [data["custom_id"]]

        async def run(request: Request) -> None:
            picked = _picked(interaction) if is_picker else None
            is_form = interaction.type is discord.InteractionType.modal_submit
            entered = entered_in(data) if is_form else None
            await self._chat.press(replace(request, picked=picked, entered=entered), control)

        await self._serve(interaction, run, FEATURES.action_of(control))

    async def suggest(self, interaction: discord.Interaction) -> None:
        # Each keystroke replaces the request before it, so a refusal is routine.
        with suppress(Undeliverable), delivering(interaction.client):
            await interaction.response.autocomplete(Invocation(interaction).suggestions())

    def track_current_task(self) -> None:
        """Make `close` wait for the current task."""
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
        self,
        interaction: discord.Interaction,
        run: Callable[[Request], Awaitable[None]],
        action: AnyAction | None = None,
    ) -> None:
        self.track_current_task()
        reply = DiscordReply(interaction, self._builder)
        try:
            if action and action.has_form:
                reply.hold_for_form()
            else:
                with self._link.acknowledging(interaction):
                    await reply.acknowledge()
            if action and action.slow:
                reply.show_wait()
            await run(_request(interaction, reply))
        except Undeliverable as failure:
            # It was delivered twice, or the person saw it fail. Either way it must not act.
            log.warning("Could not acknowledge an interaction: %s", failure.obstacle)
            self._chat.note_failure(PLATFORM, str(interaction.user.id))
        finally:
            await reply.finish()


def _user_option(user: str) -> dict[str, object]:
    """Wrap a user's id as an option, since discord.py resolves people only in options."""
    return {"name": "user", "type": discord.AppCommandOptionType.user.value, "value": user}


def _picked(interaction: discord.Interaction) -> Account | None:
    data: Any = interaction.data
    options: list[Any] = [_user_option(user) for user in data.get("values", ())]
    user = resolved_options(interaction, options).user
    is_known = isinstance(user, discord.User | discord.Member)
    return account_of(user, interaction.client) if is_known else None


def _request(interaction: discord.Interaction, reply: DiscordReply) -> Request:
    async def rank() -> Rank:
        return rank_of(interaction)

    async def manages_server() -> bool:
        return is_server_manager(interaction)

    of_server = chosen_locale(interaction.guild, interaction.guild_locale)
    return Request(
        account_of(interaction.user, interaction.client),
        venue_of(interaction),
        reply,
        reply.pressed,
        direct=is_direct(interaction),
        locale=interaction.locale.value,
        server_locale=of_server,
        rank=rank,
        reply_only=is_reply_only(interaction),
        between_two=is_between_two(interaction),
        board_locale=None if of_server else interaction.locale.value,
        manages_server=manages_server,
    )
