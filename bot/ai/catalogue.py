"""What the computer can do at each game. It imports no numba until a search is asked for."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from bot.ai.config import SearchConfig, current_config
from bot.ai.engines.engine import Engine
from bot.ai.levels import Level
from bot.ai.solvers.solver import NODE_BUDGET, Solver
from bot.games.catalogue import CLASSIC
from bot.games.position import Variant

USUAL_LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD)


@dataclass(frozen=True, slots=True)
class GameAI:
    engine: str
    """The module whose `ENGINE` plays `levels`. Importing it compiles the search."""
    levels: tuple[Level, ...] = USUAL_LEVELS
    solver: Callable[[SearchConfig], Solver] | None = None
    """It adds Perfect, in the variant under whose id it is listed."""
    solver_nodes: int = NODE_BUDGET
    """What a hint may spend on an exact value."""
    solves_margin: bool = True
    """If not, the solver knows only who wins."""
    table: str | None = None
    """The one of `endgames.TABLES` that its level above Hard uses."""
    slow_kernels: tuple[str, ...] = ()
    """Modules to compile before the engine, one job each, so that a move can go in between."""


def _kalah_solver(name: str, config: SearchConfig) -> Solver:
    from bot.ai.solvers.kalah.solver import KalahSolver  # noqa: PLC0415 - importing compiles it

    return KalahSolver(config.cache_dir, config.endgame_seeds, name)


def _kihin_solver(_config: SearchConfig) -> Solver:
    from bot.ai.solvers.kihin.solver import KihinSolver  # noqa: PLC0415

    return KihinSolver()


_ANY_RULESET = GameAI("bot.ai.engines.sowing")
"""It plays the sowing games that are not listed below."""
_BEYOND_KALAHS_KERNELS = {"no-capture", "finisher-takes"}

GAME_AIS = {
    "kalah": GameAI("bot.ai.engines.kalah", solver=partial(_kalah_solver, "kalah"), table="kalah"),
    CLASSIC.id: GameAI(
        "bot.ai.engines.kalah", solver=partial(_kalah_solver, "classic"), table="classic"
    ),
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
    *dict.fromkeys(module for ai in GAME_AIS.values() for module in (*ai.slow_kernels, ai.engine)),
    _ANY_RULESET.engine,
    "bot.ai.solvers.kalah.solver",
    "bot.ai.solvers.kihin.solver",
)
"""Importing these, in order, compiles every search."""


def ai_of(variant: Variant) -> GameAI:
    if _BEYOND_KALAHS_KERNELS.intersection(variant.options):
        return _ANY_RULESET
    return GAME_AIS.get(variant.id) or GAME_AIS.get(variant.game, _ANY_RULESET)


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
    (solver_for if level is Level.PERFECT else engine_for)(variant)


def engine_for(variant: Variant) -> Engine:
    """The variant's engine, which the first call compiles or loads from the cache."""
    engine: Engine = importlib.import_module(ai_of(variant).engine).ENGINE
    return engine


def solver_for(variant: Variant) -> Solver:
    """The solver of one of `SOLVED`. A process has one, to allocate its hash table once."""
    return _solver(variant.id, current_config())


@cache
def _solver(variant_id: str, config: SearchConfig) -> Solver:
    make = GAME_AIS[variant_id].solver
    assert make is not None
    return make(config)
