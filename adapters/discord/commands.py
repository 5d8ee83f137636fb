"""Declares the bot's command table to Discord, as `/mancala` and an entry in people's menus."""

import logging
from collections.abc import Iterator
from typing import Any

import discord
from discord import AppCommandOptionType as OptionType

from adapters.discord.failures import describe, obstacle_of
from adapters.discord.internals import fetch_commands, put_commands
from adapters.discord.markup import CommandIds, shortened
from bot.assembly import FEATURES
from bot.chat.labels import CHALLENGE_MENU_LABEL, DESCRIPTION
from bot.chat.parsing.command import ROOT, Command
from bot.chat.parsing.options import Choice, Flag, GameNumber, Option, Person
from bot.language import LANGUAGES, SOURCE_LANGUAGE, speaking, translate
from bot.service.delivery.boards import Obstacle

log = logging.getLogger(__name__)

LONGEST_DESCRIPTION = 100
LONGEST_NAME = 32

_GUILD_INSTALL, _USER_INSTALL = 0, 1
_IN_GUILDS, _IN_BOT_DMS, _IN_OTHER_DMS = 0, 1, 2
_TRANSLATIONS = ("name_localizations", "description_localizations")
_FIELDS = frozenset({
    "type", "name", "description", "options", "required", "choices", "value", "autocomplete",
    "contexts", "integration_types", "default_member_permissions", "nsfw",
    "min_value", "max_value", "min_length", "max_length", *_TRANSLATIONS,
})  # fmt: skip
"""What an application declares. Discord adds other fields, such as ids and versions."""


async def sync(client: discord.Client) -> CommandIds:
    """Register the commands if they differ from Discord's, which rations changes."""
    application = client.application
    assert application is not None
    held = await fetch_commands(client, application.id)
    for anywhere in (True, False) if has_user_install(application) else (False,):
        wanted: list[Any] = [declaration(anywhere=anywhere), _challenge_entry(anywhere)]
        if _normalised(sorted(held, key=lambda each: each["type"])) == _normalised(wanted):
            break
        try:
            held = await put_commands(client, application.id, wanted)
        except discord.HTTPException as error:
            if obstacle_of(error) is Obstacle.BUSY:
                raise
            if anywhere:
                log.warning("Discord refused /%s for user installs: %s", ROOT, describe(error))
            else:
                # Trying again would change nothing, and games under way need only their buttons.
                log.error("Discord refused the /%s commands: %s", ROOT, describe(error))
        else:
            log.info("Registered the /%s commands with Discord", ROOT)
            break
    roots = (command for command in held if command["name"] == ROOT)
    return {name: root["id"] for root in roots for name in _names_in(root)}


def _names_in(parent: Any) -> Iterator[str]:  # noqa: ANN401 - Discord's JSON
    for option in parent.get("options", ()):
        if option["type"] == OptionType.subcommand_group.value:
            yield from (f"{option['name']} {name}" for name in _names_in(option))
        else:
            yield option["name"]


def has_user_install(application: discord.AppInfo) -> bool:
    return application.user_integration_config is not None


def declaration(*, anywhere: bool) -> dict[str, object]:
    """The `/mancala` command as JSON. `anywhere` offers it to user installs too."""
    return {
        **_entry(discord.AppCommandType.chat_input.value, ROOT, DESCRIPTION),
        "options": [*_subcommands(""), *map(_group, FEATURES.groups)],
        **_reach(anywhere),
    }


def _challenge_entry(anywhere: bool) -> dict[str, object]:
    return {
        "type": discord.AppCommandType.user.value,
        "name": _translated(CHALLENGE_MENU_LABEL, SOURCE_LANGUAGE, LONGEST_NAME),
        "name_localizations": _translations(CHALLENGE_MENU_LABEL, LONGEST_NAME),
        **_reach(anywhere),
    }


def _reach(anywhere: bool) -> dict[str, list[int]]:
    installs, contexts = [_GUILD_INSTALL], [_IN_GUILDS, _IN_BOT_DMS]
    if anywhere:
        installs, contexts = [*installs, _USER_INSTALL], [*contexts, _IN_OTHER_DMS]
    return {"integration_types": installs, "contexts": contexts}


def _group(name: str) -> dict[str, object]:
    entry = _entry(OptionType.subcommand_group.value, name, FEATURES.groups[name])
    return {**entry, "options": _subcommands(name)}


def _subcommands(group: str) -> list[dict[str, object]]:
    return [
        _subcommand(each)
        for name, each in FEATURES.commands.items()
        if name.rpartition(" ")[0] == group
    ]


def _subcommand(command: Command) -> dict[str, object]:
    required_first = sorted(command.options, key=lambda option: not option.required)
    return {
        **_entry(OptionType.subcommand.value, command.name.split()[-1], command.help),
        "options": [_option(option) for option in required_first],
    }


def _option(option: Option[Any]) -> dict[str, object]:
    kind = OptionType.string
    details: dict[str, object] = {}
    match option:
        case _ if option.completer:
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
    return {
        "type": kind,
        "name": name,
        "description": _translated(description, SOURCE_LANGUAGE, LONGEST_DESCRIPTION),
        "description_localizations": _translations(description, LONGEST_DESCRIPTION),
    }


def _translations(text: str, room: int) -> dict[str, str]:
    return {
        locale.value: _translated(text, language, room)
        for language in LANGUAGES
        for locale in discord.Locale
        if language != SOURCE_LANGUAGE and locale.value.partition("-")[0] == language
    }


def _translated(text: str, language: str, room: int) -> str:
    with speaking(language):
        return shortened(translate(text), room)


def _normalised(declared: object) -> object:
    """Drop the fields that Discord omits or fills in, so that declarations can be compared."""
    if isinstance(declared, list):
        return [_normalised(each) for each in declared]
    if isinstance(declared, dict):
        return {
            field: value if field in _TRANSLATIONS else _normalised(value)
            for field, value in declared.items()
            if field in _FIELDS and value is not False and value not in (None, "", [], {})
        }
    return declared
