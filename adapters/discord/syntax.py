"""Rewrites a typed command, or a usage line, with the named options that Discord asks for."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from bot.assembly import FEATURES
from bot.chat.parsing.command import ROOT, Command
from bot.chat.parsing.options import Flag, GameNumber, InvalidValue, Option, Person, Phrase
from bot.service.refusals import Refusal

_BARE = "menu"
"""Discord can't send a command that has subcommands by itself."""


@dataclass(frozen=True, slots=True)
class SlashCommand:
    name: str
    options: str = ""

    def __str__(self) -> str:
        return f"/{ROOT} {self.name} {self.options}".rstrip()


def slash_command(typed: str) -> SlashCommand | None:
    """Rewrite a typed command as a slash command. None unless all of it can be understood."""
    root, *words = typed.split(" ")
    name, *arguments = words or [_BARE]
    if name in FEATURES.groups and arguments:
        name = f"{name} {arguments.pop(0)}"
    command = FEATURES.commands.get(name)
    if root != f"/{ROOT}" or command is None:
        return None
    if typed == command.usage:
        names = (f"{o.name}:" if o.required else f"[{o.name}:]" for o in command.options)
        return SlashCommand(name, " ".join(names))
    values: dict[str, list[str]] = {}
    for word in arguments:
        option = _option_for(command, word)
        if option is None:
            return None
        values.setdefault(option.name, []).append(_value(option, word))
    return SlashCommand(name, " ".join(f"{key}:{' '.join(each)}" for key, each in values.items()))


def _option_for(command: Command, word: str) -> Option[Any] | None:
    """A phrase takes every word that is marked as neither a person nor a game's number."""
    marked = {"@": Person, "#": GameNumber}.get(word[:1], Phrase)
    for option in command.options:
        if isinstance(option, marked) or word.startswith(f"{option.name}:"):
            return option
    for option in command.options:
        with suppress(InvalidValue, Refusal):
            option.read(word)
            return option
    return None


def _value(option: Option[Any], word: str) -> str:
    if isinstance(option, Flag):
        return "True"
    return word.removeprefix("#").removeprefix(f"{option.name}:")
