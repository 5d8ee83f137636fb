"""Reads position text as people paste it, and refuses a position that the rules can't produce.

It checks what the board itself shows, and doesn't look for moves that lead there. So a composed
position passes, and whatever passes is safe to draw and to search.
"""

import re
from dataclasses import replace

from bot.games.avalanche import Avalanche
from bot.games.errors import Flaw, ImpossiblePosition, MalformedPosition
from bot.games.intermedium import grid
from bot.games.intermedium.endings import likely_endings
from bot.games.intermedium.rules import Intermedium
from bot.games.kihin import OPENING, Kihin
from bot.games.normalise import bare
from bot.games.outcome import Outcome, Reason
from bot.games.oware import Oware
from bot.games.position import Position, Variant
from bot.games.rows import NAMES, STORE, RowPosition, leader, owner
from bot.games.sides import TURNS_BY_MARK, Side

# What a Japanese keyboard's hyphen, comma and slash keys give.
_JAPANESE_KEYS = str.maketrans("ー、・", "-,/")
_SIDE_WORD = re.compile(r"(s)outh$|(n)orth$")
_FEWEST_SOWN = 2


def read_position(variant: Variant, typed: str) -> Position:
    """The position that `typed` describes. Raises `ImpossiblePosition`, with the reason."""
    text, start = _tidied(typed), variant.start
    if isinstance(start, Kihin):
        if text == OPENING:
            return start
        _check_gap(text)
    elif isinstance(start, Intermedium):
        _check_cells(text)
    try:
        position = variant.parse(text)
    except MalformedPosition:
        example = start.play("C").position if isinstance(start, Kihin) else start
        raise ImpossiblePosition(typed, Flaw.UNREADABLE, example=str(example)) from None
    if isinstance(position, Intermedium):
        return _checked_stacks(position, start)
    assert isinstance(position, RowPosition)
    assert isinstance(start, RowPosition)
    return _checked_rows(position, start)


def winner_is_guessed(position: Position) -> bool:
    """Of a position that was read: whether its text leaves the result of the game in doubt."""
    if not isinstance(position, Intermedium) or position.turn:
        return False
    winners = {ending.winner for ending in likely_endings(position)}
    return len(winners) != 1 or None in winners


def _tidied(typed: str) -> str:
    """As `str` writes a position, if the text is one at all."""
    text = _SIDE_WORD.sub(r"\1\2", bare(typed).translate(_JAPANESE_KEYS))
    if text[-1:] not in TURNS_BY_MARK:
        return text
    # A space between two counts parts them, as a comma would.
    board = re.sub(" ?([,/:]) ?", r"\1", text[:-1].rstrip(" ,")).replace(" ", ",")
    return f"{board} {text[-1]}"


def _check_gap(text: str) -> None:
    board, _, mark = text.partition(" ")
    counts = re.split("[,/]", board)
    if len(counts) != len(NAMES) or mark not in TURNS_BY_MARK:
        return  # parsing refuses it
    gaps = [cell for cell, count in enumerate(counts) if count == "-"]
    if len(gaps) != 1 or gaps[0] in STORE.values():
        raise ImpossiblePosition(text, Flaw.NOT_ONE_GAP)
    if (mover := TURNS_BY_MARK[mark]) and owner(gaps[0]) is not mover:
        raise ImpossiblePosition(text, Flaw.GAP_IN_WRONG_ROW, mover)


def _checked_rows(position: RowPosition, start: RowPosition) -> RowPosition:
    text, seeds, wanted = str(position), sum(position.cells), sum(start.cells)
    if seeds != wanted:
        flaw = Flaw.STONE_COUNT if isinstance(position, Kihin) else Flaw.SEED_COUNT
        raise ImpossiblePosition(text, flaw, found=seeds, allowed=wanted)
    ends_early = isinstance(position, Kihin | Oware)
    has_majority = ends_early and position.decided_for
    if position.turn is None:
        if all(map(position.row_is_empty, Side)):
            return position
        if not has_majority:
            raise ImpossiblePosition(text, Flaw.NOT_SWEPT)
        return replace(position, outcome=Outcome(leader(position.cells), Reason.MAJORITY))
    if has_majority:
        raise ImpossiblePosition(text, Flaw.ALREADY_WON, position.decided_for)
    if not position.count_moves():
        raise ImpossiblePosition(text, Flaw.NO_MOVE, position.turn)
    if isinstance(position, Avalanche) and position.row_is_empty(position.turn.opponent):
        raise ImpossiblePosition(text, Flaw.ROW_EMPTIED, position.turn.opponent)
    return position


def _check_cells(text: str) -> None:
    if text.count("/") != 1:
        return  # parsing refuses it
    for side, stacks in zip(Side, text.split("/"), strict=True):
        seen = set()
        for name in re.findall("([a-z][0-9]{1,2}):", stacks):
            if name not in grid.CELLS:
                raise ImpossiblePosition(text, Flaw.OFF_BOARD, cell=name)
            if grid.owner(grid.CELLS[name]) is not side:
                raise ImpossiblePosition(text, Flaw.WRONG_COLOUR, side, cell=name)
            if name in seen:
                raise ImpossiblePosition(text, Flaw.LISTED_TWICE, cell=name)
            seen.add(name)


def _checked_stacks(position: Intermedium, start: Position) -> Intermedium:
    text = str(position)
    for side in Side:
        if (pieces := position.score(side)) > start.score(side):
            raise ImpossiblePosition(text, Flaw.TOO_MANY_PIECES, side, pieces, start.score(side))
    if position.turn and not position.movable(position.turn):
        raise ImpossiblePosition(text, Flaw.NO_MOVE, position.turn)
    last_mover = position.turn.opponent if position.turn else max(Side, key=position.score)
    if position.score(last_mover) < _FEWEST_SOWN:
        raise ImpossiblePosition(text, Flaw.TOO_FEW_PIECES)
    if position.turn:
        return position
    if not (endings := likely_endings(position)):
        raise ImpossiblePosition(text, Flaw.NO_ENDING)
    return replace(position, outcome=endings[0])
