"""Warnings about what an operator wrote that has no effect. None of them holds a value."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

from adapters.configuration.env_file import read_lines
from adapters.configuration.near_misses import PREFIXES, likely_setting
from adapters.configuration.quoting import unwrap
from adapters.configuration.sources import DATABASE_SETTING, FILE_SETTING, Sources
from adapters.errors import OperatorError

_MISNAMED_FILE = re.compile(r"(?:mancala|_)?\.?env(?:\.env|\.local|\.example)?(?:\.txt|\.rtf|\.)?")
_MOST_LINES_NAMED = 5
# Overriding is what the environment is for, so only these are worth a warning.
_HARMFUL_TO_OVERRIDE = (DATABASE_SETTING, "DISCORD_TOKEN", "SLACK_BOT_TOKEN")


def oversights(sources: Sources) -> list[str]:
    finders = (_unread_files, _unread_lines, _wrong_names, _overridden_lines)
    return list(dict.fromkeys(warning for find in finders for warning in find(sources)))


def overridden(name: str, sources: Sources) -> str:
    return f"{name} in {sources.file} is ignored, as the environment sets another value."


def _unread_files(sources: Sources) -> Iterator[str]:
    file = sources.file
    if os.path.isdir(file):  # noqa: PTH112 - Path.is_dir raises where access is denied
        if not (file / "pyvenv.cfg").exists():
            yield f"{file} is a folder, so no settings are read from it."
    elif sources.is_set(FILE_SETTING) and not file.exists():
        yield f"{file} does not exist, so no settings are read from it."
    with suppress(OSError):
        for other in sorted(file.parent.iterdir()):
            if not (_MISNAMED_FILE.fullmatch(other.name.lower().strip()) and other.is_file()):
                continue
            with suppress(OperatorError):
                given = {x.name for x in read_lines(other) if x.value and x.name in sources.names}
                if not file.is_file() and given:
                    yield f"{other} is not read; rename it to {file.name}."
                elif given and not other.samefile(file):
                    yield f"{other} is not read; move its settings to {file.name}."


def _unread_lines(sources: Sources) -> Iterator[str]:
    unread = [line for line in sources.lines if not line.is_understood]
    for line in unread[:_MOST_LINES_NAMED]:
        name = next((name for name in sources.names if name in line.text.upper()), "NAME")
        yield f"Line {line.number} of {sources.file} is ignored, as it is not {name}=value."
    if more := len(unread[_MOST_LINES_NAMED:]):
        yield f"More lines of {sources.file} are ignored for the same reason: {more}."
    if any(line.name == FILE_SETTING and line.value for line in sources.lines):
        yield f"{FILE_SETTING} in {sources.file} is ignored; it works only in the environment."


def _wrong_names(sources: Sources) -> Iterator[str]:
    in_file = [line.name for line in sources.lines if line.value]
    for name in (*in_file, *sources.environment):
        if name in sources.names or not re.fullmatch(r"[A-Z_. -]{1,40}\d?", name):
            continue  # a longer name, or one with digits, may be a token on a line of its own
        likely = likely_setting(name, sources.names)
        is_ours = name.startswith(PREFIXES) or (likely and name[:2] == likely[:2])
        # A name such as PORT or DATABASE_URL may well be another program's.
        if likely and (is_ours or (name in in_file and not sources.is_set(likely))):
            yield f"{name} is not a setting, and is ignored. Did you mean {likely}?"
        elif name.startswith("MANCALA"):
            yield f"{name} is not a setting, and is ignored."


def _overridden_lines(sources: Sources) -> Iterator[str]:
    for name in sources.names:
        lines = [line for line in sources.lines if line.name == name]
        values = {line.value for line in lines if line.value}
        used = sources.line_of(name)
        if used and (len(values) > 1 or (name == DATABASE_SETTING and used is not lines[-1])):
            yield f"{name} is in {sources.file} more than once; line {used.number} is used."
        outside = unwrap(sources.environment.get(name, ""))
        if name in _HARMFUL_TO_OVERRIDE and values and outside and outside not in values:
            yield overridden(name, sources)
