"""`mancala analyse` and `mancala prepare`, which search in this process."""

import json
import random

import typer
from rich.console import Console
from rich.progress import Progress

from adapters.cli.positions import FROM_INPUT, History, answer_each_line, play_typed
from adapters.trouble import Trouble
from bot.ai.analysis import Analysis, analyse
from bot.ai.levels import Level, levels_for, needs_endgames
from bot.ai.player import WARMING_STEPS, choose_move, warm_step
from bot.ai.solvers import endgame
from bot.ai.workshop import Workshop
from bot.games.position import Variant
from bot.games.typed import fold


def prepare_everything(workshop: Workshop) -> None:
    workshop.open()
    with _progress() as progress:
        _build_endgames(workshop, progress)
        for step in progress.track(WARMING_STEPS, description="Compiling the searches"):
            warm_step(step)
    typer.echo(f"Ready in {workshop.cache_dir}.")


def show_analysis(
    workshop: Workshop,
    variant: Variant,
    moves: list[str],
    level_name: str | None,
    seed: int | None,
    *,
    as_json: bool,
) -> None:
    level = _level(variant, level_name) if level_name is not None else None
    # Refuse a bad move before spending a minute on the table.
    history = () if moves == FROM_INPUT else play_typed(variant, moves)
    workshop.open()
    if needs_endgames(variant, level or Level.PERFECT) and not workshop.has_endgames():
        with _progress() as progress:
            _build_endgames(workshop, progress)
    dice = random.Random(seed)

    def answer(history: History) -> dict[str, object]:
        played = [each.move for each in history]
        if level is None:
            return _fields(analyse(variant, played))
        if variant.position_in(history).turn is None:
            return {"best": None}
        return {"best": choose_move(variant, played, level, dice.getrandbits(32))}

    if moves == FROM_INPUT:
        answer_each_line(variant, answer)
    else:
        typer.echo(json.dumps(answer(history)) if as_json else _for_reading(answer(history)))


def _level(variant: Variant, typed: str) -> Level:
    offered = levels_for(variant)
    if fold(typed) not in offered:
        raise Trouble(f"--level for {variant.id} is one of: {', '.join(offered)}.")
    return Level(fold(typed))


def _fields(analysis: Analysis) -> dict[str, object]:
    values = {
        move: round(value) if analysis.by_margin else ("win" if value > 0 else "loss")
        for move, value in analysis.values.items()
    }
    return {"best": analysis.best, "exact": analysis.exact, "values": values}


def _for_reading(fields: dict[str, object]) -> str:
    if fields["best"] is None:
        return "The game is over."
    values = fields.get("values")
    if not isinstance(values, dict):
        return str(fields["best"])
    rows = (f"{move}  {v if isinstance(v, str) else format(v, '+')}" for move, v in values.items())
    quality = "exact" if fields["exact"] else "estimated, not exact"
    return "\n".join((*rows, f"best: {fields['best']} ({quality})"))


def _progress() -> Progress:
    return Progress(console=Console(stderr=True), redirect_stdout=False)


def _build_endgames(workshop: Workshop, progress: Progress) -> None:
    task = progress.add_task(f"Kalah endgames to {workshop.endgame_seeds} seeds", total=None)
    try:
        endgame.prepare(
            workshop.cache_dir,
            workshop.endgame_seeds,
            lambda done, total: progress.update(task, completed=done, total=total),
        )
    except OSError as error:
        progress.remove_task(task)
        raise Trouble(
            f"Can't write in {workshop.cache_dir} ({error.strerror}), so check MANCALA_CACHE_DIR."
        ) from None
    progress.update(task, completed=1, total=1)
