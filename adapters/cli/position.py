"""`mancala position`, and reading records from the command line."""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import typer
from rich.console import Console

from adapters.cli.failures import sentence_for
from adapters.errors import OperatorError
from adapters.terminal.display import coloured
from bot.games.errors import RulesError
from bot.games.position import History, Line, Position, Variant, last_turn, replay
from bot.games.records.catalogue import notation_of
from bot.games.records.notation import BadRecord
from bot.games.records.reading import read_record
from bot.render.replay.animation import replay_gif
from bot.render.scenes import BoardScene, png_of, scene_of, text_of
from bot.render.turn import Turn, turn_gif

FROM_INPUT = ["-"]


class Reader:
    """Reads records of one game as chat does. `start` is the text of `--from`."""

    def __init__(self, variant: Variant, start: str | None) -> None:
        self._variant = variant
        self._start = start
        self._noted: set[str] = set()

    def read(self, text: str) -> Line:
        # The wording is slow to import, so it is imported only when there is something to say.
        try:
            record = read_record(text, self._variant, start=self._start)
        except BadRecord as bad:
            from bot.features.learn.records import explain_cause  # noqa: PLC0415

            raise OperatorError(f"Move {bad.number}: {explain_cause(bad)}") from None
        line = record.line
        if line.variant.game != self._variant.game:
            raise OperatorError(f"That record is of {line.variant.id}, not {self._variant.id}.")
        if notation_of(line.variant).winner_is_guessed(line.start):
            self._note("The position doesn't show how the game ended: the result is a guess.")
        if record.numbering:
            from bot.features.learn.records import how_numbers_were_read  # noqa: PLC0415

            self._note(how_numbers_were_read(record.numbering))
        return line

    def answer_each_line(self, answer: Callable[[Line], dict[str, object]]) -> None:
        """Answer each line of standard input in JSON. A bad one gets an error, to keep in step."""
        first_error = None
        for number, text in enumerate(sys.stdin, 1):
            try:
                fields = answer(self.read(text))
            except (OperatorError, RulesError) as error:
                fields = {"error": sentence_for(error)}
                first_error = first_error or f"Line {number}: {sentence_for(error)}"
            typer.echo(json.dumps(fields))
        if first_error:
            raise OperatorError(first_error)

    def _note(self, sentence: str) -> None:
        if sentence not in self._noted:
            self._noted.add(sentence)
            typer.echo(sentence, err=True)


def show_position(
    variant: Variant,
    moves: list[str],
    png: Path | None,
    gif: Path | None,
    turn: Path | None,
    *,
    as_json: bool,
    start: str | None,
) -> None:
    reader = Reader(variant, start)
    line = reader.read("" if moves == FROM_INPUT else " ".join(moves))
    if moves == FROM_INPUT:
        if png or gif or turn:
            raise OperatorError("--png, --gif and --turn draw one game, so can't be used with -.")
        reader.answer_each_line(lambda each: _summary(each.position))
        return
    history = replay(line.start, line.moves)
    scene = scene_of(line.position_in(history), last_turn(history))
    if png:
        _write(png, png_of(scene))
    if gif:
        _write(gif, replay_gif(line))
    if turn:
        _write(turn, turn_gif(_latest(line, history, scene)))
    summary = _summary(line.position_in(history))
    if as_json:
        typer.echo(json.dumps(summary))
        return
    Console(highlight=False).print(coloured(text_of(scene)))
    typer.echo(f"\n{summary['position']}")
    if summary["winner"]:
        typer.echo(f"winner: {summary['winner']}")


def _latest(line: Line, history: History, scene: BoardScene) -> Turn:
    """What a board plays in a game between people: the last turn, or the last move of one."""
    moves = last_turn(history)
    if moves and moves[-1].position.turn is moves[-1].side:
        moves = moves[-1:]
    return Turn.of(line.position_in(history[: -len(moves)]), moves, scene)


def _write(file: Path, content: bytes) -> None:
    try:
        file.write_bytes(content)
    except OSError as error:
        raise OperatorError(f"Can't write {file}: {error.strerror}.") from None


def _summary(position: Position) -> dict[str, object]:
    winner = (position.outcome.winner or "draw") if position.outcome else None
    return {"position": str(position), "winner": winner}
