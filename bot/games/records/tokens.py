"""Cuts a record's text into tokens: the first of three steps, before its grammar and its moves.

Every character belongs to one token, and one that means nothing here is `UNKNOWN`. The time is
linear, because a pattern that fails gives up before the next place where it could begin again.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from bot.games.normalise import PIT_WORD, QUOTES, tidy

# What a Japanese keyboard's hyphen key gives, and the 番 of `3番`, count as letters in Unicode.
_LETTER_OR_DIGIT = r"[^\W_ー番]"
_ARROW = r"[↖↗↙↘⬉⬈⬋⬊⇖⇗⇙⇘]|:arrow_(?:upper|lower)_(?:left|right):"
# A value in plain quotes may hold anything, if it escapes those. Phones turn them into curly ones.
_VALUE = rf'"(?:[^"\\]|\\.)*"|[{QUOTES}][^\[\]]*[{QUOTES}]'
_TAG = re.compile(rf"\[\s?(\w+)\s?({_VALUE})\s?\]")
_SEPARATORS = ",;、/|"
# As in `6,,5`. A row may be padded with empty fields, and `// ` opens a remark.
_EMPTY_FIELD = (
    rf"(?<=.)(?!// )(?P<separator>[{_SEPARATORS}]) ?(?:[{QUOTES}]{{2}})?(?P=separator)"
    rf"(?= ?[\w{QUOTES}])"
)
_EMOJI_MODIFIERS = str.maketrans("", "", "\ufe0e\ufe0f\u20e3")


class Kind(Enum):
    """The kinds of token. Each value is a pattern, and the first that matches decides."""

    TAG = rf"\[\s?\w+\s?(?:{_VALUE})\s?\]"
    BRACED_COMMENT = r"\{[^{}]*\}"
    LINE_COMMENT = rf"(?<!\S);.*|; (?!{PIT_WORD}|[ns][ew]\b)[a-f]*[g-z][a-z].*"
    """From `;` to the line's end. After a move it needs a word, as `F; f` is two moves."""
    DRAW = r"1[/⁄]2 ?- ?1[/⁄]2"
    MOVE_NUMBER = r"[0-9]{1,3}(?:\.+(?: \.\.+)?|[:)])"
    GAIN = r"\+[0-9]+"
    QUERY = rf"(?<![^\s.{_SEPARATORS}{QUOTES}])\?+(?![?!])|\(\?\)"
    """A `?` that stands apart. It may doubt the move before it, or stand for an unknown one."""
    GAP = rf"\.\.+|--(?![->])|(?<=[ ,])[_*.]+(?=[ ,])|{_EMPTY_FIELD}"
    """What people write in place of a move that is missing."""
    ANNOTATION = r"\$[0-9]+|\+/?-|-/?\+|[!?+=±∓⩲⩱∞]|(?<=\w)#(?!\w)"
    PIT_WORD = rf"{PIT_WORD} ?(?=[a-z0-9]\b)|番"
    MOVES = r"moves\b:?"
    WORD = rf"[a-z][0-9]{{1,2}}:[0-9]+|(?:{_LETTER_OR_DIGIT}|{_ARROW})+"
    BULLET = r"^[-•>] "
    DASH = r"[-ー>→➡⇒]+"
    OPEN = r"\("
    CLOSE = r"\)"
    SPACE = rf"```(?:[po]gn|te?xt|csv)\b|[\s,;.。、・/|*_{QUOTES}]"
    UNKNOWN = r".[^\s{}()\[\]]*"
    POSITION = "(?!)"
    """A starting position. It is sought only after the tags, as its numbers could be moves."""


_TOKEN = re.compile(
    "|".join(f"(?P<{kind.name}>{kind.value})" for kind in Kind), re.IGNORECASE | re.MULTILINE
)
_SKIPPED = {Kind.SPACE, Kind.BULLET, Kind.PIT_WORD, Kind.BRACED_COMMENT, Kind.ANNOTATION}
_BEFORE_POSITION = {Kind.SPACE, Kind.BRACED_COMMENT, Kind.LINE_COMMENT, Kind.TAG}
_LIST = re.compile(r"\[(?!\s?[a-z]*[g-z])([^\[\]]*)\]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    text: str
    line: int


def tokens_of(typed: str, like_a_position: re.Pattern[str]) -> Iterator[Token]:
    """The tokens that matter, without spaces, comments in braces or annotations such as `?!`."""
    text = "\n".join(map(tidy, typed.splitlines())).translate(_EMOJI_MODIFIERS).strip()
    if as_a_program_prints_it := _LIST.fullmatch(text):
        text = as_a_program_prints_it[1]
    at, line, has_begun = 0, 1, False
    while found := _TOKEN.match(text, at):
        kind = Kind[str(found.lastgroup)]
        if not has_begun and kind not in _BEFORE_POSITION:
            has_begun = True
            if position := like_a_position.match(text, at):
                kind, found = Kind.POSITION, position
        if kind not in _SKIPPED:
            yield Token(kind, found[0], line)
        at, line = found.end(), line + found[0].count("\n")


def name_and_value(tag: Token) -> tuple[str, str]:
    """A tag's name, in lower case, and its value."""
    found = _TAG.fullmatch(tag.text)
    assert found is not None
    return found[1].casefold(), found[2][1:-1].strip()
