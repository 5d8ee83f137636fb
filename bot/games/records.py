"""Reads a game's record as people write it: `F f B`, `FfBe`, `1. F f 2. B e` or `F,f,B`.

`_words` reduces the text to its moves, so a new notation starts there. `_play` then plays them.
"""

import re
from collections import deque
from dataclasses import dataclass

from bot.games.errors import RulesError
from bot.games.intermedium.grid import BadPath, Fault
from bot.games.normalise import tidy, unwrapped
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


@dataclass(frozen=True, slots=True)
class WrongSide:
    """Move `number` is written as the opponent's, in a record whose letter case names the sides."""

    number: int
    written: str
    turn: Side


@dataclass
class BadRecord(Exception):
    number: int
    """The first move that can't be played, from 1."""
    cause: RulesError | WrongSide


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
    history, refusal = _play(start, words)
    doubt = _wrong_side(start, words, history) if isinstance(start, RowPosition) else None
    if doubt and (refusal or words != text.split()):
        raise BadRecord(doubt.number, doubt)
    if refusal:
        raise BadRecord(len(history) + 1, refusal)
    return Record(history, doubt)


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
        pits += list(core) if re.fullmatch(run, core) else [word]
    return pits


def _path_parts(text: str) -> list[str]:
    """Whole paths, or pieces of one that has spaces or commas in it."""
    words = re.split(_COMMAS, re.sub(rf"(?<![\w:]){_NUMBER}", " ", text))
    return [part for word in words if (part := re.sub(f"^{_DASH}|{_DASH}$", "", word))]


def _play(position: Position, words: list[str]) -> tuple[tuple[Played, ...], RulesError | None]:
    """The moves up to the first that is refused, and why it was."""
    history: list[Played] = []
    waiting = deque(words)
    while waiting:
        played = _next_move(position, waiting)
        if isinstance(played, RulesError):
            return tuple(history), played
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
