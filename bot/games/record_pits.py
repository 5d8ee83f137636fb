"""Works out which pits a record's words name, in a game on the two-row board."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.games.oware import Oware
from bot.games.position import Position
from bot.games.record_grammar import Group
from bot.games.rows import NAMES, PITS
from bot.games.sides import Side

_SOUTH, _NORTH = ("".join(NAMES[pit] for pit in PITS[side]) for side in Side)
_LETTER = f"[{_SOUTH}{_NORTH}]"
_SQUARE = f"([{_NORTH}][12])"
SQUARES = re.compile(f"{_SQUARE}-?{_SQUARE}", re.IGNORECASE)
"""PlayStrategy's form of an Oware move: its pit, then its landing. Files run from South's left."""
SQUARE_OF = {
    pit: f"{file}{rank}"
    for rank, row in ((1, _SOUTH), (2, _NORTH[::-1]))
    for file, pit in zip(_NORTH, row, strict=True)
}
_PIT_AT = {square: pit for pit, square in SQUARE_OF.items()}


@dataclass(frozen=True, slots=True)
class Numbering:
    """The numbers of each side's pits, in sowing order."""

    south: range
    north: range

    @classmethod
    def starting(cls, south: int, north: int) -> "Numbering":
        return cls(range(south, south + len(_SOUTH)), range(north, north + len(_NORTH)))

    @property
    def letters(self) -> dict[str, str]:
        """By number."""
        return dict(zip(map(str, (*self.south, *self.north)), _SOUTH + _NORTH, strict=True))


USUAL = Numbering.starting(1, 1)


def other_numberings(start: Position) -> list[Numbering]:
    """From 0, or round the board, where a store that is sown into may have a number too."""
    stores = (0,) if isinstance(start, Oware) else (0, 1)
    round_the_board = (
        Numbering.starting(first, first + len(_SOUTH) + store)
        for first in (1, 0)
        for store in stores
    )
    return [Numbering.starting(0, 0), *round_the_board]


@dataclass(frozen=True, slots=True)
class Pit:
    """One move, and all that the record says about it."""

    written: str
    letter: str | None = None
    """None if the word names no pit."""
    names_side: bool = False
    landing: str | None = None
    joined_in: str = ""
    """Its word or group, if that could be meant otherwise unless it is all one turn."""
    number: str = ""
    aside: str = ""

    def renumbered(self, numbering: Numbering) -> "Pit":
        is_round = numbering.south != numbering.north
        return replace(self, letter=numbering.letters.get(self.written), names_side=is_round)


def pits_of(groups: Sequence[Group], start: Position) -> Iterator[Pit]:
    """Letter case names the sides if the record uses both cases."""
    is_alone = len(groups) == 1 and len(groups[0].words) == 1
    split = [[_split(word, is_alone=is_alone) for word in group.words] for group in groups]
    letters = [each for group in split for word in group for each in word if _is_letter(each)]
    has_both_cases = len({letter.isupper() for letter in letters}) == 2
    by_number = USUAL.letters
    for group, words in zip(groups, split, strict=True):
        name = str(group)
        if isinstance(start, Oware) and (squares := SQUARES.fullmatch(name)):
            pit, landing = (_PIT_AT[square.lower()] for square in squares.groups())
            yield Pit(name, pit, names_side=True, landing=landing)
            continue
        moves = [each for word in words for each in word]
        # `1-5` may be one move, from and to. `bad` among other words may be a remark.
        is_pair = len(words) == len(moves) == 2
        is_word = max(map(len, words)) > 2 and not is_alone
        is_doubtful = (is_pair or is_word) and (group.is_numeric or not has_both_cases)
        for at, move in enumerate(moves):
            yield Pit(
                move,
                letter=move if _is_letter(move) else by_number.get(move),
                names_side=has_both_cases and _is_letter(move),
                joined_in=name if at and is_doubtful else "",
                number="" if at else group.number,
                aside=group.aside if at == len(moves) - 1 else "",
            )


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word in _SOUTH + _NORTH


def _split(word: str, *, is_alone: bool) -> list[str]:
    """`FfBe` is four moves, and so is `6625` if it is the whole record. `12` is one number."""
    is_run = re.fullmatch(f"{_LETTER}+", word)
    has_one_slip = re.fullmatch(f"{_LETTER}{{4,}}[A-Za-z]{_LETTER}*", word) and not word.islower()
    is_run_of_digits = is_alone and re.fullmatch(f"[1-{len(_SOUTH)}]{{3,}}", word)
    return list(word) if is_run or has_one_slip or is_run_of_digits else [word]
