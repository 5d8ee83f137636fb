"""The notation of the two-row games: counts for a position, and letters or numbers for moves."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from string import ascii_lowercase, ascii_uppercase

from bot.games.errors import Flaw, GameOver, ImpossiblePosition, MalformedMove
from bot.games.events import Sown
from bot.games.outcome import LAST_MOVE, Outcome, Reason
from bot.games.position import Line, Played, Position
from bot.games.records.grammar import Group, Slip
from bot.games.records.notation import (
    TURN,
    BadRecord,
    Cause,
    Notation,
    Numbering,
    Record,
    WrongLanding,
    WrongSide,
    attempt,
)
from bot.games.rows import LAYOUTS, SIX, Layout, RowPosition
from bot.games.sides import Side

OGN = r"(?:[0-9]+-){4,}[sn]"
_RUNS = r"[0-9]+s?(?:, ?[0-9]+s?)*"
PLAYSTRATEGY = (
    rf"(?=[0-9, ]*[0-9]s|6/)(?P<north>{_RUNS})/(?P<south>{_RUNS})"
    r" (?P<stores>[0-9]+ [0-9]+) (?P<turn>[sn])(?: [0-9]+\b(?![.:)]))?"
)
_COUNTS = r"(?:[0-9]+|[-ーx])(?:[ ,、]+(?:[0-9]+|[-ーx])){2,}"
_SPACED_ROW = r"(?:[0-9]+[ ,]+){5,6}[0-9]+"
_JOINED_ROW = r"(?:[0-9]+[,-]){5,6}[0-9]+"


@dataclass(frozen=True, slots=True)
class Pit:
    """One move, and all that the record says about it."""

    written: str
    letter: str | None = None
    """The pit that it names, if any."""
    names_side: bool = False
    landing: str | None = None
    """Where it says that it ends, as `landing_name` gives it."""
    joined_in: str = ""
    """Its word or group, if that could be meant otherwise unless it is all one turn."""
    number: str = ""
    aside: str = ""
    query: str = ""

    def renumbered(self, numbering: Numbering) -> "Pit":
        is_round = numbering.south != numbering.north
        return replace(self, letter=_letters(numbering).get(self.written), names_side=is_round)


Step = tuple[Pit, Played]


class RowNotation(Notation):
    position_shapes = (
        rf"{OGN}\b",
        PLAYSTRATEGY,
        rf"{_COUNTS}\s?[/|・]\s?{_COUNTS}{TURN}",
        # These can't be read, but are as likely meant for a position as for moves.
        r"[0-9]+s[,/].*",
        rf"{_SPACED_ROW}\n{_SPACED_ROW}\Z",
        rf"{_JOINED_ROW}[ ;/|]+{_JOINED_ROW}\Z",
        rf"{_SPACED_ROW}[ ,]+{_SPACED_ROW}[ ,]*(?:south|north|[sn])\b",
    )
    wrong_total = Flaw.SEED_COUNT
    """The flaw of a position with too many seeds or too few."""
    numbers_stores = True
    """Someone who numbers the pits round the board may count the stores too."""

    def __init__(self, layout: Layout = SIX) -> None:
        self._layout = layout
        self._usual = self._numbered_from(1, 1)
        self._letters = "".join(layout.names[pit] for side in Side for pit in layout.pits[side])

    def move_with_landing(self, written: str) -> Pit | None:
        """Read a move that names where it ends, if this game's records have such a form."""
        return None

    def landing_name(self, pit: str) -> str:
        """What that form calls the pit in which a move ends."""
        return pit

    def others_play_on(self, position: Position) -> bool:
        """Whether the game is over here, though other programs' records may have more moves."""
        return False

    def may_be_counts(self, words: Sequence[str], start: Position) -> bool:
        assert isinstance(start, RowPosition)
        if not all(re.fullmatch("[0-9]{1,3}", word) for word in words):
            return False
        seeds, pits = sum(map(int, words)), len(self._letters)
        is_whole_set = seeds == sum(start.cells) or seeds % pits == 0
        return len(words) in {pits, len(start.cells)} and is_whole_set

    def translated(self, text: str, start: Position) -> str | None:
        assert isinstance(start, RowPosition)
        return _from_ogn(text, start) or _from_playstrategy(text, start)

    def checked(self, position: Position, start: Position) -> Position:
        assert isinstance(position, RowPosition)
        assert isinstance(start, RowPosition)
        text, seeds, wanted = str(position), sum(position.cells), sum(start.cells)
        if seeds != wanted:
            raise ImpossiblePosition(text, self.wrong_total, found=seeds, allowed=wanted)
        has_majority = position.ends_at_majority and position.decided_for
        if position.turn is None:
            if not position.is_won_on_score:
                if sum(map(position.row_is_empty, Side)) != 1:
                    raise ImpossiblePosition(text, Flaw.RACE_NOT_WON)
                return position
            if all(map(position.row_is_empty, Side)):
                return position
            if not has_majority:
                raise ImpossiblePosition(text, Flaw.NOT_SWEPT)
            return replace(position, outcome=Outcome(position.leader, Reason.MAJORITY))
        if has_majority:
            raise ImpossiblePosition(text, Flaw.ALREADY_WON, position.decided_for)
        if not position.count_moves():
            raise ImpossiblePosition(text, Flaw.NO_MOVE, position.turn)
        if position.ends_with_either_row and position.row_is_empty(position.turn.opponent):
            raise ImpossiblePosition(text, Flaw.ROW_EMPTIED, position.turn.opponent)
        return position

    def play(self, opening: Line, groups: Sequence[Group]) -> Record:
        """Play each pit. Numbers count from 1 on each side, or else in the only way that plays."""
        # Every game is over by then, so more would only cost time.
        pits = list(islice(self._pits_of(groups), LAST_MOVE + 1))
        numbers = [pit for pit in pits if pit.written.isdigit()]
        odd = next((pit.written for pit in numbers if pit.letter is None), None)
        if odd is None or len(numbers) < max(2, len(pits)):
            return Record(self._play_pits(opening, pits), self._usual if numbers else None)
        readings = {}
        for numbering in self._other_numberings():
            with suppress(BadRecord):
                line = self._play_pits(opening, (pit.renumbered(numbering) for pit in pits))
                readings[line.moves] = Record(line, numbering)
        if len(readings) == 1:
            return readings.popitem()[1]
        usual = [pit.written for pit in pits].index(odd)
        cause = Slip.SEVERAL_NUMBERINGS if readings else Slip.NO_SUCH_NUMBER
        raise BadRecord(self._play_pits(opening, pits[:usual]), odd, cause)

    def _other_numberings(self) -> list[Numbering]:
        """The numberings from 0 on each side, and those that go round the board."""
        stores = (0, 1) if self.numbers_stores else (0,)
        width = self._layout.width
        round_the_board = (
            self._numbered_from(first, first + width + store)
            for first in (1, 0)
            for store in stores
        )
        return [self._numbered_from(0, 0), *round_the_board]

    def _numbered_from(self, south: int, north: int) -> Numbering:
        width = self._layout.width
        return Numbering(range(south, south + width), range(north, north + width))

    def _is_letter(self, word: str) -> bool:
        return len(word) == 1 and word in self._letters

    def _split(self, word: str, *, is_alone: bool) -> list[str]:
        """Split a word into moves. `FfBe` is four, as is `6625` if it stands alone.

        Digits that hold 11, 12 or 13 stay whole, as those are pits if counted round the board.
        """
        letter, digit = f"[{self._letters}]", f"(?!1[123])[1-{self._layout.width}]"
        is_run = re.fullmatch(f"{letter}+", word)
        has_one_slip = re.fullmatch(f"{letter}{{4,}}[A-Za-z]{letter}*", word) and not word.islower()
        is_run_of_digits = is_alone and re.fullmatch(f"(?:{digit}){{3,}}", word)
        return list(word) if is_run or has_one_slip or is_run_of_digits else [word]

    def _pits_of(self, groups: Sequence[Group]) -> Iterator[Pit]:
        """The moves that the groups name. Letter case names the sides if both cases are used."""
        is_alone = len(groups) == 1 and len(groups[0].words) == 1
        split = [[self._split(word, is_alone=is_alone) for word in group.words] for group in groups]
        letters = [
            each for group in split for word in group for each in word if self._is_letter(each)
        ]
        has_both_cases = len({letter.isupper() for letter in letters}) == 2
        by_number = _letters(self._usual)
        for group, words in zip(groups, split, strict=True):
            name = str(group)
            if pit := self.move_with_landing(name):
                yield pit
                continue
            moves = [each for word in words for each in word]
            # `1-5` may be one move, from and to. `bad` among other words may be a remark.
            is_pair = len(words) == len(moves) == 2
            is_word = max(map(len, words)) > 2 and not is_alone
            is_doubtful = (is_pair or is_word) and (group.is_numeric or not has_both_cases)
            names_pits = set(group.aside) <= {*"( )", *by_number, *self._letters}
            aside = group.aside if names_pits else ""
            for at, move in enumerate(moves):
                yield Pit(
                    move,
                    letter=move if self._is_letter(move) else by_number.get(move),
                    names_side=has_both_cases and self._is_letter(move),
                    joined_in=name if at and is_doubtful else "",
                    number="" if at else group.number,
                    query="" if at else group.query,
                    aside=aside if at == len(moves) - 1 else "",
                )

    def _play_pits(self, opening: Line, pits: Iterable[Pit]) -> Line:
        line, position = opening, opening.start
        steps: list[Step] = []
        for pit in pits:
            if steps and pit.letter and self.others_play_on(position):
                continue
            if pit.query and not pit.names_side:
                raise BadRecord(line, pit.query, Slip.GAP)
            if steps and pit.letter and (number := _doubtful_number(steps, pit)):
                raise BadRecord(line, number, Slip.NUMBER_OR_PIT)
            played = self._play_pit(position, pit, steps[-1] if steps else None)
            if not isinstance(played, Played):
                written = pit.joined_in if played is Slip.RUN_TOGETHER else pit.written
                raise BadRecord(line, written, played)
            line, position = line.then(played.move), played.position
            steps.append((pit, played))
        _check_asides(line, steps)
        _check_move_numbers(line, steps)
        return line

    def _play_pit(self, position: Position, pit: Pit, last: Step | None) -> Played | Cause:
        if position.turn is None:
            return GameOver() if pit.letter else Slip.STRAY
        if pit.letter is None:
            legal = tuple(position.legal_moves())
            return (
                Slip.NO_SUCH_NUMBER if pit.written.isdigit() else MalformedMove(pit.written, legal)
            )
        again_after = last[1].move if last and last[1].side is position.turn else None
        if pit.joined_in and not again_after:
            return Slip.RUN_TOGETHER
        if pit.names_side and position.read(pit.letter) != pit.letter:
            return WrongSide(pit.written, position.turn, again_after)
        played = attempt(position, pit.letter)
        if isinstance(played, Played) and pit.landing:
            landing = played.all_of(Sown)[0].path[-1]
            if self.landing_name(landing) != pit.landing:
                return WrongLanding(pit.written, self.landing_name(landing))
        return played


