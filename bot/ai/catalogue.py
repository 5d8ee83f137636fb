"""What the computer can do at each game. It imports no numba until a search is asked for."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from bot.ai.config import SearchConfig, current_config
from bot.ai.engines.engine import Engine
from bot.ai.levels import Level
from bot.ai.solvers.solver import NODE_BUDGET, Solver
from bot.games.position import Variant

USUAL_LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD)


@dataclass(frozen=True, slots=True)
class GameAI:
    engine: str
    """The module whose `ENGINE` plays `levels`. Importing it compiles the search."""
    levels: tuple[Level, ...] = USUAL_LEVELS
    solver: Callable[[SearchConfig], Solver] | None = None
    """It adds Perfect, in the variant that has no options."""
    solver_nodes: int = NODE_BUDGET
    """What a hint may spend on an exact value."""
    solves_margin: bool = True
    """If not, the solver knows only who wins."""
    table: str | None = None
    """The one of `endgames.TABLES` that its level above Hard uses."""
    slow_kernels: tuple[str, ...] = ()
    """Modules to compile before the engine, one job each, so that a move can go in between."""


def _kalah_solver(config: SearchConfig) -> Solver:
    from bot.ai.solvers.kalah.solver import KalahSolver  # noqa: PLC0415 - importing compiles it

    return KalahSolver(config.cache_dir, config.endgame_seeds)


def _kihin_solver(_config: SearchConfig) -> Solver:
    from bot.ai.solvers.kihin.solver import KihinSolver  # noqa: PLC0415

    return KihinSolver()


GAME_AIS = {
    "kalah": GameAI("bot.ai.engines.kalah", solver=_kalah_solver, table="kalah"),
    "kihin": GameAI("bot.ai.engines.kihin", solver=_kihin_solver, solves_margin=False),
    "oware": GameAI(
        "bot.ai.engines.oware.engine",
        levels=(*USUAL_LEVELS, Level.MASTER),
        table="oware",
        slow_kernels=("bot.ai.kernels.oware.endgame", "bot.ai.kernels.oware.search"),
    ),
    "avalanche": GameAI("bot.ai.engines.avalanche"),
    "intermedium": GameAI(
        "bot.ai.engines.intermedium.engine",
        slow_kernels=tuple(
            f"bot.ai.kernels.intermedium.{name}" for name in ("rules", "routes", "shortlist")
        ),
    ),
}
SOLVED = tuple(game for game, ai in GAME_AIS.items() if ai.solver)
"""The variants, by id, that have an exact solver."""
COMPILED_MODULES = (
    *(module for ai in GAME_AIS.values() for module in (*ai.slow_kernels, ai.engine)),
    *(f"bot.ai.solvers.{game}.solver" for game in SOLVED),
)
"""Importing these, in order, compiles every search."""


def ai_of(variant: Variant) -> GameAI:
    return GAME_AIS[variant.game]


def levels_for(variant: Variant) -> tuple[Level, ...]:
    """The levels that play `variant`, weakest first."""
    return ai_of(variant).levels + ((Level.PERFECT,) if variant.id in SOLVED else ())


def table_for(variant: Variant, level: Level) -> str | None:
    """The endgame table that `level` uses in `variant`, if any."""
    is_above_hard = level in levels_for(variant) and level not in USUAL_LEVELS
    return ai_of(variant).table if is_above_hard else None


def load_module(module: str) -> None:
    """Compile one of `COMPILED_MODULES`, or load it from the cache."""
    importlib.import_module(module)


def load_search(variant: Variant, level: Level) -> None:
    """Load the search that plays `variant` at `level`, so that its first move is quick."""
    (solver_for if level is Level.PERFECT else engine_for)(variant.game)


def engine_for(game: str) -> Engine:
    """The game's engine, which the first call compiles or loads from the cache."""
    engine: Engine = importlib.import_module(GAME_AIS[game].engine).ENGINE
    return engine


def solver_for(game: str) -> Solver:
    """The game's solver. A process has one, so that its hash table is allocated once."""
    return _solver(game, current_config())


@cache
def _solver(game: str, config: SearchConfig) -> Solver:
    make = GAME_AIS[game].solver
    assert make is not None
    return make(config)
