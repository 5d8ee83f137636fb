"""The computer's four Oware players."""

from dataclasses import dataclass

from bot.ai.engines.oware.master import DEEPEST, MasterSearch
from bot.ai.engines.rows import PackedEngine, RowLevel, Search, plain_board
from bot.ai.kernels.oware.rules import evaluate, play
from bot.ai.levels import Level
from bot.games.oware import Oware
from bot.games.rows import RowPosition


@dataclass(frozen=True, slots=True)
class MasterLevel(RowLevel):
    """A level that uses Master's search."""


LEVELS = {
    # Sowing only small handfuls hoards seeds, which is good play, so Easy must overlook more.
    Level.EASY: RowLevel(nodes=50, turns=1, noise=2.0, counts_to=3, candidates=2),
    Level.MEDIUM: RowLevel(nodes=2_000, turns=3, noise=1.0),
    Level.HARD: RowLevel(nodes=120_000, turns=40, noise=0.5),
    Level.MASTER: MasterLevel(nodes=1_500_000, turns=DEEPEST, noise=0.2),
}


class OwareEngine(PackedEngine):
    def search(self, position: RowPosition, settings: RowLevel, *, to_win: bool) -> Search:
        if not isinstance(settings, MasterLevel):
            return super().search(position, settings, to_win=to_win)
        assert isinstance(position, Oware)
        return MasterSearch(position, settings.nodes, to_win=to_win)


ENGINE = OwareEngine(LEVELS, play, evaluate, plain_board)
