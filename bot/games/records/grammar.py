"""Arranges a record's tokens by this grammar, and stops at the first that has no place in it.

    record    = tag* [position] ["moves"] entry* [result]
    entry     = move number | group [gain] ["?"] | variation
    group     = word (dash word)*
    variation = "(" (variation | any other token)* ")"

It knows nothing of the games. Whether a word is a move is for a `Notation` to find out.
"""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import groupby, pairwise

from bot.games.errors import SeveralGames
from bot.games.records.tokens import Kind, Token, name_and_value, tokens_of

_GIVEN_ONCE = {"variant", "fen", "position"}
_PITS = re.compile("[A-Fa-f]+|[G-Ig-i]|[1-9]")
_COUNT = re.compile("[0-9]{1,3}")
_SCORE = re.compile("([0-9]{1,3})-([0-9]{1,3})")
_HIGHEST_PIT_NUMBER = 13
_AFTER_A_NUMBER = {Kind.WORD, Kind.QUERY, Kind.GAP}
_WORD_IN_COMMENT = re.compile(r"[^\W_]+|[;↖↗↙↘]")
_LIKE_A_MOVE = re.compile(r"[a-f]+|[g-i]|(?:[a-g]?[0-9])+|[ns][ew]|[;↖↗↙↘]", re.IGNORECASE)
_OPENS_WITH_ARTICLE = re.compile(" ?[Aa] [a-z]{3}")
_ENGLISH = re.compile(
    r"\b(?:[Bb]ad|[Dd]ead|[Ff]eed)\b|(?<=[a-z] )(?:a|be)(?= [a-z]{3})|\bI(?= [a-z]{2}|['’])"
)
"""Words of a comment that happen to be spelt with the pits' letters."""


class Slip(Enum):
    """Why a record's text can't be read, or could be read in two ways."""

    STRAY = auto()
    UNCLOSED = auto()
    BAD_TAG = auto()
    TWO_STARTS = auto()
    NO_MOVES = auto()
    OUT_OF_ORDER = auto()
    OUT_OF_STEP = auto()
    GAP = auto()
    COMMENT_OR_MOVES = auto()
    VARIATION_OR_MOVES = auto()
    NUMBER_OR_PIT = auto()
    NO_SUCH_NUMBER = auto()
    SEVERAL_NUMBERINGS = auto()
    RUN_TOGETHER = auto()


@dataclass
class Unreadable(Exception):
    slip: Slip
    written: str


@dataclass(slots=True)
class Group:
    """A word, or several joined by dashes."""

    words: list[str]
    number: str = ""
    """The move number just before it, unless that only repeats the last one."""
    aside: str = ""
    """Bare pits in brackets after it, which may be a variation or may be more of its turn."""
    query: str = ""
    """A `?` before it, which may doubt the last move or may stand for one that is missing."""

    def __str__(self) -> str:
        return "-".join(self.words)

    @property
    def is_numeric(self) -> bool:
        return all(word.isdigit() for word in self.words)


@dataclass(slots=True)
class Sheet:
    """A record as it is written."""

    tags: dict[str, str] = field(default_factory=dict)
    position: str = ""
    groups: list[Group] = field(default_factory=list)
    fault: Unreadable | None = None
    """What follows the groups, if it breaks the grammar."""


def parse(text: str, like_a_position: re.Pattern[str], *, has_start: bool) -> Sheet:
    """Arrange `text` into tags, a position and groups of words. Raises `SeveralGames`.

    `has_start` means that a position is given apart from the text.
    """
    parser = _Parser(text, tokens_of(text, like_a_position), has_start=has_start)
    try:
        parser.record()
    except Unreadable as fault:
        parser.sheet.fault = fault
    return parser.sheet


