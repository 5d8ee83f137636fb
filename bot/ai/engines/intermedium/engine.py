"""The computer's three Intermedium players."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

import numpy as np

from bot.ai.engines.engine import SURE_WIN, Choice
from bot.ai.engines.intermedium.board import PackedBoard, Path, cells_of
from bot.ai.engines.intermedium.tactics import Tactics
from bot.ai.kernels.intermedium import shortlist
from bot.ai.kernels.intermedium.routes import NODES_LEFT, new_work
from bot.ai.kernels.intermedium.rules import BOARD_SHAPE, PIECE, WIN
from bot.ai.kernels.intermedium.search import board_value
from bot.ai.kernels.intermedium.shortlist import INFINITY, PATH_START, UNUSED, VALUE
from bot.ai.levels import Level
from bot.games.intermedium.rules import Intermedium
from bot.games.position import Position

TACTICAL_NODES = 100_000
"""The most that any level spends on looking for a win, and again on looking for a defence."""

SAFETY_NODES = 2_000
MOST_PARRIES = 16
SHORTLISTED_REPLIES = 6
ESTIMATED_MOVES = 8


@dataclass(frozen=True, slots=True)
class IntermediumLevel:
    """A level's search limits and deliberate weaknesses."""

    search_nodes: int
    turns: int
    """How far it looks. One is its own move alone, and two includes the reply."""
    tries: int
    """How many of a stack's paths it looks at. 108 is all those of a stack of four."""
    candidates: int
    """How many of its own moves it weighs."""
    noise: float
    """The largest random bonus, in pieces, that is added to a move's value to vary its play."""
    glance: Callable[[PackedBoard, Path], int] = PackedBoard.at_a_glance
    """Its static evaluation of a move."""
    sees_threats_within: int | None = None
    """The longest path to its city that it notices. None means any."""
    stacks_noticed: int | None = None
    """How many of its stacks it considers moving. None means all, and every capture too."""

    @property
    def nodes(self) -> int:
        """The most positions that it looks at for one move."""
        return self.search_nodes + 2 * TACTICAL_NODES


LEVELS = {
    Level.EASY: IntermediumLevel(
        search_nodes=50,
        turns=1,
        tries=2,
        candidates=2,
        noise=0.5,
        glance=PackedBoard.to_a_beginner,
        sees_threats_within=3,
        stacks_noticed=1,
    ),
    Level.MEDIUM: IntermediumLevel(search_nodes=5_000, turns=2, tries=12, candidates=6, noise=1.0),
    Level.HARD: IntermediumLevel(
        search_nodes=150_000, turns=6, tries=108, candidates=24, noise=0.3
    ),
}


@dataclass(frozen=True, slots=True)
class IntermediumEngine:
    levels: Mapping[Level, IntermediumLevel]

    def choose(self, position: Position, level: Level, dice: Random) -> Choice:
        assert isinstance(position, Intermedium)
        stacks, settings = PackedBoard.of(position), self.levels[level]
        # Each has its own node budget, so a long search for a win can't leave the city unguarded.
        attack, defence = Tactics(TACTICAL_NODES), Tactics(TACTICAL_NODES)
        if win := attack.win(stacks):
            return Choice(stacks.notation(win), attack.nodes)
        search = Search(stacks, settings, dice)
        paths = _safe_paths(stacks, search.candidates(), settings, defence)
        best = search.best(paths)
        return Choice(stacks.notation(best), attack.nodes + defence.nodes + search.nodes)

    def best_of(self, position: Position, moves: Sequence[str] = ()) -> str:
        if not moves:
            return self.choose(position, Level.HARD, Random(0)).move
        return max(moves, key=self.estimate(position, moves).__getitem__)

    def estimate(self, position: Position, including: Sequence[str] = ()) -> dict[str, float]:
        assert isinstance(position, Intermedium)
        stacks, settings = PackedBoard.of(position), self.levels[Level.HARD]
        wins = [move for move in including if _wins(position, move)]
        if win := Tactics(TACTICAL_NODES).win(stacks):
            wins.append(stacks.notation(win))
        search = Search(stacks, settings, Random(0))
        likely = _safe_paths(stacks, search.candidates(), settings, Tactics(TACTICAL_NODES))
        moves = dict.fromkeys([*map(stacks.notation, likely[:ESTIMATED_MOVES]), *including])
        values = dict.fromkeys([*wins, *(m for m in moves if _wins(position, m))], SURE_WIN)
        paths = {stacks.path_of(move): move for move in moves if move not in values}
        for path, value in search.weigh(list(paths)).items():
            values[paths[path]] = max(-SURE_WIN, min(value / PIECE, SURE_WIN))
        return values


def _wins(position: Intermedium, move: str) -> bool:
    outcome = position.play(move).position.outcome
    return outcome is not None and outcome.winner is position.turn


