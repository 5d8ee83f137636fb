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
from bot.games.rows import NAMES, PITS, STORE, RowPosition, leader, owner
from bot.games.sides import TURNS_BY_MARK, Side

# What a Japanese keyboard's hyphen, comma and slash keys give.
_JAPANESE_KEYS = str.maketrans("ー、・", "-,/")
_SIDE_WORD = re.compile(r"(s)outh$|(n)orth$")
_FEWEST_SOWN = 2
_WIDTH = len(PITS[Side.SOUTH])

_HEADING = r"(?:position:? )?(?:fen:? )?"
_OGN = r"(?:[0-9]+-){4,}[sn]"
_RUNS = r"[0-9]+s?(?:, ?[0-9]+s?)*"
_PLAYSTRATEGY = (
    rf"(?=[0-9, ]*[0-9]s|6/)(?P<north>{_RUNS})/(?P<south>{_RUNS})"
    r" (?P<stores>[0-9]+ [0-9]+) (?P<turn>[sn])(?: [0-9]+\b(?![.:)]))?"
)
_COUNTS = r"(?:[0-9]+|[-ー])(?:[ ,、]+(?:[0-9]+|[-ー])){2,}"
_STACKS = r"(?:[a-z][0-9]+ ?: ?[0-9]+[ ,、]*)"
_TURN = r"(?:[\s,、]{0,2}(?:south|north|[-ーsn])(?!\w))?"
_SPACED_ROW = rf"(?:[0-9]+[ ,]+){{{_WIDTH - 1},{_WIDTH}}}[0-9]+"
_JOINED_ROW = rf"(?:[0-9]+[,-]){{{_WIDTH - 1},{_WIDTH}}}[0-9]+"
_SHAPES = (
    r"start(?:pos)?\b",
    rf"{_OGN}\b",
    _PLAYSTRATEGY,
    rf"{_COUNTS}\s?[/|・]\s?{_COUNTS}{_TURN}",
    rf"{_STACKS}+[/・]\s?{_STACKS}*{_TURN}",
    # These can't be read, but are as likely meant for a position as for moves.
    r"[0-9]+s[,/].*",
    rf"{_SPACED_ROW}\n{_SPACED_ROW}\Z",
    rf"{_JOINED_ROW}[ ;/|]+{_JOINED_ROW}\Z",
)
LIKE_A_POSITION = re.compile(rf"{_HEADING}(?:{'|'.join(_SHAPES)})", re.IGNORECASE)
"""Finds where a position ends, if a record begins with one. `read_position` then judges it."""


def read_position(variant: Variant, typed: str) -> Position:
    """The position that `typed` describes, in our form, OGN's or PlayStrategy's.

    Raises `ImpossiblePosition`, with the reason.
    """
    text, start = _without_heading(typed), variant.start
    if text in {OPENING, "startpos"}:
        return start
    text = _from_ogn(text, start) or _from_playstrategy(text, start) or _tidied(text)
    if isinstance(start, Kihin):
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


def game_of_position(typed: str) -> str | None:
    """The game that alone has positions written like this, if there is one."""
    text = _without_heading(typed)
    if re.fullmatch(f"{_OGN}|{_PLAYSTRATEGY}", text):
        return "oware"
    if ":" in text:
        return "intermedium"
    return "kihin" if text == OPENING or re.search("-[ ,/]", text) else None


def _without_heading(typed: str) -> str:
    return re.sub(f"^{_HEADING}", "", bare(typed).translate(_JAPANESE_KEYS))


def _from_ogn(text: str, start: Position) -> str | None:
    """OGN lists A to F, a to f, the two stores and the side to move."""
    if not re.fullmatch(f"(?:[0-9]{{1,3}}-){{{len(NAMES)}}}[sn]", text):
        return None
    *pits, south, north, turn = text.split("-")
    counts = [int(count) for count in pits]
    return _as_ours([counts[:_WIDTH], counts[_WIDTH:]], [int(south), int(north)], turn, start)


def _from_playstrategy(text: str, start: Position) -> str | None:
    """PlayStrategy lists f to a, then A to F. `4S` is four seeds, and `4` is four empty pits."""
    found = re.fullmatch(_PLAYSTRATEGY, text)
    if found is None or re.search("[0-9]{4}", text):
        return None
    rows = [_expanded(found["south"]), _expanded(found["north"])[::-1]]
    stores = [int(count) for count in found["stores"].split()]
    # After a sweep it counts the last seeds in the stores, and still shows them in the pits.
    if isinstance(start, RowPosition) and sum(stores) == sum(start.cells):
        rows = [[0] * len(row) for row in rows]
    return _as_ours(rows, stores, found["turn"], start)


def _expanded(runs: str) -> list[int]:
    row = []
    for run in runs.split(","):
        row += [int(run[:-1])] if run.endswith("s") else [0] * min(int(run), _WIDTH + 1)
    return row


def _as_ours(rows: list[list[int]], stores: list[int], turn: str, start: Position) -> str:
    """Other programs name a side to move even after the end."""
    left = sum(map(sum, rows))
    if not left or (isinstance(start, Oware) and 2 * max(stores) > left + sum(stores)):
        turn = "-"
    sides = (",".join(map(str, [*row, store])) for row, store in zip(rows, stores, strict=True))
    return f"{'/'.join(sides)} {turn}"


def _tidied(text: str) -> str:
    """As `str` writes a position, if the text is one at all."""
    text = _SIDE_WORD.sub(r"\1\2", text)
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
