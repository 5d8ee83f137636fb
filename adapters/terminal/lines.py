"""Reads one typed line: who speaks, in which channel, and what they say."""

import re
from dataclasses import dataclass, replace

from bot.chat.platform import Account, Kind, Word
from bot.games.normalise import fold, plain_forms

BOT_NAME = "mancala"
DEFAULT_CHANNEL = "general"

_PREFIX = re.compile(
    r"(?![/\[])(?P<speaker>[^\s:#]*)(?:#(?P<channel>[^\s:]+))? ?:(?P<rest>.*)", re.DOTALL
)
_EMPHASIS = "*_~`"
_PUNCTUATION = ".,;:!?。、"


@dataclass(frozen=True, slots=True)
class Line:
    speaker: str
    channel: str
    text: str
    picked: Account | None = None


def read_line(typed: str, default_speaker: str) -> Line:
    """Parse a line. A prefix such as `carol#lounge:` sets speaker and channel for it alone."""
    typed = plain_forms(typed).strip().lstrip("\ufeff")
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
    """The account for a name, ignoring letter case and a leading @."""
    return Account(fold(name).lstrip("@") or name, name)


def words_of(text: str) -> list[Word]:
    return [_word(word) for word in text.split()]


def _word(typed: str) -> Word:
    """Read a word as a mention if it is one, even with emphasis or punctuation: `**@bob**,`."""
    emphasis, at, rest = typed.partition("@")
    name = rest.rstrip(_PUNCTUATION) or rest
    is_mention = at and not emphasis.strip(_EMPHASIS) and name.endswith(emphasis)
    name = name.removesuffix(emphasis)
    return _mention(name) if is_mention and name else typed


def _mention(name: str) -> Account:
    name = name.rstrip(_PUNCTUATION) or name
    if fold(name) == BOT_NAME:
        return Account(BOT_NAME, BOT_NAME, Kind.THIS_BOT)
    return replace(account_named(name), name_is_a_guess=True)
