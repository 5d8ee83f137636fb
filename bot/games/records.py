"""Reads a game's moves as people write them: `FfBe`, `1. F f 2. B e`, `F,f,B` or `d1e2`.

`_words` reduces the text to its moves, so a new notation starts there. `_play` then plays them.
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from bot.games.errors import RulesError
from bot.games.events import Sown
from bot.games.intermedium.grid import BadPath, Fault
from bot.games.normalise import tidy, unwrapped
from bot.games.oware import Oware
from bot.games.position import Played, Position
from bot.games.rows import PIT_WORD, RowPosition
from bot.games.sides import Side

_COMMENT = re.compile(r"\{[^{}]*\}")
# A result or a score. `3-4` is neither, but two pits by number.
_RESULT = re.compile(r"\s(?![1-6]-[1-6]$)(?:\d{1,2}-\d{1,2}|1/2-1/2|1⁄2-1⁄2|\*)$")
_NUMBER = r"\d+(?:\.+|\))"
_COMMAS = r"[\s,;、・/|]+"
_DASH = r"[-ー>→➡⇒]+"
_GAIN = re.compile(r"(?<=[A-Fa-f])\+\d+")
SQUARES = re.compile(r"\b([a-f][12])([a-f][12])\b")
"""PlayStrategy's form of an Oware move: its pit, then its landing. Files run from South's left."""
_PIT_AT = dict(zip([f + r for r in "12" for f in "abcdef"], "ABCDEFfedcba", strict=True))


@dataclass(frozen=True, slots=True)
class WrongSide:
    """Move `number` is written as the opponent's, in a record whose letter case names the sides."""

    number: int
    written: str
    turn: Side


@dataclass(frozen=True, slots=True)
class WrongLanding:
    """A move names the square on which it ends, and the rules end it on another."""

    written: str
    landing: str


@dataclass
class BadRecord(Exception):
    number: int
    """The first move that can't be played, from 1."""
    cause: RulesError | WrongSide | WrongLanding
    written: str = ""
    history: tuple[Played, ...] = ()
    """The moves before it."""


@dataclass(frozen=True, slots=True)
class Record:
    history: tuple[Played, ...]
    doubt: WrongSide | None = None
    """In a plain list of pits, the first that was played although its case is the other side's."""


def read_record(start: Position, text: str) -> Record:
    """Play the moves in `text` from `start`. Raises `BadRecord`.

    Letter case names the sides if the record uses both cases. Even then a plain list, with spaces
    alone between its pits, is accepted whenever it can be played, because scripts rely on that.
    """
    text = tidy(text)
    words = _words(start, text)
    squares = [SQUARES.fullmatch(word) if isinstance(start, Oware) else None for word in words]
    pits = [_PIT_AT[found[1]] if found else w for w, found in zip(words, squares, strict=True)]
    history, refused = _play(start, pits)
    doubt = _wrong_side(start, pits, history) if isinstance(start, RowPosition) else None
    faults: list[tuple[int, RulesError | WrongSide | WrongLanding]] = []
    if doubt and (refused or pits != text.split()):
        faults.append((doubt.number, doubt))
    faults += _wrong_landings(squares, history)
    faults += [(len(history) + 1, refused[1])] if refused else []
    if faults:
        number, cause = min(faults, key=lambda fault: fault[0])
        written = words[number - 1] if isinstance(start, RowPosition) else refused and refused[0]
        raise BadRecord(number, cause, written or "", history[: number - 1])
    return Record(history, doubt)


def _wrong_landings(
    squares: list[re.Match[str] | None], history: tuple[Played, ...]
) -> Iterator[tuple[int, WrongLanding]]:
    for number, (found, played) in enumerate(zip(squares, history, strict=False), 1):
        if found and (last := played.all_of(Sown)[0].path[-1]) != _PIT_AT[found[2]]:
            yield number, WrongLanding(found[0], next(s for s in _PIT_AT if _PIT_AT[s] == last))


def _words(start: Position, text: str) -> list[str]:
    text = _RESULT.sub("", _COMMENT.sub(" ", text).strip(' `"“”「」'))
    return _pits(text) if isinstance(start, RowPosition) else _path_parts(text)


def _pits(text: str) -> list[str]:
    text = _GAIN.sub(" ", re.sub(rf"(?i)\b{PIT_WORD} ?(?=\w\b)", "", text))
    # Without a number at the start or a letter anywhere, `3 4.` ends in a pit and a full stop.
    has_letters = re.search("[A-Fa-f]", text)
    if has_letters or re.match(rf"{_NUMBER} ?\d(?![.)])", text):
        text = re.sub(_NUMBER, " ", text)
    run = "[A-Fa-f]+" if has_letters else "[1-6]+"
    pits: list[str] = []
    for word in filter(None, re.split(rf"(?<=\S) ?{_DASH}(?= ?\S)|{_COMMAS}", text.strip())):
        core = unwrapped(word)
        pits += list(core) if re.fullmatch(run, core) or _has_a_slip(core) else [word]
    return pits


def _has_a_slip(word: str) -> bool:
    """Whether it is a run of pits with one other letter, which is then the move to blame."""
    return re.fullmatch("[A-Fa-f]{2,}[G-Zg-z][A-Fa-f]*", word) is not None and not word.islower()


def _path_parts(text: str) -> list[str]:
    """Whole paths, or pieces of one that has spaces or commas in it."""
    words = re.split(_COMMAS, re.sub(rf"(?<![\w:]){_NUMBER}", " ", text))
    return [part for word in words if (part := re.sub(f"^{_DASH}|{_DASH}$", "", word))]


def _play(
    position: Position, words: list[str]
) -> tuple[tuple[Played, ...], tuple[str, RulesError] | None]:
    """The moves up to the first that is refused, and that one's first word and fault."""
    history: list[Played] = []
    waiting = deque(words)
    while waiting:
        word, played = waiting[0], _next_move(position, waiting)
        if isinstance(played, RulesError):
            return tuple(history), (word, played)
        history.append(played)
        position = played.position
    return tuple(history), None


def _next_move(position: Position, waiting: deque[str]) -> Played | RulesError:
    """Takes one word, or as many as it needs to finish a path."""
    typed = waiting.popleft()
    attempt = _attempt(position, typed)
    while waiting and _is_unfinished(attempt):
        word = waiting.popleft()
        typed = f"{typed} {word}"
        longer = _attempt(position, typed)
        if "-" in word and isinstance(longer, RulesError) and not _is_unfinished(longer):
            break  # that was the next move, so the fault is that this one stops short
        attempt = longer
    return attempt


def _attempt(position: Position, typed: str) -> Played | RulesError:
    try:
        return position.play(position.read(typed))
    except RulesError as error:
        return error


def _is_unfinished(attempt: Played | RulesError) -> bool:
    return isinstance(attempt, BadPath) and attempt.fault is Fault.TOO_SHORT


def _wrong_side(start: Position, words: list[str], history: tuple[Played, ...]) -> WrongSide | None:
    letters = {word for word in words if re.fullmatch("[A-Fa-f]", word)}
    if len({letter.isupper() for letter in letters}) < 2:
        return None
    positions = (start, *(played.position for played in history))
    for number, (word, position) in enumerate(zip(words, positions, strict=False), 1):
        if position.turn and word in letters and position.read(word) != word:
            return WrongSide(number, word, position.turn)
    return None
