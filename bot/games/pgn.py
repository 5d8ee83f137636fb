"""Reads and writes a whole game: tags or a position, then its moves, which `records` reads.

Oware is written as OGN, and the other games in the same form with their own position text.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from bot.games.catalogue import GAMES, VARIANTS, find_variant
from bot.games.errors import GameOver, RecordTooLong, SeveralGames
from bot.games.normalise import bare, fold, tidy
from bot.games.outcome import Reason
from bot.games.oware import Oware
from bot.games.position import Line, Position, Variant, replay, turns_of
from bot.games.reading import read_position
from bot.games.records import SQUARES, BadRecord, read_record
from bot.games.sides import Side, turn_mark

LONGEST_RECORD = 20_000
"""Characters."""

_OGN_VARIANT = "Oware Abapa"
_TAG = re.compile(r"""\[ ?(\w+) ?["“”]((?:[^"“”\\]|\\.)*)["“”] ?\]""")
_FEN = re.compile(r"(?i)\d+(?:-\d+){13}-[sn]")
_SIDE_TO_MOVE = r"[ ,]?(?:south|north|s|n|-)(?!\w)"
_ROW_POSITION = re.compile(
    rf"(?i)start\b|[\d ,、ー-]{{5,}}[/・][\d ,、ー-]{{4,}}?\d{_SIDE_TO_MOVE}"
)
_GRID_POSITION = re.compile(rf"(?i)[a-z]\d+ ?:[^/]*/(?:[ ,]*[a-z]\d+ ?: ?\d+)*{_SIDE_TO_MOVE}")
_LIKE_A_POSITION = re.compile(r"(?i)(?:[\d-]+ ?, ?){2,}[\d-]+ ?/[\d ,-]*\w?|[a-z]\d+:\d+.*/.*")
_PATH = re.compile(r"(?i)\b[a-g]\d{1,2}(?:[- >]*(?:[a-g]\d{1,2}|[ns][ew]\b)){2}")
_ASIDES = re.compile(r"\{[^{}]*\}|\$\d+")
_ENDING = re.compile(r"(?:^| )(?:\d{1,2}-\d{1,2}|1[/⁄]2-1[/⁄]2|\*)$")


@dataclass(frozen=True, slots=True)
class Parts:
    """A record, before its moves are read."""

    variant: Variant
    start: Position
    moves: str


def split_record(text: str, default: Variant, *, is_named: bool = False) -> Parts:
    """A tag names the game. Failing that the notation may, unless `default` `is_named`."""
    if len(text) > LONGEST_RECORD:
        raise RecordTooLong(LONGEST_RECORD)
    text = tidy(text).strip(" `")
    if any(between.strip() for between in _TAG.split(text)[3:-1:3]):
        raise SeveralGames
    tags = {name.casefold(): value for name, value in _TAG.findall(text)}
    moves, position = _TAG.sub(" ", text).strip(), tags.get("fen") or tags.get("position")
    if tags:
        moves = _ENDING.sub("", _without_asides(moves))
    elif found := _FEN.match(moves) or _ROW_POSITION.match(moves) or _GRID_POSITION.match(moves):
        position, moves = found[0], moves[found.end() :]
    elif _LIKE_A_POSITION.fullmatch(bare(moves)):
        position, moves = moves, ""
    if re.search(r"\d\.", moves) and not tags:
        moves = _without_asides(moves)
    if name := tags.get("variant"):
        variant = _named(name)
    else:
        variant = default if is_named else _implied(position or "", moves, default)
    start = read_position(variant, _from_fen(position)) if position else variant.start
    return Parts(variant, start, moves.strip())


def play_out(parts: Parts) -> Line:
    """Raises `BadRecord`. Moves after Oware's 25th seed, which some records have, are dropped."""
    try:
        history = read_record(parts.start, parts.moves).history
    except BadRecord as bad:
        end = bad.history[-1].position if bad.history else None
        is_decided = (
            isinstance(end, Oware) and end.outcome and end.outcome.reason is Reason.MAJORITY
        )
        if not (is_decided and isinstance(bad.cause, GameOver)):
            raise
        history = bad.history
    return Line(parts.variant, parts.start, tuple(played.move for played in history))


def other_readings(parts: Parts) -> list[Line]:
    """The same moves from the start of each other game in which they can all be played."""
    lines = []
    for game in GAMES if parts.start == parts.variant.start else ():
        with suppress(BadRecord):
            lines.append(play_out(Parts(VARIANTS[game], VARIANTS[game].start, parts.moves)))
    return lines


def _named(name: str) -> Variant:
    if fold(name) == fold(_OGN_VARIANT):
        return VARIANTS["oware"]
    return VARIANTS.get(fold(name)) or find_variant(name)


def _implied(position: str, moves: str, default: Variant) -> Variant:
    game = default.game
    if _FEN.fullmatch(position) or SQUARES.search(moves):
        game = "oware"
    elif ":" in position or _PATH.search(moves):
        game = "intermedium"
    elif bare(position) == "start" or re.search("[-ー] ?[,、/]", position):
        game = "kihin"
    elif game == "intermedium" and (position or re.fullmatch(r"[A-Fa-f\s.,]+|1\..*", moves)):
        game = "kalah"
    return default if game == default.game else VARIANTS[game]


def _without_asides(moves: str) -> str:
    """Comments, and variations, which may nest."""
    kept, depth = [], 0
    for part in re.split("([()])", _ASIDES.sub(" ", moves)):
        if part == "(" or (part == ")" and depth):
            depth += 1 if part == "(" else -1
        elif not depth:
            kept.append(part)
    return " ".join(" ".join(kept).split()) if not depth else moves


def _from_fen(position: str) -> str:
    if not _FEN.fullmatch(position):
        return position
    *counts, turn = position.split("-")
    south, north = [*counts[:6], counts[12]], [*counts[6:12], counts[13]]
    return f"{','.join(south)}/{','.join(north)} {turn}"


def write_record(line: Line, tags: Mapping[str, str]) -> str:
    """A line for each tag, and then one of moves, with a number for each pair of turns."""
    is_ogn, start = line.variant.id == "oware", line.start
    head = {"Variant": _OGN_VARIANT if is_ogn else line.variant.id, **tags}
    if start != line.variant.start:
        head |= {"FEN": _fen(start)} if is_ogn else {"Position": str(start)}
    words = []
    for index, turn in enumerate(turns_of(replay(start, line.moves))):
        words += [f"{index // 2 + 1}."] * (index % 2 == 0) + [played.move for played in turn]
    escaped = {name: re.sub(r'["“”\\]', r"\\\g<0>", tidy(value)) for name, value in head.items()}
    quoted = (f'[{name} "{value}"]' for name, value in escaped.items())
    return "\n".join([*quoted, "", " ".join(words)]) + "\n"


def _fen(position: Position) -> str:
    assert isinstance(position, Oware)
    cells = (*position.cells[:6], *position.cells[7:13], *map(position.score, Side))
    return "-".join([*map(str, cells), turn_mark(position.turn).upper()])
