"""A position with a goal, and a search by the rules alone that proves whether a move keeps it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from bot.games.catalogue import VARIANTS
from bot.games.events import ExtraTurn, Sown
from bot.games.gains import result_for, taken
from bot.games.position import History, Line, Position, replay
from bot.games.sides import Side

SMALLEST_CAPTURE = 3
"""The smallest that is worth a puzzle."""


class Aim(StrEnum):
    """What an exercise asks for. The values are stored with puzzles, so they never change."""

    REACH = "reach"
    """End the move on `cell`."""
    MOVE_AGAIN = "move-again"
    SURROUND = "surround"
    BANK = "bank"
    """Get `count` into the store, in any way."""
    TAKE = "take"
    """Capture or harvest `count`."""
    GUARD = "guard"
    """Lose no more than `count`, nor the game, by the end of the opponent's turn."""
    DENY = "deny"
    """Leave the opponent no move that earns another."""
    WIN = "win"
    SAVE_CITY = "save-city"
    KEEP_WIN = "keep-win"
    """Play the only move that wins with perfect play. This and the last need a compiled search."""


_DEFENCES = {Aim.GUARD, Aim.DENY}


@dataclass(frozen=True, slots=True)
class Goal:
    aim: Aim
    count: int = 0
    cell: str = ""
    turns: int = 1


@dataclass(frozen=True, slots=True)
class Exercise:
    variant: str
    start: str
    goal: Goal
    solution: tuple[str, ...]
    """Both sides' moves, up to the one that reaches the goal."""

    @property
    def line(self) -> Line:
        rules = VARIANTS[self.variant]
        return Line(rules, rules.parse(self.start))

    @property
    def side(self) -> Side:
        side = self.line.start.turn
        assert side is not None
        return side


@dataclass(frozen=True, slots=True)
class Found:
    exercise: Exercise
    rating: float
    """A first guess from its length and its size, which people's results then correct."""

    @classmethod
    def at(cls, line: Line, goal: Goal, solution: tuple[str, ...], rating: float) -> "Found":
        return cls(Exercise(line.variant.id, str(line.position), goal, solution), rating)


@dataclass(frozen=True, slots=True)
class Feedback:
    is_right: bool
    sequel: tuple[str, ...] = ()
    """The opponent's defence to a right move, or the punishment of a wrong one."""
    is_solved: bool = False


class Prover:
    """Proves a goal by trying every move of both sides, which suits only short goals."""

    def __init__(self, start: Position, goal: Goal) -> None:
        assert start.turn is not None
        self._start, self._goal, self._side = start, goal, start.turn

    def holds(self, history: History) -> bool:
        """Whether the goal can be reached from here, whatever the opponent does."""
        if (decision := self._decision(history)) is not None:
            return decision
        is_ours = self._position(history).turn is self._side
        return (any if is_ours else all)(map(self.holds, self._onward(history)))

    def right_moves(self, history: History) -> list[str]:
        return [longer[-1].move for longer in self._onward(history) if self.holds(longer)]

    def _decision(self, history: History) -> bool | None:
        """True if the goal has been reached, False if it has been missed, and otherwise None."""
        if not history:
            return None
        goal, last, side = self._goal, history[-1], self._side
        if last.position.outcome:
            return result_for(last.position, side) > 0
        if goal.aim in _DEFENCES:
            if self._is_breached(history):
                return False
            return (last.side is not side and last.position.turn is side) or None
        if self._is_reached(history):
            return True
        turns = sum(played.side is side and played.position.turn is not side for played in history)
        return False if goal.aim is Aim.REACH or turns >= goal.turns else None

    def _is_breached(self, history: History) -> bool:
        if self._goal.aim is Aim.DENY:
            return history[-1].side is not self._side and bool(history[-1].all_of(ExtraTurn))
        return taken(history, self._side.opponent) > self._goal.count

    def _is_reached(self, history: History) -> bool:
        goal, last = self._goal, history[-1]
        match goal.aim:
            case Aim.REACH:
                return last.all_of(Sown)[-1].path[-1] == goal.cell
            case Aim.MOVE_AGAIN:
                return last.side is self._side and bool(last.all_of(ExtraTurn))
            case Aim.SURROUND:
                return last.position.is_besieged(goal.cell)
            case Aim.BANK:
                return last.position.gained_since(self._start, self._side) >= goal.count
            case Aim.TAKE:
                return taken(history, self._side) >= goal.count
        return False

    def feedback(self, history: History) -> Feedback:
        """Judge the last move, which is the solver's."""
        position = history[-1].position
        if not self.holds(history):
            return Feedback(is_right=False, sequel=_since(history, self._punished(history)))
        if position.turn is self._side and not self._decision(history):
            return Feedback(is_right=True)
        if self._decision(history) or self._goal.aim in _DEFENCES:
            return Feedback(is_right=True, is_solved=True)
        defence = min(self._turns(history), key=self._ease)
        return Feedback(True, _since(history, defence), is_solved=bool(self._decision(defence)))

    def _ease(self, defended: History) -> tuple[bool, int, int]:
        is_over = self._decision(defended) is not None
        ways = 0 if is_over else len(self.right_moves(defended))
        return is_over, ways, -taken(defended, self._side.opponent)

    def _punished(self, history: History) -> History:
        """The rest of the solver's turn, at its best, and the opponent's best refutation."""
        if history[-1].position.turn is self._side:
            history = max(self._turns(history), key=lambda line: self._greed(line, self._side))
        replies = list(self._turns(history)) if history[-1].position.turn else [history]
        is_open = self._decision(history) is None
        refutations = [line for line in replies if not (is_open and self.holds(line))]
        return max(refutations or replies, key=lambda line: self._greed(line, self._side.opponent))

    def _greed(self, line: History, side: Side) -> tuple[int, int, bool, int]:
        """How much a side likes a line. A stack that the goal is about would rather move away."""
        end, escapes = line[-1].position, line[-1].move.startswith(f"{self._goal.cell}-")
        net = end.gained_since(self._start, side) - end.gained_since(self._start, side.opponent)
        return result_for(end, side), taken(line, side), escapes, net

    def _turns(self, history: History) -> Iterator[History]:
        """Every way for the side to move to finish its turn."""
        for longer in self._onward(history):
            is_over = longer[-1].position.turn is not longer[-1].side
            yield from [longer] if is_over else self._turns(longer)

    def _onward(self, history: History) -> Iterator[History]:
        position = self._position(history)
        return ((*history, position.play(move)) for move in position.legal_moves())

    def _position(self, history: History) -> Position:
        return history[-1].position if history else self._start


def proved_feedback(exercise: Exercise, moves: tuple[str, ...]) -> Feedback:
    start = exercise.line.start
    return Prover(start, exercise.goal).feedback(replay(start, moves))


def _since(history: History, longer: History) -> tuple[str, ...]:
    return tuple(played.move for played in longer[len(history) :])
