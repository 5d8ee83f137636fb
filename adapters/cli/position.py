"""`mancala position`, and reading moves from the command line."""

import json
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import typer
from rich.console import Console

from adapters.cli.failures import sentence_for
from adapters.errors import OperatorError
from adapters.terminal.display import coloured
from bot.games.errors import RulesError
from bot.games.pgn import play_out, split_record
from bot.games.position import Line, Played, Position, Variant, last_turn
from bot.games.reading import read_position, winner_is_guessed
from bot.games.records import BadRecord, WrongLanding, WrongSide, read_record
from bot.render.replay.animation import replay_gif
from bot.render.scenes import png_of, scene_of, text_of

History = tuple[Played, ...]
FROM_INPUT = ["-"]


def read_start(variant: Variant, typed: str | None) -> Position:
    """The position that `--from` gives, or else the usual start."""
    start = variant.start if typed is None else read_position(variant, typed)
    if winner_is_guessed(start):
        typer.echo("The position doesn't show how the game ended: the result is a guess.", err=True)
    return start


def split_tags(
    variant: Variant, moves: list[str], typed_start: str | None
) -> tuple[Variant, list[str], Position]:
    """A whole record, with its tags, may stand for the moves. It must be of the game named."""
    text = " ".join(moves)
    if not text.lstrip(" `").startswith("[") or '"' not in text:
        return variant, moves, read_start(variant, typed_start)
    parts = split_record(text, variant, is_named=True)
    if parts.variant.game != variant.game:
        raise OperatorError(f"That record is of {parts.variant.id}, not {variant.id}.")
    if typed_start is not None:
        parts = replace(parts, start=read_start(parts.variant, typed_start))
    with suppress(BadRecord):  # playing it again will say what is wrong
        return parts.variant, list(play_out(parts).moves), parts.start
    return parts.variant, [parts.moves], parts.start


def line_of(variant: Variant, start: Position | None, history: History) -> Line:
    return Line(variant, start or variant.start, tuple(played.move for played in history))


def show_position(
    variant: Variant,
    moves: list[str],
    png: Path | None,
    gif: Path | None,
    *,
    as_json: bool,
    start: Position | None = None,
) -> None:
    opening = line_of(variant, start, ())
    if moves == FROM_INPUT:
        if png or gif:
            raise OperatorError("--png and --gif draw one game, so they can't be used with -.")
        answer_each_line(variant, lambda history: _summary(opening.position_in(history)), start)
        return
    history = play_typed(variant, moves, start=start)
    scene = scene_of(opening.position_in(history), last_turn(history))
    if png:
        _write(png, png_of(scene))
    if gif:
        _write(gif, replay_gif(line_of(variant, start, history)))
    summary = _summary(opening.position_in(history))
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


def _summary(position: Position) -> dict[str, object]:
    winner = (position.outcome.winner or "draw") if position.outcome else None
    return {"position": str(position), "winner": winner}


def play_typed(
    variant: Variant, moves: Iterable[str], where: str = "", start: Position | None = None
) -> History:
    """`where` begins any warning."""
    try:
        record = read_record(start or variant.start, " ".join(moves))
    except BadRecord as bad:
        raise OperatorError(f"Move {bad.number}: {_cause(bad.cause)}") from None
    if doubt := record.doubt:
        played = record.history[doubt.number - 1].move
        warning = f"Move {doubt.number}: {_cause(doubt)} It was read as {played}."
        typer.echo(where + warning, err=True)
    return record.history


def _cause(cause: RulesError | WrongSide | WrongLanding) -> str:
    from bot.chat.screens.study.records import explain_cause  # noqa: PLC0415 - slow to import

    return str(explain_cause(cause))


def answer_each_line(
    variant: Variant, answer: Callable[[History], dict[str, object]], start: Position | None = None
) -> None:
    """A bad line is answered with an error, so that later answers still line up with theirs."""
    first_error = None
    for number, line in enumerate(sys.stdin, 1):
        try:
            fields = answer(play_typed(variant, [line], f"Line {number}: ", start))
        except (OperatorError, RulesError) as error:
            fields = {"error": sentence_for(error)}
            first_error = first_error or f"Line {number}: {sentence_for(error)}"
        typer.echo(json.dumps(fields))
    if first_error:
        raise OperatorError(first_error)
