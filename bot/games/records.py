"""Reads a record: moves, perhaps after tags or a position, as people and programs write them.

`record_tokens` cuts up the text, `record_grammar` arranges it, and this module plays it.
What could be read in two ways is refused.
"""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise

from bot.games.catalogue import GAMES, VARIANTS, find_variant
from bot.games.errors import GameOver, MalformedMove, RecordTooLong, RulesError
from bot.games.events import Sown
from bot.games.intermedium.grid import BadPath, Fault
from bot.games.normalise import fold, tidy
from bot.games.outcome import LAST_MOVE, Reason
from bot.games.oware import Oware
from bot.games.pgn import OGN_VARIANT
from bot.games.position import Line, Played, Position, Variant
from bot.games.reading import game_of_position, read_position
from bot.games.record_grammar import Group, Sheet, Slip, parse
from bot.games.record_pits import (
    SQUARE_OF,
    SQUARES,
    USUAL,
    Numbering,
    Pit,
    other_numberings,
    pits_of,
)
from bot.games.rows import RowPosition
from bot.games.sides import Side

LONGEST_RECORD = 20_000
"""Characters."""

_PATH = re.compile(
    r"[a-g][0-9]{1,2}(?::[0-9]|(?:[- ]?(?:[a-g][0-9]{1,2}|[ns][ew]|[↖↗↙↘]|:arrow\w+:)){2})",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class WrongSide:
    """The move is written as the opponent's."""

    written: str
    turn: Side
    again_after: str | None = None
    """The move before it, if that earned another."""


@dataclass(frozen=True, slots=True)
class WrongLanding:
    """A move names the square on which it ends, and the rules end it on another."""

    written: str
    landing: str


Cause = RulesError | Slip | WrongSide | WrongLanding
Step = tuple[Pit, Played]


@dataclass
class BadRecord(Exception):
    before: Line
    """The moves that could be read."""
    written: str
    cause: Cause

    @property
    def number(self) -> int:
        """Of the move at which reading stopped, from 1."""
        return len(self.before.moves) + 1


@dataclass(frozen=True, slots=True)
class Record:
    line: Line
    numbering: Numbering | None = None
    """How its numbers were read, if it names pits by number."""


def read_record(
    text: str, variant: Variant, *, is_named: bool = True, start: str | None = None
) -> Record:
    """The game that `text` describes. Raises `BadRecord`, or a `RulesError` about all of it.

    A tag names the game. Failing that the notation may, unless `variant` `is_named`.
    `start` is position text that was given apart from the record.
    """
    for each in (text, start or ""):
        # One ligature can stand for eighteen letters.
        if len(each) > LONGEST_RECORD or len(tidy(each)) > LONGEST_RECORD:
            raise RecordTooLong(LONGEST_RECORD)
    sheet = parse(text, has_start=start is not None)
    if name := sheet.tags.get("variant"):
        variant = _named(name)
    elif not is_named:
        variant = _implied(sheet, variant)
    own = read_position(variant, sheet.position) if sheet.position else None
    given = read_position(variant, start) if start is not None else None
    opening = Line(variant, given or own or variant.start)
    if own and given and own != given:
        raise BadRecord(opening, sheet.position, Slip.TWO_STARTS)
    return _played(opening, sheet)


def other_readings(text: str) -> list[Record]:
    """The same moves from the start of each game in which they can all be played."""
    sheet, records = parse(text), []
    for game in () if sheet.position else GAMES:
        with suppress(BadRecord):
            records.append(_played(Line.of(VARIANTS[game]), sheet))
    return records


def _named(name: str) -> Variant:
    if fold(name) == fold(OGN_VARIANT):
        return VARIANTS["oware"]
    return VARIANTS.get(fold(name)) or find_variant(name)


def _implied(sheet: Sheet, default: Variant) -> Variant:
    game, moves = game_of_position(sheet.position), [str(group) for group in sheet.groups]
    if game is None and moves and SQUARES.fullmatch(moves[0]):
        game = "oware"
    elif game is None and _PATH.match(" ".join(moves[:3])):
        game = "intermedium"
    elif game is None and default.game == "intermedium":
        has_pits = moves and re.fullmatch("[-A-Fa-f]+|[-0-9]+", moves[0])
        game = "kalah" if has_pits or "/" in sheet.position else None
    return default if game in {None, default.game} else VARIANTS[str(game)]


def _played(opening: Line, sheet: Sheet) -> Record:
    if isinstance(opening.start, RowPosition):
        record = _by_pits(opening, sheet.groups)
    else:
        record = Record(_play_paths(opening, sheet.groups))
    if sheet.fault:
        raise BadRecord(record.line, sheet.fault.written, sheet.fault.slip)
    return record


def _by_pits(opening: Line, groups: Sequence[Group]) -> Record:
    """Numbers count from 1 on each side. If they can't, the only other way that plays is taken."""
    # Every game is over by then, so more would only cost time.
    pits = list(islice(pits_of(groups, opening.start), LAST_MOVE + 1))
    numbers = [pit for pit in pits if pit.written.isdigit()]
    odd = next((pit.written for pit in numbers if pit.letter is None), None)
    if odd is None or len(numbers) < max(2, len(pits)):
        return Record(_play_pits(opening, pits), USUAL if numbers else None)
    readings = {}
    for numbering in other_numberings(opening.start):
        with suppress(BadRecord):
            line = _play_pits(opening, (pit.renumbered(numbering) for pit in pits))
            readings[line.moves] = Record(line, numbering)
    if len(readings) == 1:
        return readings.popitem()[1]
    usual = [pit.written for pit in pits].index(odd)
    cause = Slip.SEVERAL_NUMBERINGS if readings else Slip.NO_SUCH_NUMBER
    raise BadRecord(_play_pits(opening, pits[:usual]), odd, cause)


def _play_pits(opening: Line, pits: Iterable[Pit]) -> Line:
    """Moves after Oware's 25th seed, which some programs play on to, are left out."""
    line, position = opening, opening.start
    steps: list[Step] = []
    for pit in pits:
        outcome = position.outcome if isinstance(position, Oware) and steps else None
        if outcome and outcome.reason is Reason.MAJORITY and pit.letter:
            continue
        played = _play_pit(position, pit, steps[-1] if steps else None)
        if not isinstance(played, Played):
            written = pit.joined_in if played is Slip.RUN_TOGETHER else pit.written
            raise BadRecord(line, written, played)
        line, position = line.then(played.move), played.position
        steps.append((pit, played))
    _check_asides(line, steps)
    _check_move_numbers(line, steps)
    return line


def _check_asides(line: Line, steps: Sequence[Step]) -> None:
    """`(F)` is a variation only where the sides' names show that it was not played."""
    for count, (pit, played) in enumerate(steps, 1):
        may_be_extra_turn = count == len(steps) and played.position.turn is played.side
        if pit.aside and (may_be_extra_turn or not pit.names_side):
            raise BadRecord(line.up_to(count), pit.aside, Slip.VARIATION_OR_MOVES)


def _check_move_numbers(line: Line, steps: Sequence[Step]) -> None:
    """Where nothing else names the sides, a number that covers two turns shows who is to move."""
    numbered = [at for at, (pit, _) in enumerate(steps) if pit.number and not pit.names_side]
    sides = [played.side for _, played in steps]
    if any(len(set(sides[at:end])) > 1 for at, end in pairwise([*numbered, len(steps)])):
        for at in numbered[1:]:
            if sides[at] is not sides[numbered[0]] or sides[at] is sides[at - 1]:
                raise BadRecord(line.up_to(at), steps[at][0].number, Slip.OUT_OF_STEP)


def _play_pit(position: Position, pit: Pit, last: Step | None) -> Played | Cause:
    if position.turn is None:
        return GameOver() if pit.letter else Slip.STRAY
    if pit.letter is None:
        legal = tuple(position.legal_moves())
        return Slip.NO_SUCH_NUMBER if pit.written.isdigit() else MalformedMove(pit.written, legal)
    again_after = last[1].move if last and last[1].side is position.turn else None
    if pit.joined_in and not again_after:
        return Slip.RUN_TOGETHER
    if last and _is_button_label(*last, pit.written):
        return Slip.NUMBER_OR_PIT
    if pit.names_side and position.read(pit.letter) != pit.letter:
        return WrongSide(pit.written, position.turn, again_after)
    played = _attempt(position, pit.letter)
    if isinstance(played, Played) and pit.landing:
        landing = played.all_of(Sown)[0].path[-1]
        return played if landing == pit.landing else WrongLanding(pit.written, SQUARE_OF[landing])
    return played


def _is_button_label(pit: Pit, played: Played, following: str) -> bool:
    """`C 4` is how the button of a pit with four seeds reads."""
    seeds = [str(len(sown.path)) for sown in played.all_of(Sown)[:1]]
    return pit.written.isalpha() and following in seeds


def _play_paths(opening: Line, groups: Sequence[Group]) -> Line:
    """A path with spaces in it ends when its stack is used up."""
    line, position, waiting = opening, opening.start, deque(groups)
    while waiting:
        typed = str(waiting.popleft())
        played = _attempt(position, typed)
        while waiting and _is_unfinished(played):
            group = waiting.popleft()
            longer = _attempt(position, f"{typed} {group}")
            if group.words[1:] and isinstance(longer, RulesError) and not _is_unfinished(longer):
                break  # that was the next move, so the fault is that this one stops short
            typed, played = f"{typed} {group}", longer
        if not isinstance(played, Played):
            raise BadRecord(line, typed, played)
        line, position = line.then(played.move), played.position
    return line


def _attempt(position: Position, typed: str) -> Played | RulesError:
    try:
        return position.play(position.read(typed))
    except RulesError as error:
        return error


def _is_unfinished(attempt: Played | RulesError) -> bool:
    return isinstance(attempt, BadPath) and attempt.fault is Fault.TOO_SHORT
