"""Finds each setting's text in the environment or in `.env`, and refuses what is unclear."""

import os
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path

from adapters import env_file
from adapters.env_file import Line
from adapters.errors import OperatorError

FILE_SETTING = "MANCALA_ENV_FILE"
USUAL_FILE = Path(".env")
_PATH_SETTINGS = (FILE_SETTING, "MANCALA_DATABASE", "MANCALA_CACHE_DIR")
_VARIABLE = re.compile(r"\$\{(\w+)\}|\$([a-zA-Z_]\w*)", re.ASCII)

# SQLite would make a new, empty database under any of these names.
_NOT_PATHS = {
    r"[\x00-\x1f\x7f\u200b-\u200f\u202a-\u202e\ufeff]": (
        "it holds a control or invisible character, so type it again"
    ),
    r"%[a-z_]\w+%": "it holds %NAME%, so write ${NAME} instead",
    r"""^["'“”‘’「」『』«»„＂＇]|["“”]$""": 'it needs one pair of plain quotes (") or none',
    r"^[#＃]|\s＃": "a comment needs a space and a plain # before it",
}
# A file could really have such a name, so one that exists is accepted.
_UNLIKELY_PATHS = {
    r"(?<!^[a-z]):|[=;<>`\"“”「」«»～〜／]|[,']$|/'|\s//\s|^(none|null|false|true|default)$": (
        "it must be the plain path of a local file or folder, such as data/mancala.sqlite3"
    )
}
if os.name != "nt":
    _UNLIKELY_PATHS[r"^[a-z]:|\\"] = "it has a drive letter or a backslash, but this is not Windows"


class Sources:
    """The settings' text, as the environment and `.env` give it.

    The environment wins over the file, and a later line over an earlier. An empty value counts as
    not set. No refusal quotes a value that may be a secret.
    """

    def __init__(self, names: Collection[str]) -> None:
        self.names = names
        outside = {name.upper(): text for name, text in os.environ.items() if text}
        given = ((name.upper(), text) for name, text in os.environ.items() if name.upper() in names)
        variables = (env_file.variable(name, text) for name, text in given)
        self.in_environment = {each.name: each for each in variables if each.value}
        self._variables = outside | {name: text for name, text in os.environ.items() if text}
        self.in_file: dict[str, Line] = {}
        self.file = Path(self.value(FILE_SETTING) or USUAL_FILE)
        self.in_file = {line.name: line for line in env_file.read(self.file) if line.value}
        for line in (*self.in_file.values(), *self.in_environment.values()):
            self._refuse_hidden_setting(line)
        ours = {name: line.value for name, line in self.in_file.items() if _is_as_written(line)}
        self._variables = ours | self._variables

    def line_of(self, name: str) -> Line | None:
        """The line or environment variable that gives the setting its value, if any does."""
        in_file = None if name == FILE_SETTING else self.in_file.get(name)
        return self.in_environment.get(name, in_file)

    def value(self, name: str) -> str | None:
        """The setting's text, with its variables filled in."""
        if (line := self.line_of(name)) is None:
            return None
        text = self._filled(self._filled(line.value))  # a variable may be written with another
        try:
            if "$$" in line.value or re.search(r"\$[a-zA-Z_{(]|^%\w+%$", text):
                raise ValueError(
                    "its $ or % must be the ${NAME} of a variable that is set, so set that or "
                    "write the value out"
                )
            return str(self._path(line, text)) if name in _PATH_SETTINGS else text
        except ValueError as error:
            raise self.refusal(line, str(error)) from None

    def refusal(self, line: Line, cause: str) -> OperatorError:
        where = f" (line {line.number} of {self.file})" if line.number else ""
        return OperatorError(f"{line.name} is not valid: {cause[0].lower()}{cause[1:]}{where}.")

    def _filled(self, text: str) -> str:
        def value_of(found: re.Match[str]) -> str:
            name = found[1] or found[2]
            return self._variables.get(name) or self._variables.get(name.upper()) or found[0]

        return _VARIABLE.sub(value_of, text)

    def _refuse_hidden_setting(self, line: Line) -> None:
        """Refuse a value that holds another setting, as after an open quote or a lost newline."""
        value = unicodedata.normalize("NFKC", line.value).upper()
        if hidden := re.search(rf"""({"|".join(self.names)})["']?\s*(=|:\s)""", value):
            raise self.refusal(line, f"it holds {hidden[1]}=, which must begin a line of its own")

    def _path(self, line: Line, text: str) -> Path:
        """The setting as a path, relative to `.env`'s folder if set there. Raises `ValueError`."""
        if not _is_as_written(line):
            raise ValueError("a backslash in quotes is an escape, so remove the quotes or use /")
        if not Path(text).suffix and re.match(r"""[^"'].*\s#.*[/\\.]""", line.written):
            raise ValueError("its # may begin a comment or be part of the path, so quote the path")
        folder = self.file.parent if line.number else Path()
        path = folder / _at_home(text)
        for pattern, cause in (_NOT_PATHS | ({} if _exists(path) else _UNLIKELY_PATHS)).items():
            if re.search(pattern, text, re.IGNORECASE):
                raise ValueError(cause)
        if line.name == "MANCALA_DATABASE" and text.endswith(("/", "\\")):
            raise ValueError("it names a folder, so add a file name such as mancala.sqlite3")
        # Games kept under the text as it stands, as in a folder named $HOME, would be left behind.
        for written in (line.written, line.value):
            literal = folder / os.path.expanduser(written)  # noqa: PTH111 - Path's may raise
            if literal != path and _exists(literal):
                raise ValueError(
                    f"it means {path.absolute()}, but {literal.absolute()} exists. If that holds "
                    "your data, move it there with any -wal file beside it, and if not, delete it"
                )
        return path


def _is_as_written(line: Line) -> bool:
    r"""False if an escape changed the value, as in "C:\new", unless every backslash is doubled."""
    unquoted = line.written.lstrip("\"' \t")
    spellings = (line.value, line.value.replace("\\", "\\\\"))
    return "\\" not in unquoted or unquoted.startswith(spellings)


def _at_home(text: str) -> Path:
    try:
        os.fsencode(text)
        return Path(text).expanduser()
    except UnicodeEncodeError:
        raise ValueError("this system's locale can't spell it, so use a UTF-8 one") from None
    except RuntimeError:
        raise ValueError("the ~ names no home folder") from None


def _exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 - Path.exists raises where access is denied
