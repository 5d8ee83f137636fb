"""`mancala position`, and reading moves from the command line."""

import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import typer
from rich.console import Console

from adapters.cli.failures import sentence_for
from adapters.errors import OperatorError
from adapters.terminal.display import coloured
from bot.games.errors import RulesError
from bot.games.position import Line, Played, Variant, last_turn
from bot.games.records import BadRecord, WrongSide, read_record
from bot.render.replay.animation import replay_gif
from bot.render.scenes import png_of, scene_of, text_of

History = tuple[Played, ...]
FROM_INPUT = ["-"]


def show_position(
    variant: Variant, moves: list[str], png: Path | None, gif: Path | None, *, as_json: bool
) -> None:
    if moves == FROM_INPUT:
        if png or gif:
            raise OperatorError("--png and --gif draw one game, so they can't be used with -.")
        answer_each_line(variant, lambda history: _summary(variant, history))
        return
    history = play_typed(variant, moves)
    scene = scene_of(variant.position_in(history), last_turn(history))
    if png:
        _write(png, png_of(scene))
    if gif:
        _write(gif, replay_gif(Line.of(variant, (played.move for played in history))))
    summary = _summary(variant, history)
    if as_json:
        typer.echo(json.dumps(summary))
        return
    Console(highlight=False).print(coloured(text_of(scene)))
    typer.echo(f"\n{summary['position']}")
    if summary["winner"]:
        typer.echo(f"winner: {summary['winner']}")


def _write(file: Path, content: bytes) -> None:
    try:
        file.write_bytes(content)
    except OSError as error:
        raise OperatorError(f"Can't write {file}: {error.strerror}.") from None


def _summary(variant: Variant, history: History) -> dict[str, object]:
    position = variant.position_in(history)
    winner = (position.outcome.winner or "draw") if position.outcome else None
    return {"position": str(position), "winner": winner}


def play_typed(variant: Variant, moves: Iterable[str], where: str = "") -> History:
    """`where` begins any warning."""
    try:
        record = read_record(variant.start, " ".join(moves))
    except BadRecord as bad:
        why = _whose(bad.cause) if isinstance(bad.cause, WrongSide) else sentence_for(bad.cause)
        raise OperatorError(f"Move {bad.number}: {why}") from None
    if doubt := record.doubt:
        played = record.history[doubt.number - 1].move
        warning = f"Move {doubt.number}: {_whose(doubt)} It was read as {played}."
        typer.echo(where + warning, err=True)
    return record.history


def _whose(move: WrongSide) -> str:
    mover, other = move.turn.title(), move.turn.opponent.title()
    return f"{move.written} is a move for {other}, but it is {mover}'s turn."


def answer_each_line(variant: Variant, answer: Callable[[History], dict[str, object]]) -> None:
    """A bad line is answered with an error, so that later answers still line up with theirs."""
    first_error = None
    for number, line in enumerate(sys.stdin, 1):
        try:
            fields = answer(play_typed(variant, [line], f"Line {number}: "))
        except (OperatorError, RulesError) as error:
            fields = {"error": sentence_for(error)}
            first_error = first_error or f"Line {number}: {sentence_for(error)}"
        typer.echo(json.dumps(fields))
    if first_error:
        raise OperatorError(first_error)
