"""Splits a command's text, as Slack escapes it, into words and mentions."""

import re
from xml.sax.saxutils import unescape

from bot.chat.platform import Account, Word

USER_ID = re.compile("[UW][A-Z0-9]+")

_PART = re.compile(r"<(?P<target>[^<>|]+)(?:\|(?P<label>[^<>]*))?>|(?P<word>[^\s<]+)")


def split(text: str) -> list[Word]:
    """A mention has only the name that the text gives it, and is taken for a person."""
    return [
        unescape(part["word"]) if part["word"] else _bracketed(part["target"], part["label"] or "")
        for part in _PART.finditer(text)
    ]


def _bracketed(target: str, label: str) -> Word:
    """Anything but a user goes back to what was typed, so that a refusal can quote it."""
    sigil, name, label = target[0], unescape(target[1:]), unescape(label)
    if sigil == "@" and USER_ID.fullmatch(name):
        return Account(name, label or name)
    if sigil in "@!":
        return "@" + (label or name).removeprefix("@")
    if sigil == "#":
        return "#" + (label or name)
    return label or unescape(target)
