"""Reads and updates `.env`.

python-dotenv can't do either: it turns the `\\n` of a Windows path into a line break, and
rewrites a file in one encoding only.
"""

import codecs
import os
import re
import tempfile
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from adapters.configuration.encoding import decode, encode
from adapters.configuration.quoting import inside_quotes, unwrap
from adapters.errors import OperatorError

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|\Z)")
_SHELL_WORDS = r"\s*(?:(?:export|set|env|-|-e|--env)\s+|\$env:|Environment=)?"
_ASSIGNMENTS = tuple(
    re.compile(form, re.IGNORECASE | re.DOTALL)
    for form in (
        _SHELL_WORDS + r"""(["'])(?P<name>\w+)=(?P<value>.*)\1\s*""",  # cmd keeps echo's quotes
        _SHELL_WORDS + r"""["']?(?P<name>\w[\w.-]*)["']?\s*(?:[=＝]|:(?=\s|$))(?P<value>.*)""",
        r"\s*setx\s+(?P<name>\w+)\s+(?P<value>.*)",
    )
)
_QUOTED_LINES = re.compile(
    r"""[^=\r\n]*=[ \t]*(["'])(?:\\.|(?!\1)[^\\])*\1[ \t]*(?:#[^\r\n]*)?(?:\r\n|\r|\n|\Z)""",
    re.DOTALL,
)
# A name alone tells Docker to pass that variable on from the host.
_SAYS_NOTHING = re.compile(r"\s*(?:[#;].*|[A-Z_]+\s*)?", re.DOTALL)


@dataclass(frozen=True, slots=True, repr=False)
class Line:
    number: int
    text: str
    """With its line end. A quoted value may make it several lines."""
    name: str = ""
    """In upper case. Empty unless the line sets something."""
    written: str = ""
    """The value, with any quotes and comment."""

    @property
    def value(self) -> str:
        return unwrap(self.written)

    @property
    def is_understood(self) -> bool:
        return bool(self.name or _SAYS_NOTHING.fullmatch(self.text))


def read_lines(path: Path) -> list[Line]:
    return list(_parse(decode(_read(path))))


def save(path: Path, values: Mapping[str, str]) -> None:
    """Set those values and keep everything else. A value that is replaced stays as a comment."""
    raw = _read(path)
    text = decode(raw)
    for name, value in values.items():
        text = _with_value(text, name, value)
    mark = codecs.BOM_UTF8 if raw.startswith(codecs.BOM_UTF8) else b""
    try:
        _replace(path.resolve(), mark + encode(text))  # resolved, so that a link stays a link
    except OSError as error:
        raise OperatorError(f"Can't write {path}: {error.strerror}.") from None


def require_writable(path: Path) -> None:
    if path.is_dir():
        raise OperatorError(f"{path} is a folder, so move it or set MANCALA_ENV_FILE to a file.")
    try:
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise OperatorError(f"Can't write {path}: {error.strerror}.") from None


def _read(path: Path) -> bytes:
    try:
        return b"" if path.is_dir() else path.read_bytes()
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise OperatorError(f"Can't read {path}: {error.strerror}.") from None


def _parse(text: str) -> Iterator[Line]:
    start, number = 0, 1
    while start < len(text) and (match := _LINE.match(text, start)):
        line = _line(number, match[0])
        is_left_open = line.name and inside_quotes(line.written) is None
        if is_left_open and (match := _QUOTED_LINES.match(text, start)):
            line = _line(number, match[0])
        yield line
        start += len(line.text)
        number += len(re.findall(r"\r\n|\r|\n", line.text))


def _line(number: int, text: str) -> Line:
    for form in _ASSIGNMENTS:
        if match := form.fullmatch(text.rstrip("\r\n")):
            return Line(
                number, text, unicodedata.normalize("NFKC", match["name"]).upper(), match["value"]
            )
    return Line(number, text)


def _with_value(text: str, name: str, value: str) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    if text and not text.endswith(("\r", "\n")):
        text += newline
    lines = list(_parse(text))
    own = [line for line in lines if line.name == name]
    # Unquoted, because `docker --env-file` would keep the quotes.
    wanted = f"{name}={value}{newline}"
    if not own:
        return text + wanted
    if own[-1].value == value:
        return text
    return "".join(
        (_retired(line) if line in own else line.text) + (wanted if line is own[-1] else "")
        for line in lines
    )


def _retired(line: Line) -> str:
    if not line.value and "#" not in line.written:
        return ""  # the blank that is being filled in
    return "".join(f"# {part}" for part in _LINE.findall(line.text) if part)


def _replace(path: Path, content: bytes) -> None:
    """`mkstemp` makes the file owner-only before any secret is in it."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        if hasattr(os, "chown"):
            with suppress(OSError):  # under sudo, the bot's own user must still be able to read it
                os.chown(draft, path.stat().st_uid, path.stat().st_gid)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
