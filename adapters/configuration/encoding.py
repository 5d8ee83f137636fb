"""Turns the bytes of `.env` into text, even where a shell appended in another encoding."""

import codecs
import re

# PowerShell's `>>` appends UTF-16 to any file, and other shells append single bytes to UTF-16.
# A run of UTF-16 starts at a byte-order mark or a padded ASCII character, and lasts until a line
# or a setting's name starts without that padding.
_UTF16_RUN = re.compile(
    rb"""((?: \xff\xfe | [\t\n\r\x20-\x7e]\x00 ) (?:..)*?)
    (?= .?\Z | (?<=\n\x00) (?:[\t\x20-\x7e]{2}|\r?\n[^\x00]) | DISCORD_|SLACK_|MANCALA_ )""",
    re.VERBOSE | re.DOTALL,
)
_UNREADABLE = re.compile("[\ufffd\udc80-\udcff]")


def decode(raw: bytes) -> str:
    """Bytes in a code page become surrogates, which `encode` turns back into the same bytes."""
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return raw.decode("utf-32", errors="replace")
    if raw.startswith(codecs.BOM_UTF16_BE):
        return raw.decode("utf-16", errors="replace")
    text = ""
    for index, run in enumerate(_UTF16_RUN.split(raw)):
        codec = ("utf-16-le", "replace") if index % 2 else ("utf-8", "surrogateescape")
        if run and text and not text.endswith(("\r", "\n")):
            text += "\n"
        text += run.decode(*codec).replace("\ufeff", "")
    return text


def encode(text: str) -> bytes:
    return text.encode("utf-8", errors="surrogateescape")


def is_readable(text: str) -> bool:
    return not _UNREADABLE.search(text)
