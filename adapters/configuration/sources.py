"""Finds each setting's value in the environment or in `.env`."""

import os
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from adapters.configuration.encoding import is_readable
from adapters.configuration.env_file import Line, read_lines
from adapters.configuration.paths import VARIABLE, expand, intended_path
from adapters.configuration.quoting import unwrap
from adapters.errors import OperatorError

FILE_SETTING = "MANCALA_ENV_FILE"
DATABASE_SETTING = "MANCALA_DATABASE"
_PATH_SETTINGS = (FILE_SETTING, DATABASE_SETTING, "MANCALA_CACHE_DIR")


def invalid(name: str, cause: str, line: Line | None, file: Path) -> OperatorError:
    where = f" (line {line.number} of {file})" if line else ""
    return OperatorError(f"{name} is not valid: {cause[0].lower()}{cause[1:]}{where}.")


@dataclass(frozen=True, slots=True, repr=False)
class Sources:
    """The environment wins over the file, and a later line over an earlier. Empty is not set."""

    names: Collection[str]
    """Of every setting, in upper case."""
    environment: Mapping[str, str]
    file: Path
    lines: list[Line]

    @classmethod
    def read(cls, names: Collection[str], usual_file: Path) -> Self:
        environment = {name.upper(): text for name, text in os.environ.items() if unwrap(text)}
        named = cls(names, environment, usual_file, []).value(FILE_SETTING)
        file = Path(named) if named else usual_file
        return cls(names, environment, file, read_lines(file))

    def line_of(self, name: str) -> Line | None:
        """The line that gives the setting its value, if one does."""
        if name in self.environment or name == FILE_SETTING:
            return None
        return next((x for x in reversed(self.lines) if x.name == name and x.value), None)

    def is_set(self, name: str) -> bool:
        return name in self.environment or self.line_of(name) is not None

    def value(self, name: str) -> str | None:
        line = self.line_of(name)
        written = line.written if line else self.environment.get(name)
        if written is None:
            return None
        if line and not is_readable(line.value):
            raise OperatorError(f"{name} in {self.file} is not UTF-8; save the file as UTF-8.")
        try:
            return self._meaning(name, written, self.file if line else None)
        except ValueError as error:
            raise invalid(name, str(error), line, self.file) from None

    def _meaning(self, name: str, written: str, file: Path | None) -> str:
        text = unwrap(written)
        if other := re.search(rf"({'|'.join(self.names)})\s*=", text):
            raise ValueError(f"it runs into {other[1]}=, which needs a line of its own")
        in_file = {x.name: x.value for x in self.lines if x.value and x.name != name}
        variables = {**in_file, **self.environment, **{k: v for k, v in os.environ.items() if v}}
        if name in _PATH_SETTINGS:
            return str(intended_path(written, variables, file, is_file=name == DATABASE_SETTING))
        # Only a whole value in capitals is a variable, since a secret may hold a dollar sign.
        match = VARIABLE.fullmatch(text)
        if match is None or not (match["braced"] or text.removeprefix("$env:").isupper()):
            return text
        if value := expand(match, variables):
            return value
        raise ValueError("it names a variable that is not set")
