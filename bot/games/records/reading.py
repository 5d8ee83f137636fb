"""Reads positions and records as people and programs write them.

`tokens` cuts up a record, `grammar` arranges it, and the game's `Notation` plays it.
What could be read in two ways is refused.
"""

import re
from contextlib import suppress

from bot.games.catalogue import DEFAULT, GAMES, NAMES, VARIANTS, find_variant
from bot.games.errors import (
    Flaw,
    ImpossiblePosition,
    MalformedPosition,
    RecordTooLong,
    UnknownVariant,
)
from bot.games.normalise import bare, fold, tidy
from bot.games.position import Line, Position, Variant
from bot.games.records.catalogue import NOTATIONS, notation_of
from bot.games.records.grammar import Sheet, Slip, parse
from bot.games.records.notation import BadRecord, Record
from bot.games.sides import TURNS_BY_MARK

LONGEST_RECORD = 20_000
"""The most characters that are read."""

# What a Japanese keyboard's hyphen, comma and slash keys give.
_JAPANESE_KEYS = str.maketrans("ー、・", "-,/")
_SIDE_WORD = re.compile(r"(s)outh$|(n)orth$")
_HEADING = r"(?:position:? )?(?:fen:? )?"
_START = "start(?:pos)?"
_SHAPES = dict.fromkeys(shape for each in NOTATIONS.values() for shape in each.position_shapes)
_LIKE_A_POSITION = re.compile(rf"{_HEADING}(?:{_START}\b|{'|'.join(_SHAPES)})", re.IGNORECASE)
"""Finds where a position ends, if a record begins with one. `read_position` then judges it."""
_OTHER_GAME_TAGS = ("rules", "gametype", "game")
_BY_TAG = {fold(notation_of(each).variant_tag(each)): each for each in NAMES.values()}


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
    sheet = parse(text, _LIKE_A_POSITION, has_start=start is not None)
    if name := _game_tag(sheet, is_named=is_named):
        variant = _BY_TAG.get(fold(name)) or VARIANTS.get(name) or find_variant(name)
    elif not is_named:
        variant = _implied(sheet, variant)
    own = read_position(variant, sheet.position) if sheet.position else None
    given = read_position(variant, start) if start is not None else None
    opening = Line(variant, given or own or variant.start)
    if own and given and own != given:
        raise BadRecord(opening, sheet.position, Slip.TWO_STARTS)
    try:
        return _played(opening, sheet)
    except BadRecord:
        words = [word for group in sheet.groups for word in group.words]
        if own or given or not notation_of(variant).may_be_counts(words, variant.start):
            raise
        raise _unreadable(variant, text) from None


def other_readings(text: str) -> list[Record]:
    """The same moves from the start of each game in which they can all be played."""
    sheet, records = parse(text, _LIKE_A_POSITION, has_start=False), []
    for game in () if sheet.position else GAMES:
        with suppress(BadRecord):
            records.append(_played(Line.of(VARIANTS[game]), sheet))
    return records


def read_position(variant: Variant, typed: str) -> Position:
    """The position that `typed` describes. Raises `ImpossiblePosition`, with the reason.

    It checks what the board itself shows, and doesn't look for moves that lead there. So a composed
    position passes, and whatever passes is safe to draw and to search.
    """
    text, start, notation = _without_heading(typed), variant.start, notation_of(variant)
    if re.fullmatch(_START, text):
        return start
    try:
        position = variant.parse(notation.translated(text, start) or _tidied(text))
    except ImpossiblePosition:
        raise
    except MalformedPosition:
        raise _unreadable(variant, typed) from None
    return notation.checked(position, start)


def _unreadable(variant: Variant, typed: str) -> ImpossiblePosition:
    example = notation_of(variant).example(variant.start)
    return ImpossiblePosition(typed, Flaw.UNREADABLE, example=str(example))


def _game_tag(sheet: Sheet, *, is_named: bool) -> str | None:
    """What the tags call the game. A `Game` tag may hold a number or a title instead."""
    values = [sheet.tags.get(name, "") for name in _OTHER_GAME_TAGS]
    known = (each for each in values if fold(each) in _BY_TAG or _is_a_variant(each))
    unknown = (each for each in values if not is_named and any(map(str.isalpha, each)))
    return sheet.tags.get("variant") or next(known, None) or next(unknown, None)


def _is_a_variant(typed: str) -> bool:
    with suppress(UnknownVariant):
        return bool(VARIANTS.get(typed) or find_variant(typed))
    return False


def _implied(sheet: Sheet, usual: Variant) -> Variant:
    """The game that the position's notation points to, or else the moves', or else `usual`."""
    position, moves = _without_heading(sheet.position), [str(group) for group in sheet.groups]
    owners = [game for game, each in NOTATIONS.items() if each.owns_position(position)]
    owners += (game for game, each in NOTATIONS.items() if each.owns_moves(moves))
    if owners:
        return usual if owners[0] == usual.game else VARIANTS[owners[0]]
    return DEFAULT if notation_of(usual).is_foreign(sheet.position, moves) else usual


def _played(opening: Line, sheet: Sheet) -> Record:
    record = notation_of(opening.variant).play(opening, sheet.groups)
    if sheet.fault:
        raise BadRecord(record.line, sheet.fault.written, sheet.fault.slip)
    return record


def _without_heading(typed: str) -> str:
    return re.sub(f"^{_HEADING}", "", bare(typed).translate(_JAPANESE_KEYS))


def _tidied(text: str) -> str:
    """The text with its spaces and commas as `str` writes them, if it is a position at all."""
    text = _SIDE_WORD.sub(r"\1\2", text)
    if text[-1:] not in TURNS_BY_MARK:
        return text
    # A space between two counts parts them, as a comma would.
    board = re.sub(" ?([,/:]) ?", r"\1", text[:-1].rstrip(" ,")).replace(" ", ",")
    return f"{board} {text[-1]}"
