"""The screens that lessons and puzzles share: asking for a move, and showing what came of it."""

from dataclasses import replace

from bot.ai.teaching.exercises import Exercise
from bot.chat.actions import unknown_control
from bot.chat.call import Call
from bot.chat.games.catalogue import presenter_of
from bot.chat.games.presenter import Entry
from bot.chat.screen import Row, Screen
from bot.chat.text import Piece, Text, lines, paragraphs
from bot.features.learn.explanation import Comparison
from bot.features.learn.wording import narrated, side_names, to_move
from bot.games.position import Line, replay, turns_of
from bot.games.sides import Side
from bot.service.saved_lines import Kind

TURNS_TOLD = 2


def answered(exercise: Exercise, moves: tuple[str, ...], entered: str) -> tuple[Line, str | None]:
    """Read a control's fields as the line so far and the solver's move, None if incomplete."""
    line, presenter = exercise.line, presenter_of(exercise.line.variant)
    for move in moves:
        line = line.then(line.position.read(move))
    if line.position.turn is not exercise.side:
        raise unknown_control()
    return line, presenter.whole_move(line.position, entered)


async def keep_lines(call: Call, comparison: Comparison) -> Comparison:
    """Save the comparison's lines, so that its buttons can step through them."""
    await call.service.saved_lines.save(comparison.saved, call.visitor, Kind.EXPLANATION)
    return comparison


def asking(line: Line, task: Text, entry: Entry, begun: str, others: Row) -> Screen:
    """The screen that asks for a move at the line's end, with the solver at the bottom."""
    presenter, history = presenter_of(line.variant), replay(line.start, line.moves)
    position = line.position_in(history)
    assert position.turn is not None
    side, names = position.turn, side_names(position.turn)
    if begun:
        entering = presenter.unfinished(position, begun, side, entry)
        return replace(entering, text=paragraphs(task, entering.text))
    latest = [played for turn in turns_of(history)[-TURNS_TOLD:] for played in turn]
    state = lines(narrated(presenter, latest, names), to_move(presenter, position, names))
    before = line.position_in(history[: len(history) - len(latest)])
    figure = presenter.animation(before, latest, side)
    rows = (*presenter.move_controls(position, side, entry), others)
    return Screen(paragraphs(task, state), figure, rows, str(position))


def played(
    line: Line, since: int, side: Side, text: tuple[Piece, Piece | None], rows: tuple[Row, ...]
) -> Screen:
    """The screen of the line's end. Moves after `since` are told between the parts of `text`."""
    presenter, history = presenter_of(line.variant), replay(line.start, line.moves)
    story = narrated(presenter, history[since:], side_names(side))
    figure = presenter.animation(line.position_in(history[:since]), history[since:], side)
    return Screen(paragraphs(text[0], story, text[1]), figure, rows)


def moves_field(line: Line) -> str:
    """The line's moves, written as a field of a control's id."""
    presenter, history = presenter_of(line.variant), replay(line.start, line.moves)
    before = (line.start, *(each.position for each in history))
    return ".".join(map(presenter.shorthand, before, line.moves))