def _safe_paths(
    stacks: PackedBoard, paths: list[Path], settings: IntermediumLevel, tactics: Tactics
) -> list[Path]:
    """Keep the paths that don't lose at once, and look for others if that leaves none."""
    threat = tactics.city_threat(stacks.passed())
    sight = settings.sees_threats_within
    if threat and (sight is None or len(threat) - 1 <= sight):
        parries = list(islice(tactics.parries(stacks, threat), MOST_PARRIES))
        holding = [path for path in paths if not tactics.city_threat(stacks.after(path))]
        # With the budget spent every path seems to hold, so only the parries can be trusted.
        paths = (parries if tactics.nodes == TACTICAL_NODES else holding + parries) or paths

    def is_safe(path: Path) -> bool:
        after = stacks.after(path)
        return bool(after.passed().movable) and not (
            sight is None and tactics.win(after, SAFETY_NODES)
        )

    # A strike always leaves a stack to move next turn.
    strikes = tactics.captures(stacks, targets=0)
    safe = list(filter(is_safe, dict.fromkeys(paths))) or list(filter(is_safe, strikes))
    return safe or paths


class Search:
    """The work on one move. Nothing is kept for the next, so no move depends on an earlier job."""

    def __init__(self, stacks: PackedBoard, settings: IntermediumLevel, dice: Random) -> None:
        self._stacks, self._settings, self._dice = stacks, settings, dice
        self._work = new_work(settings.search_nodes, seed=dice.getrandbits(32))
        self._row_length = PATH_START + stacks.longest_path
        self._boards = np.zeros((settings.turns, *BOARD_SHAPE), np.int64)
        self._lists = np.zeros(
            (settings.turns, SHORTLISTED_REPLIES + 1, self._row_length), np.int64
        )

    @property
    def nodes(self) -> int:
        return self._settings.search_nodes - int(self._work[NODES_LEFT])

    def candidates(self) -> list[Path]:
        """The moves with the best static evaluation, of those that the level considers."""
        stacks, settings, tries = self._stacks, self._settings, self._settings.tries
        moves = np.full((settings.candidates + 1, self._row_length), UNUSED, np.int64)
        work, board, side, after = self._work, stacks.board, stacks.side, self._boards[0]
        if settings.stacks_noticed is None:
            shortlist.shortlist(work, board, side, tries, INFINITY, after, moves)
        else:
            sources = list(cells_of(stacks.movable))
            for source in self._dice.sample(sources, min(settings.stacks_noticed, len(sources))):
                shortlist.try_paths(work, board, side, source, tries, INFINITY, after, moves)
        return [stacks.path_in(row[PATH_START:]) for row in moves[:-1] if row[VALUE] != UNUSED]

    def best(self, paths: list[Path]) -> Path:
        """Search a turn deeper each time, until the nodes run out or the result is known."""
        if len(paths) == 1:
            return paths[0]
        most_noise = round(self._settings.noise * PIECE)
        noises = {path: self._dice.randint(0, most_noise) for path in paths}
        values = {path: self._settings.glance(self._stacks, path) + noises[path] for path in paths}
        ranked = sorted(values, key=values.__getitem__, reverse=True)
        for turns in range(1, self._settings.turns):
            values = self._values(ranked, noises, turns)
            ranked.sort(key=lambda path: values.get(path, -INFINITY), reverse=True)
            if len(values) < len(ranked) or abs(values[ranked[0]]) >= WIN:
                break
        return ranked[0]

    def weigh(self, paths: list[Path]) -> dict[Path, int]:
        """Every path's own value, at the greatest depth to which all could be searched."""
        values = {path: self._stacks.at_a_glance(path) for path in paths}
        for turns in range(1, self._settings.turns):
            deeper = {path: self._value(path, turns, -INFINITY) for path in paths}
            if self._work[NODES_LEFT] <= 0:
                break
            values = deeper
        return values

    def _values(self, paths: list[Path], noises: Mapping[Path, int], turns: int) -> dict[Path, int]:
        """The values of the paths searched in full. All but the best are only upper bounds."""
        values: dict[Path, int] = {}
        for path in paths:
            floor = max(values.values(), default=-INFINITY) - noises[path]
            value = self._value(path, turns, floor)
            if self._work[NODES_LEFT] <= 0:
                break
            # Noise must not put off a win, or hasten a loss.
            values[path] = value + noises[path] if abs(value) < WIN else value
        return values

    def _value(self, path: Path, turns: int, floor: int) -> int:
        after, tries = self._stacks.after(path), self._settings.tries
        work, boards, lists = self._work, self._boards, self._lists
        return -board_value(
            work, after.board, after.side, tries, boards, lists, turns, -INFINITY, -floor
        )


ENGINE = IntermediumEngine(LEVELS)