def _letters(numbering: Numbering) -> dict[str, str]:
    """The letter of the pit that each number stands for."""
    south = zip(map(str, numbering.south), ascii_uppercase, strict=False)
    return dict((*south, *zip(map(str, numbering.north), ascii_lowercase, strict=False)))


def _check_asides(line: Line, steps: Sequence[Step]) -> None:
    """Refuse pits in brackets, such as `(F)`, unless the sides show that they weren't played."""
    for count, (pit, played) in enumerate(steps, 1):
        may_be_extra_turn = count == len(steps) and played.position.turn is played.side
        if pit.aside and (may_be_extra_turn or not pit.names_side):
            raise BadRecord(line.up_to(count), pit.aside, Slip.VARIATION_OR_MOVES)


def _doubtful_number(steps: Sequence[Step], pit: Pit) -> str | None:
    """A number among letters that could count moves, or seeds as on the button `C 4`."""
    first = steps[0][0].written
    if pit.landing:
        return None
    if first.isdigit():
        return None if pit.written.isdigit() else first
    seeds = [len(sown.path) for sown in steps[-1][1].all_of(Sown)[:1]]
    could_count = pit.written.isdigit() and int(pit.written) in {*seeds, *range(len(steps) + 2)}
    return pit.written if could_count else None


def _check_move_numbers(line: Line, steps: Sequence[Step]) -> None:
    """Refuse a move number on the wrong side's turn, where nothing else names the sides."""
    numbered = [at for at, (pit, _) in enumerate(steps) if pit.number and not pit.names_side]
    sides = [played.side for _, played in steps]
    if any(len(set(sides[at:end])) > 1 for at, end in pairwise([*numbered, len(steps)])):
        for at in numbered[1:]:
            if sides[at] is not sides[numbered[0]] or sides[at] is sides[at - 1]:
                raise BadRecord(line.up_to(at), steps[at][0].number, Slip.OUT_OF_STEP)


