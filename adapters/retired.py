"""Released classes that have no direct successor. Only `bot.compat.old_names` refers to them."""

import re
from typing import Any, Self

import discord

from adapters.discord.client import MancalaClient
from adapters.discord.failures import REFUSAL_COOLDOWN
from adapters.slack.failures import Failure
from bot.chat.actions import PREFIX
from bot.retry import Cooldowns


class Pauses(Cooldowns):
    def begin(self, channel: int) -> None:
        self.start(channel, REFUSAL_COOLDOWN)


class Rests(Cooldowns):
    def begin(self, server: str, failure: Failure) -> None:
        self.start(server, failure.cooldown)

    def is_resting(self, server: str) -> bool:
        return server in self


class Control(discord.ui.DynamicItem[discord.ui.Item[Any]], template=f"(?s){re.escape(PREFIX)}.*"):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        assert isinstance(interaction.client, MancalaClient)
        await interaction.client.dispatcher.press(interaction)

    @staticmethod
    def receives(control: str, message: discord.Message | None) -> bool:
        rows = message.components if message else ()
        items = (i for row in rows if isinstance(row, discord.ActionRow) for i in row.children)
        return control.startswith(PREFIX) and any(item.custom_id == control for item in items)
