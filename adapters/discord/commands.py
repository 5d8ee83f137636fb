"""Declares the bot's command table to Discord, as the subcommands of `/mancala`."""

import logging
from typing import Any

import discord
from discord import AppCommandOptionType as OptionType
from discord.http import Route

from adapters.discord.failures import describe, obstacle_of
from adapters.discord.markup import shortened
from bot.chat.commands import COMMANDS, DESCRIPTION
from bot.chat.language import LANGUAGES, SOURCE_LANGUAGE, speaking, translate
from bot.chat.parsing.command import ROOT, Command
from bot.chat.parsing.options import Choice, Flag, GameNumber, Lookup, Option, Person
from bot.service.delivery.boards import Obstacle

log = logging.getLogger(__name__)

LONGEST_DESCRIPTION = 100

_GUILD_INSTALL = 0
_IN_GUILDS, _IN_BOT_DMS = 0, 1
_TRANSLATIONS = "description_localizations"
_FIELDS = frozenset({
    "type", "name", "description", "options", "required", "choices", "value", "autocomplete",
    "contexts", "integration_types", "default_member_permissions", "nsfw",
    "min_value", "max_value", "min_length", "max_length", _TRANSLATIONS,
})  # fmt: skip
"""What an application declares. Discord adds other fields, such as ids and versions."""


async def sync(client: discord.Client) -> None:
    """Write only when something differs, as Discord rations changes to commands."""
    application = client.application_id
    assert application is not None
    wanted: list[Any] = [declaration()]
    # discord.py's own call can't ask for the translations, which Discord otherwise leaves out.
    route = Route("GET", "/applications/{application_id}/commands", application_id=application)
    held = await client.http.request(route, params={"with_localizations": "true"})
    if _normalised(held) == _normalised(wanted):
        return
    try:
        await client.http.bulk_upsert_global_commands(application, wanted)
    except discord.HTTPException as error:
        if obstacle_of(error) is Obstacle.BUSY:
            raise
        # Trying again would change nothing, and games under way need only their buttons.
        log.error("Discord refused the /%s commands: %s", ROOT, describe(error))
    else:
        log.info("Registered the /%s commands with Discord", ROOT)


def declaration() -> dict[str, object]:
    return {
        **_entry(discord.AppCommandType.chat_input.value, ROOT, DESCRIPTION),
        "options": [_subcommand(command) for command in COMMANDS.values()],
        "integration_types": [_GUILD_INSTALL],
        "contexts": [_IN_GUILDS, _IN_BOT_DMS],
    }


def _subcommand(command: Command) -> dict[str, object]:
    required_first = sorted(command.options, key=lambda option: not option.required)
    return {
        **_entry(OptionType.subcommand.value, command.name, command.help),
        "options": [_option(option) for option in required_first],
    }


def _option(option: Option[Any]) -> dict[str, object]:
    kind = OptionType.string
    details: dict[str, object] = {}
    match option:
        case Lookup():
            details = {"autocomplete": True}
        case Choice():
            details = {"choices": [{"name": word, "value": word} for word in option.values]}
        case Flag():
            kind = OptionType.boolean
        case Person():
            kind = OptionType.user
        case GameNumber():
            kind = OptionType.integer
    return {**_entry(kind.value, option.name, option.help), "required": option.required, **details}


def _entry(kind: int, name: str, description: str) -> dict[str, object]:
    translations = {
        locale.value: _translated(description, language)
        for language in LANGUAGES
        for locale in discord.Locale
        if language != SOURCE_LANGUAGE and locale.value.partition("-")[0] == language
    }
    return {
        "type": kind,
        "name": name,
        "description": _translated(description, SOURCE_LANGUAGE),
        _TRANSLATIONS: translations,
    }


def _translated(description: str, language: str) -> str:
    with speaking(language):
        return shortened(translate(description), LONGEST_DESCRIPTION)


def _normalised(declared: object) -> object:
    """Discord leaves out some fields that are false or empty, and fills in others."""
    if isinstance(declared, list):
        return [_normalised(each) for each in declared]
    if isinstance(declared, dict):
        return {
            field: value if field == _TRANSLATIONS else _normalised(value)
            for field, value in declared.items()
            if field in _FIELDS and value is not False and value not in (None, [], {})
        }
    return declared
