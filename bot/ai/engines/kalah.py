"""The computer's three Kalah players."""

from dataclasses import replace

from bot.ai.engines.rows import (
    PackedEngine,
    PackedPosition,
    PackedSearch,
    RowLevel,
    Search,
    packed_rows,
)
from bot.ai.kernels.kalah.rules import (
    EITHER_ROW,
    EMPTY_CAPTURE,
    evaluate,
    evaluate_as_hoarder,
    play,
)
from bot.ai.kernels.rows.indexing import ALL_SEEDS
from bot.ai.levels import Level
from bot.games.rows import RowPosition
from bot.games.sowing.rules import Rule, Sowing

LEVELS = {
    Level.EASY: RowLevel(nodes=50, turns=1, noise=1.0, counts_to=2),
    Level.MEDIUM: RowLevel(nodes=5_000, turns=4, noise=1.0),
    Level.HARD: RowLevel(nodes=500_000, turns=40, noise=0.4),
}


def board_of(position: RowPosition) -> PackedPosition:
    assert isinstance(position, Sowing)
    flags = {Rule.CAPTURE_LONE: EMPTY_CAPTURE, Rule.EITHER_ROW: EITHER_ROW}
    rules = sum(flag for rule, flag in flags.items() if rule in position.rules)
    return PackedPosition(*packed_rows(position), rules)


class KalahEngine(PackedEngine):
    def search(self, position: RowPosition, settings: RowLevel, *, to_win: bool) -> Search:
        is_medium = settings is self.levels[Level.MEDIUM]
        engine = replace(self, evaluate=evaluate_as_hoarder) if is_medium else self
        return PackedSearch(engine, position, settings.nodes)

    def seeds_to_count(self, position: RowPosition, move: str) -> float:
        """The seeds to follow, scaled down in larger games, or Easy would overlook nearly all."""
        scale = min(ALL_SEEDS / sum(position.cells), 1)
        return scale * super().seeds_to_count(position, move)


ENGINE = KalahEngine(LEVELS, play, evaluate, board_of)