class _Parser:
    """One method for each rule of the grammar."""

    def __init__(self, text: str, tokens: Iterable[Token], *, has_start: bool) -> None:
        self.sheet = Sheet()
        self._text = text.strip()
        self._has_start = has_start
        self._is_one_line = len(self._text.splitlines()) == 1
        self._tokens = deque(each for each in tokens if not self._is_comment(each))
        self._number: int | None = None
        self._groups_before_number = 0
        self._new_number = ""
        self._gap: Token | None = None
        self._has_just_moved = False

    def record(self) -> None:
        sheet = self.sheet
        while tag := self._take(Kind.TAG):
            self._tag(tag)
        sheet.position = sheet.tags.get("fen") or sheet.tags.get("position", "")
        if position := self._take(Kind.POSITION):
            if sheet.position:
                raise Unreadable(Slip.TWO_STARTS, position.text)
            sheet.position = position.text
        self._take(Kind.MOVES)
        self._find_bare_move_numbers()
        while self._tokens:
            token = self._tokens.popleft()
            self._entry(token)
            self._has_just_moved = token.kind is Kind.WORD
        if sheet.groups and self._is_result(sheet.groups[-1]):
            sheet.groups.pop()
        if self._text and not (sheet.tags or sheet.position or sheet.groups):
            raise Unreadable(Slip.NO_MOVES, self._text)

    def _tag(self, tag: Token) -> None:
        name, value = name_and_value(tag)
        if name in _GIVEN_ONCE and name in self.sheet.tags:
            raise SeveralGames
        self.sheet.tags[name] = value

    def _entry(self, token: Token) -> None:
        match token.kind:
            case Kind.WORD:
                self._group(token)
            case Kind.MOVE_NUMBER:
                self._move_number(token)
            case Kind.OPEN:
                self._variation()
            case Kind.QUERY if self._has_just_moved:
                self._gap = token
            case Kind.QUERY | Kind.GAP:
                self._gap = replace(token, kind=Kind.GAP)
            case Kind.DRAW if not self._tokens:
                pass
            case Kind.DRAW | Kind.TAG if self.sheet.groups and self._tokens:
                raise SeveralGames
            case Kind.LINE_COMMENT:
                raise Unreadable(Slip.COMMENT_OR_MOVES, token.text)
            case _:
                slips = {"{": Slip.UNCLOSED, "[": Slip.BAD_TAG}
                raise Unreadable(slips.get(token.text[0], Slip.STRAY), token.text)

    def _group(self, first: Token) -> None:
        if self._gap and self._gap.kind is Kind.GAP:
            raise Unreadable(Slip.GAP, self._gap.text)
        group = Group([first.text], self._new_number, query=self._gap.text if self._gap else "")
        self._new_number, self._gap = "", None
        while dash := self._take(Kind.DASH):
            if word := self._take(Kind.WORD) or self._take_last_pit():
                group.words.append(word.text)
            else:
                raise Unreadable(Slip.STRAY, f"{group}{dash.text}")
        self.sheet.groups.append(group)
        # `3+6` may as well be a move and its extra turn.
        if (gain := self._take(Kind.GAIN)) and group.is_numeric:
            raise Unreadable(Slip.NUMBER_OR_PIT, gain.text)

    def _move_number(self, token: Token) -> None:
        """Take a move number. One that doesn't count up shows a lost line, or is really a pit."""
        groups, digits = self.sheet.groups, token.text.rstrip(". :)")
        if self._number is None and not self._tokens and all(g.is_numeric for g in groups):
            groups.append(Group([digits]))  # a pit and a full stop
            return
        number, is_reply = int(digits), ".." in token.text
        since = len(groups) - self._groups_before_number
        if self._number is not None:
            if number == 1 and self._number > 1:
                raise SeveralGames
            is_repeat = number == self._number and (is_reply or since == 1)
            is_in_order = since > 0 and (is_repeat or number == self._number + 1)
        elif groups:
            is_in_order = number == 2 and not groups[-1].is_numeric
        else:
            is_in_order = (number == 1 and not is_reply) or self._starts_anywhere
        if not is_in_order:
            raise Unreadable(Slip.OUT_OF_ORDER, token.text)
        if is_reply and groups and number != (self._number or 1):
            raise Unreadable(Slip.GAP, token.text)
        self._new_number = "" if is_reply or number == self._number else token.text
        self._number, self._groups_before_number = number, len(groups)

    def _variation(self) -> None:
        """Skip a variation. It counts brackets instead of calling itself, so any depth is safe."""
        depth = 1
        inside: list[str] = []
        while depth:
            if not self._tokens:
                raise Unreadable(Slip.UNCLOSED, f"({' '.join(inside)}")
            token = self._tokens.popleft()
            # The end of `(3 2)` looks like a move number.
            closes = token.kind in {Kind.CLOSE, Kind.MOVE_NUMBER} and token.text.endswith(")")
            depth += (token.kind is Kind.OPEN) - closes
            if token.kind not in {Kind.OPEN, Kind.CLOSE, Kind.DASH, Kind.QUERY, Kind.GAP}:
                inside.append(token.text.removesuffix(")"))
        if inside and all(map(_PITS.fullmatch, inside)):
            aside = f"({' '.join(inside)})"
            if self.sheet.groups:
                self.sheet.groups[-1].aside = aside
            elif aside != "(1)":
                raise Unreadable(Slip.VARIATION_OR_MOVES, aside)

    def _is_result(self, last: Group) -> bool:
        """Whether the last group is a score, as `25-23` is. After numbers, `2-1` is two pits."""
        if not (score := _SCORE.fullmatch(str(last))):
            return False
        if score[0] in {"1-0", "0-1"} or max(map(int, score.groups())) > _HIGHEST_PIT_NUMBER:
            return True
        others = self.sheet.groups[:-1]
        if others and not any(group.is_numeric for group in others):
            return True
        return score[0] == self.sheet.tags.get("result")

    def _is_comment(self, token: Token) -> bool:
        """Whether text after `;` is a comment.

        People also part moves with `;`, so a comment can't begin with a move. A command loses
        its line ends, so on one line a comment can't hold a move or another `;` at all.
        """
        if token.kind is not Kind.LINE_COMMENT:
            return False
        text = _ENGLISH.sub("x", token.text[1:])
        words = _WORD_IN_COMMENT.findall(text)
        if not self._is_one_line and re.search("[h-z]", text):
            words = [] if _OPENS_WITH_ARTICLE.match(text) else words[:1]
        return not any(map(_LIKE_A_MOVE.fullmatch, words))

    def _find_bare_move_numbers(self) -> None:
        """Take the numbers in `1 F f 2 B e` as move numbers. Refuse a table of numbers alone."""
        tokens = list(self._tokens)
        if not tokens or tokens[0].text != "1":
            return
        if sum(each.kind is Kind.WORD and not each.text.isdigit() for each in tokens) > 1:
            for at, (token, following) in enumerate(pairwise(tokens)):
                if _COUNT.fullmatch(token.text) and following.kind in _AFTER_A_NUMBER:
                    tokens[at] = replace(token, kind=Kind.MOVE_NUMBER)
            self._tokens = deque(tokens)
            return
        rows = [list(row) for _line, row in groupby(tokens, lambda each: each.line)]
        if rows[1:] and rows[0][1:] and all(r[0].text == str(n) for n, r in enumerate(rows, 1)):
            raise Unreadable(Slip.NUMBER_OR_PIT, "1")

    @property
    def _starts_anywhere(self) -> bool:
        return self._has_start or bool(self.sheet.position)

    def _take(self, kind: Kind) -> Token | None:
        return self._tokens.popleft() if self._tokens and self._tokens[0].kind is kind else None

    def _take_last_pit(self) -> Token | None:
        """Take the `5.` of `6-6-2-5.`, which looks like a move number."""
        last = self._take(Kind.MOVE_NUMBER) if len(self._tokens) == 1 else None
        return replace(last, text=last.text.rstrip(".")) if last else None
