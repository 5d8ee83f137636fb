"""The computer's three Avalanche players.

Whoever follows every avalanche to its end wins as South in the first turn. So Easy and Medium
lose track of long ones, as people do.
"""

from bot.ai.engines.rows import PackedEngine, RowLevel, plain_board
from bot.ai.kernels.avalanche import evaluate, play
from bot.ai.levels import Level
from bot.games.events import Sown
from bot.games.rows import RowPosition

LEVELS = {
    Level.EASY: RowLevel(nodes=50, turns=1, noise=1.0, counts_to=5),
    Level.MEDIUM: RowLevel(nodes=2_000, turns=2, noise=1.0, counts_to=14),
    Level.HARD: RowLevel(nodes=100_000, turns=40, noise=0.4),
}


class AvalancheEngine(PackedEngine):
    def seeds_to_count(self, position: RowPosition, move: str) -> int:
        events = position.play(move).events
        return sum(len(event.path) for event in events if isinstance(event, Sown))


ENGINE = AvalancheEngine(LEVELS, play, evaluate, plain_board)
