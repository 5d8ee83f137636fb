"""Works out the path that an operator meant, or raises `ValueError` with the cause.

No message holds the value, which may be a database URL with a password in it.
"""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from adapters.configuration.quoting import QUOTES, inside_quotes, unwrap

VARIABLE = re.compile(
    r"\$\{(?:env:)?(?P<braced>\w+)(?::?-(?P<default>[^}]*))?\}"
    r"|\$(?:env:)?(?P<bare>[a-z_]\w*)|%(?P<windows>[a-z_]\w+)%",
    re.IGNORECASE | re.ASCII,
)

_NOT_PATHS = {
    r"[\x00-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\ufeff]": (
        "it holds a control or invisible character, so type it again"
    ),
    r"^(?:[a-z][\w+.:-]+:/|(?:sqlite3?|file):)": (
        "it is a URL, but the bot keeps its data in local files (SQLite), so give a plain path"
    ),
    r"^:memory:$": "the bot can't keep its data in memory, so give a path",
    rf"^[{QUOTES}]|[\"“”]$": "its quotes don't pair up around the whole path",
    r"\$[({]|^`": "it holds shell syntax, which is not run, so write the path out",
    r"^<.*>$": "it is still a placeholder in angle brackets",
}
# A file could really have such a name, so one that exists is accepted.
_UNLIKELY_PATHS = {
    r"^[=:]|[;,']$": "it has a stray punctuation mark at one end",
    r"(?:^|/)[\"'“「«]|[\"”」»](?:/|$)": "it has quotes around only a part, so quote all of it",
    r"^[^/\\]*@[^/\\]+:\d+|^[^/\\]+:[^/\\]+@": "it is a server's address, so give a plain path",
    r"^[～〜]|／": "it has a full-width ~ or /, so type it in ASCII",
    r"^(?:none|null|false|true|default)$": "it is not a path; leave it empty for the default",
    r"\s(?://|;)\s": "a comment must begin with #",
    r"^(?:host|dbname|server|data source)=": "it is a connection string, so give a plain path",
}
_WINDOWS_ONLY = {r"^[a-z]:|\\": "it has a drive letter or a backslash, but this is not Windows"}


def expand(match: re.Match[str], variables: Mapping[str, str]) -> str | None:
    """What a match of `VARIABLE` stands for, or None if its variable is not set."""
    name = match["braced"] or match["bare"] or match["windows"]
    value = variables.get(name) or variables.get(name.upper()) or match["default"]
    if not value and name.upper() == "HOME":  # Windows and system services don't set it
        return str(at_home(Path("~")))
    return value or None


def at_home(path: Path) -> Path:
    try:
        os.fsencode(path)
        return path.expanduser()
    except UnicodeEncodeError:
        raise ValueError("this system's locale can't spell it, so use a UTF-8 one") from None
    except RuntimeError:
        raise ValueError("the ~ names no home folder") from None


def intended_path(
    written: str, variables: Mapping[str, str], env_file: Path | None, *, is_file: bool
) -> Path:
    """`env_file` is where it was written, if not in the environment. A relative path is from it."""
    folder = env_file.parent if env_file else Path()
    text = _expanded(_without_comment(written, folder, in_file=bool(env_file)), variables, folder)
    _refuse(text, _NOT_PATHS)
    path = folder / at_home(Path(text))
    if not _exists(path):
        _refuse(text, _UNLIKELY_PATHS if os.name == "nt" else _UNLIKELY_PATHS | _WINDOWS_ONLY)
        if is_file and text.endswith(("/", "\\")):
            raise ValueError("it names a folder, so add a file name such as mancala.sqlite3")
        literal = folder / (unwrap(written) if env_file else written.strip())
        if is_file and _exists(literal):
            raise ValueError(
                f"an earlier release took it literally and kept its games in {literal.absolute()}, "
                f"so move that file, with any -wal file beside it, to {path.absolute()}"
            )
    return path


def _without_comment(written: str, folder: Path, *, in_file: bool) -> str:
    """Unquoted, ` #` may begin a comment or be part of a name, as in `/disk #2/games.db`."""
    whole, cut = written.strip(), unwrap(written)
    if whole == cut or inside_quotes(written) is not None:
        return cut
    if _exists(folder / at_home(Path(cut if in_file else whole))):
        return cut if in_file else whole
    goes_on = re.match(r"\s+#(?:\s?\d+|\S+)(?:[/\\]|\.\w+$)", whole.removeprefix(cut))
    if not goes_on or Path(cut).suffix:
        return cut
    if in_file:
        raise ValueError("its # may begin a comment or be part of the path, so quote the path")
    return whole


def _expanded(text: str, variables: Mapping[str, str], folder: Path) -> str:
    def replace(match: re.Match[str]) -> str:
        if value := expand(match, variables):
            return value
        before = text[: match.start()]
        is_within_a_word = before[-1:].isalnum() and not match[0].isupper() and not match["braced"]
        up_to_it = before + re.split(r"[/\\]", text[match.start() :])[0]
        if is_within_a_word or (before and _exists(folder / at_home(Path(up_to_it)))):
            return match[0]
        raise ValueError(f"it uses {match[0]}, which is not set")

    # Twice, because a variable in `.env` may itself be written with one.
    for _ in range(2):
        text = VARIABLE.sub(replace, text)
    return text


def _refuse(text: str, causes: Mapping[str, str]) -> None:
    for pattern, cause in causes.items():
        if re.search(pattern, text, re.IGNORECASE):
            raise ValueError(cause)


def _exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 - Path.exists raises where access is denied
