"""What the handlers of lessons, puzzles and explanations share."""

from bot.ai.teaching.exercises import Exercise
from bot.chat.actions import unknown_control
from bot.chat.call import Call
from bot.chat.games.catalogue import presenter_of
from bot.chat.games.presenter import Entry
from bot.chat.screens.study.explanation import Comparison
from bot.games.position import Line
from bot.service.study.saved_lines import Kind


def answered(exercise: Exercise, moves: tuple[str, ...], entered: str) -> tuple[Line, str | None]:
    """The line so far, as a control carries it, and the solver's next move if that is whole."""
    line, presenter = exercise.line, presenter_of(exercise.line.variant)
    for move in moves:
        line = line.then(line.position.read(move))
    if line.position.turn is not exercise.side:
        raise unknown_control()
    return line, presenter.whole_move(line.position, entered)


async def await_move(call: Call, line: Line, entry: Entry) -> None:
    """From now on, a move that the person types is played at the line's end and sent to `entry`."""
    await call.service.saved_lines.open_exercise(call.visitor, line, entry.button("").id)


async def stop_awaiting(call: Call) -> None:
    await call.service.saved_lines.close_exercise(call.visitor)


async def keep_lines(call: Call, comparison: Comparison) -> Comparison:
    """So that its buttons can step through them."""
    await call.service.saved_lines.save(comparison.saved, call.visitor, Kind.EXPLANATION)
    return comparison
