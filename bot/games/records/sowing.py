"""The sowing games' notation, and that of Togyzkumalak on PlayOK, which we read."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bot.games.errors import RulesError
from bot.games.position import Played, Position
from bot.games.records.rows import Pit, RowNotation
from bot.games.rows import SIX
from bot.games.sowing.rules import Rule, Sowing

_PIT_AND_LANDING = re.compile("([1-9])([1-9])[xX]?")
"""Each is numbered within its own row. `X` marks a new tuzdyk."""


class SowingNotation(RowNotation):
    def __init__(self, start: Position) -> None:
        assert isinstance(start, Sowing)
        super().__init__(start.layout)
        self._start = start
        self._reads_landings = Rule.FIRST_STAYS | Rule.MAJORITY in start.rules

    def owns_position(self, text: str) -> bool:
        """Whether it has this game's unusual number of pits, and all of its seeds."""
        with suppress(RulesError):
            cells = self._start.parse(text).cells
            return self._layout is not SIX and sum(cells) == sum(self._start.cells)
        return False

    def owns_moves(self, moves: Sequence[str]) -> bool:
        """Whether every move names its landing, and the first does so rightly."""
        if not (moves and all(map(self.move_with_landing, moves))):
            return False
        first = self.move_with_landing(moves[0])
        return first is not None and isinstance(self._play_pit(self._start, first, None), Played)

    def move_with_landing(self, written: str) -> Pit | None:
        found = _PIT_AND_LANDING.fullmatch(written) if self._reads_landings else None
        if found is None or max(map(int, found.groups())) > self._layout.width:
            return None
        return Pit(written, self._layout.names[int(found[1]) - 1], landing=found[2])

    def landing_name(self, pit: str) -> str:
        return str(self._layout.place(self._layout.cells[pit]) + 1)
