"""Warnings about settings that have no effect. No warning quotes a setting's value."""

import os
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from os.path import isfile

from adapters.setting_sources import FILE_SETTING, Sources

# Overriding is what the environment is for, so only these are worth a warning.
_HARMFUL_TO_OVERRIDE = ("MANCALA_DATABASE", "DISCORD_TOKEN", "SLACK_BOT_TOKEN")
_USUAL_SLIPS = {
    r"(DB|DATA|DATABASE|SQLITE)(_(PATH|FILE|NAME|URL|DIR))?": "MANCALA_DATABASE",
    r"(BOT_)?TOKEN|DISCORD(_KEY|_SECRET)?": "DISCORD_TOKEN",
    r"SLACK(_API|_OAUTH|_BOT_USER_OAUTH)?_TOKEN": "SLACK_BOT_TOKEN",
    r"SLACK_SOCKET(_MODE)?_TOKEN": "SLACK_APP_TOKEN",
    r"SLACK_SECRET": "SLACK_SIGNING_SECRET",
    r"BASE_URL": "MANCALA_PUBLIC_URL",
}


def oversights(sources: Sources, saved: Iterable[str] = ()) -> Iterator[str]:
    """A warning for each ignored setting or file. `saved` names the settings just written."""
    file = sources.file
    if FILE_SETTING in sources.in_environment and not isfile(file):  # noqa: PTH113
        yield f"{file} is not a file, so no settings are read from it."
    if isfile(f"{file}.txt"):  # noqa: PTH113 - Path.is_file raises where access is denied
        yield f"{file}.txt is not read; rename it to {file.name}."
    if FILE_SETTING in sources.in_file:
        yield f"{FILE_SETTING} in {file} is ignored; it works only in the environment."
    for name in sorted({*_HARMFUL_TO_OVERRIDE, *saved} & sources.in_file.keys()):
        if (used := sources.line_of(name)) and used.value != sources.in_file[name].value:
            yield f"{name} in {file} is ignored, as the environment sets another value."
    for name in sorted({*sources.in_file, *map(str.upper, os.environ)} - {*sources.names}):
        if likely := _likely_setting(name, sources):
            yield f"{name} is not a setting, and is ignored. Did you mean {likely}?"
        elif name.startswith("MANCALA"):
            yield f"{name} is not a setting, and is ignored."


def _likely_setting(name: str, sources: Sources) -> str | None:
    """The setting that a name was meant to be, unless it may well be another program's."""
    guesses = get_close_matches(name, [x for x in sources.names if x[0] == name[:1]], cutoff=0.8)
    if name.startswith("MANCALA") or name in sources.in_file:
        ending = name.removeprefix("MANCALA_")
        by_ending = [each for each in sources.names if f"_{each}".endswith(f"_{ending}")]
        usual = [each for slip, each in _USUAL_SLIPS.items() if re.fullmatch(slip, ending)]
        guesses = usual + by_ending + guesses
    return next(iter(guesses), None)
