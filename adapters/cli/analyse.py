"""`mancala analyse` and `mancala prepare`, which search in this process."""

import json
import random

import typer
from rich.console import Console
from rich.progress import Progress

from adapters.cli.position import FROM_INPUT, Reader
from adapters.errors import OperatorError
from bot.ai.analysis import Analysis, analyse
from bot.ai.catalogue import COMPILED_MODULES, levels_for, load_module, table_for
from bot.ai.compile_cache import mark_complete
from bot.ai.config import SearchConfig
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.games.normalise import fold
from bot.games.position import Line, Variant


def prepare_everything(search_config: SearchConfig) -> None:
    search_config.apply()
    with _progress() as progress:
        for table in search_config.tables:
            _build_table(search_config, table, progress)
        for module in progress.track(COMPILED_MODULES, description="Compiling the searches"):
            load_module(module)
    mark_complete(search_config.cache_dir)
    typer.echo(f"Ready in {search_config.cache_dir}.")


def show_analysis(
    search_config: SearchConfig,
    variant: Variant,
    moves: list[str],
    level_name: str | None,
    seed: int | None,
    *,
    as_json: bool,
    start: str | None,
) -> None:
    # Refuse a bad move or start before spending a minute on the table.
    reader = Reader(variant, start)
    given = reader.read("" if moves == FROM_INPUT else " ".join(moves))
    variant = given.variant
    level = _level(variant, level_name) if level_name is not None else None
    search_config.apply()
    table = table_for(variant, level or levels_for(variant)[-1])
    if table and not search_config.has_table(table):
        with _progress() as progress:
            _build_table(search_config, table, progress)
    dice = random.Random(seed)

    def answer(line: Line) -> dict[str, object]:
        if level is None:
            return _fields(analyse(line))
        if line.position.turn is None:
            return {"best": None}
        return {"best": choose_move(line, level, dice.getrandbits(32))}

    if moves == FROM_INPUT:
        reader.answer_each_line(answer)
    else:
        typer.echo(json.dumps(answer(given)) if as_json else _for_reading(answer(given)))


def _level(variant: Variant, typed: str) -> Level:
    offered = levels_for(variant)
    if fold(typed) not in offered:
        raise OperatorError(f"--level for {variant.id} is one of: {', '.join(offered)}.")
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


def _build_table(search_config: SearchConfig, table: str, progress: Progress) -> None:
    title = f"{table.title()} endgames to {search_config.tables[table]} seeds"
    task = progress.add_task(title, total=None)
    try:
        search_config.prepare_table(
            table, lambda done, total: progress.update(task, completed=done, total=total)
        )
    except OSError as error:
        progress.remove_task(task)
        raise OperatorError(
            f"Can't write in {search_config.cache_dir} ({error.strerror}), "
            "so check MANCALA_CACHE_DIR."
        ) from None
    progress.update(task, completed=1, total=1)