def _from_ogn(text: str, start: RowPosition) -> str | None:
    """Translate OGN, which lists A to F, a to f, the two stores and the side to move."""
    if not re.fullmatch(f"(?:[0-9]{{1,3}}-){{{len(start.cells)}}}[sn]", text):
        return None
    *pits, south, north, turn = text.split("-")
    counts, width = [int(count) for count in pits], start.layout.width
    return _as_ours([counts[:width], counts[width:]], [int(south), int(north)], turn, start)


def _from_playstrategy(text: str, start: RowPosition) -> str | None:
    """Translate PlayStrategy's f to a, then A to F. `4S` is four seeds, `4` four empty pits."""
    found = re.fullmatch(PLAYSTRATEGY, text)
    if found is None or re.search("[0-9]{4}", text):
        return None
    rows = [_expanded(found["south"]), _expanded(found["north"])[::-1]]
    stores = [int(count) for count in found["stores"].split()]
    # After a sweep it counts the last seeds in the stores, and still shows them in the pits.
    if sum(stores) == sum(start.cells):
        rows = [[0] * len(row) for row in rows]
    return _as_ours(rows, stores, found["turn"], start)


def _expanded(runs: str) -> list[int]:
    row = []
    for run in runs.split(","):
        row += [int(run[:-1])] if run.endswith("s") else [0] * min(int(run), max(LAYOUTS) + 1)
    return row


def _as_ours(rows: list[list[int]], stores: list[int], turn: str, start: RowPosition) -> str:
    """Our position text. Other programs name a side to move even after the end, and we don't."""
    left = sum(map(sum, rows))
    if not left or (start.ends_at_majority and 2 * max(stores) > left + sum(stores)):
        turn = "-"
    sides = (",".join(map(str, [*row, store])) for row, store in zip(rows, stores, strict=True))
    return f"{'/'.join(sides)} {turn}"
