"""Writes a game as a record: Oware as OGN, and the others likewise with their own position text."""

import re
from collections.abc import Mapping

from bot.games.normalise import tidy
from bot.games.oware import Oware
from bot.games.position import Line, Position, replay, turns_of
from bot.games.sides import Side, turn_mark

OGN_VARIANT = "Oware Abapa"


def write_record(line: Line, tags: Mapping[str, str]) -> str:
    """A line for each tag, and then one of moves, with a number for each pair of turns."""
    is_ogn, start = line.variant.id == "oware", line.start
    head = {"Variant": OGN_VARIANT if is_ogn else line.variant.id, **tags}
    if start != line.variant.start:
        head |= {"FEN": _fen(start)} if is_ogn else {"Position": str(start)}
    words = []
    for index, turn in enumerate(turns_of(replay(start, line.moves))):
        words += [f"{index // 2 + 1}."] * (index % 2 == 0) + [played.move for played in turn]
    escaped = {name: re.sub(r'["\\]', r"\\\g<0>", tidy(value)) for name, value in head.items()}
    quoted = (f'[{name} "{value}"]' for name, value in escaped.items())
    return "\n".join([*quoted, "", " ".join(words)]) + "\n"


def _fen(position: Position) -> str:
    assert isinstance(position, Oware)
    cells = (*position.cells[:6], *position.cells[7:13], *map(position.score, Side))
    return "-".join([*map(str, cells), turn_mark(position.turn).upper()])
