"""Writes a game as a record, in the style of PGN."""

import re
from collections.abc import Mapping

from bot.games.normalise import tidy
from bot.games.position import Line, replay, turns_of
from bot.games.records.catalogue import notation_of


def write_record(line: Line, tags: Mapping[str, str]) -> str:
    """A line for each tag, and then one of moves, with a number for each pair of turns."""
    notation = notation_of(line.variant)
    head = {"Variant": notation.variant_tag(line.variant), **tags}
    if line.start != line.variant.start:
        head |= notation.start_tag(line)
    words = []
    for index, turn in enumerate(turns_of(replay(line.start, line.moves))):
        words += [f"{index // 2 + 1}."] * (index % 2 == 0) + [played.move for played in turn]
    escaped = {name: re.sub(r'["\\]', r"\\\g<0>", tidy(value)) for name, value in head.items()}
    quoted = (f'[{name} "{value}"]' for name, value in escaped.items())
    return "\n".join([*quoted, "", " ".join(words)]) + "\n"
