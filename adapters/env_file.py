"""Reads and writes `.env`, and refuses any line of it that would otherwise be misread."""

import io
import os
import re
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import charset_normalizer
from dotenv.parser import parse_stream

from adapters.errors import OperatorError


@dataclass(frozen=True, slots=True, repr=False)
class Line:
    """A line of `.env`, or a variable of the environment, which has no number."""

    text: str
    name: str
    """In upper case. Empty for a comment."""
    value: str
    """Without its quotes or its comment."""
    number: int | None = None

    @property
    def written(self) -> str:
        """The value, with any quotes and comment."""
        return self.text.partition("=")[2].strip()


def variable(name: str, written: str) -> Line:
    """Parse a variable like a line of `.env`, as `docker --env-file` keeps quotes and comments."""
    text = f"{name}={written.rstrip()}"
    first, *others = parse_stream(io.StringIO(text))
    value = written if others or first.value is None else first.value
    return Line(text, name, value.strip())


def read(path: Path) -> list[Line]:
    """The file's lines. There are none if it is missing, or is a folder."""
    lines = []
    for parsed in parse_stream(io.StringIO(_text_of(path), newline=None)):
        text, number = parsed.original
        # The parser takes any blank lines before a line as part of it.
        if blank := text[: len(text) - len(text.lstrip())]:
            lines.append(Line(blank, "", "", number))
            text, number = text.lstrip(), number + blank.count("\n")
        name = (parsed.key or "").upper()
        # A name alone tells Docker to pass that variable on from the host.
        form = r"[A-Z_]*" if parsed.value is None else r"[\w.-]+"
        if parsed.error or not re.fullmatch(form, name, re.ASCII):
            raise OperatorError(
                f"Line {number} of {path} can't be read. Write it as NAME=value, with quotes "
                "around all of the value or none of it, or put # before it."
            )
        lines.append(Line(text, name, (parsed.value or "").strip(), number))
    return lines


def _text_of(path: Path) -> str:
    try:
        raw = b"" if path.is_dir() else path.read_bytes()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise OperatorError(f"Can't read {path}: {error.strerror}.") from None
    match = charset_normalizer.from_bytes(raw, cp_isolation=["utf_8", "utf_16"]).best()
    # A shell's `>>` may append a setting in the other encoding, which would pass for a comment.
    if (
        match is None
        or "\0" in str(match)
        or (match.encoding == "utf_16" and b"MANCALA" in raw.upper())
    ):
        readable = re.split("[\0\ufffd]", raw.decode(errors="replace"))[0]
        number = readable.count("\n") + 1
        raise OperatorError(
            f"Line {number} of {path} is not in UTF-8, and the file is not all in UTF-16. Open it "
            "in an editor, retype any garbled line, and save it as UTF-8."
        )
    return str(match)


def require_writable(path: Path) -> None:
    if path.is_dir():
        raise OperatorError(f"{path} is a folder, so move it or set MANCALA_ENV_FILE to a file.")
    try:
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise OperatorError(f"Can't write {path}: {error.strerror}.") from None


def save(path: Path, values: Mapping[str, str]) -> None:
    """Sets those values and keeps everything else. A value that is replaced stays as a comment."""
    lines = read(path)
    # Unquoted, because `docker --env-file` would keep the quotes.
    wanted = {name: f"{name}={value}\n" for name, value in values.items()}
    text = ""
    for line in lines:
        if line.value == values.get(line.name, line.value):
            text += line.text
        else:
            old = line.text.splitlines() if line.written else []
            text += "".join(f"# {each}\n" for each in old) + wanted[line.name]
    if text and not text.endswith("\n"):
        text += "\n"
    text += "".join(wanted[name] for name in values if all(x.name != name for x in lines))
    try:
        _replace(path.resolve(), text)  # resolved, so that a link stays a link
    except OSError as error:
        raise OperatorError(f"Can't write {path}: {error.strerror}.") from None


def _replace(path: Path, text: str) -> None:
    """Replaces the file in one step, with one that only its owner can read."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        if os.name == "posix":
            with suppress(OSError):  # under sudo, the bot's own user must still be able to read it
                os.chown(draft, path.stat().st_uid, path.stat().st_gid)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
