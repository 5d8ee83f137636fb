"""Reads one typed line: who speaks, in which channel, and what they say."""

import re
import unicodedata
from dataclasses import dataclass, replace

from bot.chat.platform import Account, Kind, Word
from bot.games.normalise import fold

BOT_NAME = "mancala"
DEFAULT_CHANNEL = "general"

_PREFIX = re.compile(
    r"(?![/\[])(?P<speaker>[^\s:#]*)(?:#(?P<channel>[^\s:]+))? ?:(?P<rest>.*)", re.DOTALL
)
_MENTION = re.compile(r"([*_~`]*)@(?P<name>.+?)\1[.,;:!?。、]*")


@dataclass(frozen=True, slots=True)
class Line:
    speaker: str
    channel: str
    text: str
    picked: Account | None = None


def read_line(typed: str, default_speaker: str) -> Line:
    """Both parts of a prefix such as `carol#lounge:` hold for that line alone."""
    typed = unicodedata.normalize("NFKC", typed).strip().lstrip("\ufeff")
    prefix = _PREFIX.fullmatch(typed)
    if prefix is None:
        return Line(default_speaker, DEFAULT_CHANNEL, typed)
    channel = fold(prefix["channel"] or DEFAULT_CHANNEL)
    return Line(prefix["speaker"] or default_speaker, channel, prefix["rest"].strip())


def with_pick(line: Line) -> Line:
    """Splits the person off a line such as `[Challenge a friend] @bob`."""
    control, at, name = line.text.rpartition("@")
    if not (at and name and len(name.split()) == 1 and not name.endswith("]") and control.strip()):
        return line
    return replace(line, text=control.strip(), picked=_mention(name))


def account_named(name: str) -> Account:
    """Letter case and a leading @ don't make a different person."""
    return Account(fold(name).lstrip("@") or name, name)


def words_of(text: str) -> list[Word]:
    mentions = ((word, _MENTION.fullmatch(word)) for word in text.split())
    return [_mention(found["name"]) if found else word for word, found in mentions]


def _mention(name: str) -> Account:
    name = name.rstrip(".,;:!?。、") or name
    if fold(name) == BOT_NAME:
        return Account(BOT_NAME, BOT_NAME, Kind.THIS_BOT)
    return replace(account_named(name), name_is_a_guess=True)
