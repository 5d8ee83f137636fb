"""Reads which command someone ran, or is still typing, and with what."""

from typing import Any

import discord
from discord.app_commands import Choice, Namespace

from adapters.discord.markup import shortened
from adapters.discord.places import account_of
from bot.chat.options import Lookup
from bot.chat.platform import Word
from bot.chat.table import COMMANDS

MOST_SUGGESTIONS = 25
LONGEST_SUGGESTION = 100


class Invocation:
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
