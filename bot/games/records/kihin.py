"""Kihin's notation: the two-row one, with a gap in each position."""

import re

from bot.games.errors import Flaw
from bot.games.kihin import OPENING
from bot.games.position import Position
from bot.games.records.rows import RowNotation


class KihinNotation(RowNotation):
    wrong_total = Flaw.STONE_COUNT

    def owns_position(self, text: str) -> bool:
        return text == OPENING or bool(re.search("-[ ,/]", text))

    def example(self, start: Position) -> Position:
        """One with a gap, because the start is written as a word."""
        return start.play("C").position
