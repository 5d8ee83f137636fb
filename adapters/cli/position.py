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
from bot.games.errors import Malformed, RulesError
from bot.games.position import Line, Played, Variant, last_turn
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


def play_typed(variant: Variant, moves: Iterable[str]) -> History:
    history: History = ()
    for number, typed in enumerate(_separated(variant, moves), 1):
        position = variant.position_in(history)
        try:
            history += (position.play(position.read(typed)),)
        except RulesError as error:
            raise OperatorError(f"Move {number}: {sentence_for(error)}") from None
    return history


def _separated(variant: Variant, arguments: Iterable[str]) -> Iterable[str]:
    """A quoted argument may be a list of moves, or one move with spaces in it."""
    for argument in arguments:
        words = argument.split()
        is_list = all("-" in word for word in words) or not _is_one_move(variant, argument)
        yield from words if is_list else [argument]


def _is_one_move(variant: Variant, text: str) -> bool:
    try:
        variant.start.read(text)
    except RulesError as error:
        return not isinstance(error, Malformed)
    return True


def answer_each_line(variant: Variant, answer: Callable[[History], dict[str, object]]) -> None:
    """A bad line is answered with an error, so that later answers still line up with theirs."""
    first_error = None
    for number, line in enumerate(sys.stdin, 1):
        try:
            fields = answer(play_typed(variant, line.lstrip("\ufeff").split()))
        except (OperatorError, RulesError) as error:
            fields = {"error": sentence_for(error)}
            first_error = first_error or f"Line {number}: {sentence_for(error)}"
        typer.echo(json.dumps(fields))
    if first_error:
        raise OperatorError(first_error)
