"""The subcommands. Each imports what it needs when it runs, so that the quick ones start fast."""

# ruff: noqa: PLC0415

import json
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from adapters.cli.failures import FAILURES, sentence_for
from adapters.cli.logs import show_warnings
from adapters.cli.oversights import oversights
from adapters.settings import APPLICATION, Settings, read_sources, settings_from
from bot.games.catalogue import find_variant

BAD_INPUT = 2

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # the boxed layout shows a flag as if it took a <bool>
    context_settings={"help_option_names": ["-h", "--help"]},
)

VariantId = Annotated[str, Argument(metavar="VARIANT", help="Such as kalah.")]
Moves = Annotated[
    list[str] | None,
    Argument(metavar="MOVE", help="Or - to read one list of moves a line, answered in JSON."),
]
Start = Annotated[
    str | None,
    Option("--from", metavar="POSITION", help="Start here, given as position text in quotes."),
]
AsJson = Annotated[bool, Option("--json", help="Answer in JSON.")]


def run(arguments: list[str]) -> int:
    """Run a command and return its exit status. A user's error is printed as one sentence."""
    try:
        return int(app(arguments, prog_name="mancala", standalone_mode=False) or 0)
    except FAILURES as failure:
        typer.echo(sentence_for(failure), err=True)
        return BAD_INPUT


def _settings(*, as_log: bool = False) -> Settings:
    sources = read_sources()
    settings = settings_from(sources)
    show_warnings(settings, oversights(sources), as_log=as_log)
    return settings


@app.callback(invoke_without_command=True)
def _start(
    context: typer.Context,
    show_version: Annotated[bool, Option("--version", help="Print the version.")] = False,
) -> None:
    """Mancala for Discord, Slack and the terminal. With no command, play in the terminal."""
    if show_version:
        typer.echo(version(APPLICATION))
        raise typer.Exit
    if context.invoked_subcommand is None:
        chat()


@app.command()
def chat(as_json: AsJson = False) -> None:
    """Play in the terminal. No token is needed."""
    from adapters.cli.chat import chat_in_terminal

    chat_in_terminal(_settings(), as_json=as_json)


@app.command()
def setup() -> None:
    """Ask for the tokens, check them and save them in .env."""
    from adapters.cli.setup import set_up

    set_up(read_sources())


@app.command()
def serve() -> None:
    """Run the bot on every platform that has credentials."""
    from adapters.cli.serve import serve_platforms

    serve_platforms(_settings(as_log=True))


@app.command()
def doctor(
    post: Annotated[
        str | None,
        Option(metavar="CHANNEL", help="Also try a board in this channel, given by id or link."),
    ] = None,
) -> None:
    """Check the settings, tokens and database. Also print Discord's invite link."""
    from adapters.cli.doctor import examine_everything, try_posting

    is_healthy = examine_everything(settings := _settings())
    has_posted = post is None or try_posting(post, settings)
    raise typer.Exit(0 if is_healthy and has_posted else 1)


@app.command()
def health() -> None:
    """Ask the running bot how it is. Exits 1 unless all is well."""
    from adapters.cli.health import is_healthy

    raise typer.Exit(0 if is_healthy(_settings()) else 1)


@app.command()
def slack_manifest() -> None:
    """Print the Slack app manifest."""
    from adapters.slack.install.manifest import manifest

    typer.echo(json.dumps(manifest(_settings()), indent=2))


@app.command()
def position(
    variant: VariantId,
    moves: Moves = None,
    png: Annotated[Path | None, Option(metavar="FILE", help="Also draw it here.")] = None,
    gif: Annotated[Path | None, Option(metavar="FILE", help="Also animate the moves here.")] = None,
    turn: Annotated[
        Path | None,
        Option(metavar="FILE", help="Also animate the last turn here, as a board does."),
    ] = None,
    as_json: AsJson = False,
    start: Start = None,
) -> None:
    """Show the board after some moves."""
    from adapters.cli.position import show_position

    show_position(find_variant(variant), moves or [], png, gif, turn, as_json=as_json, start=start)


@app.command()
def analyse(
    variant: VariantId,
    moves: Moves = None,
    level: Annotated[
        str | None, Option(metavar="NAME", help="Give only the move that this level plays.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="NUMBER", help="Make --level repeatable.")] = None,
    as_json: AsJson = False,
    start: Start = None,
) -> None:
    """Say what each move is worth. It is exact in kalah, classic and kihin, else an estimate."""
    from adapters.cli.analyse import show_analysis

    search_config = _settings().search_config
    rules = find_variant(variant)
    show_analysis(search_config, rules, moves or [], level, seed, as_json=as_json, start=start)


@app.command()
def prepare() -> None:
    """Build the endgame tables and compile the searches now."""
    from adapters.cli.analyse import prepare_everything

    prepare_everything(_settings().search_config)


@app.command(context_settings={"ignore_unknown_options": True})  # so that -1 is a bad depth
def perft(variant: VariantId, depth: Annotated[int, Argument(metavar="DEPTH", min=0)]) -> None:
    """Count the sequences of exactly DEPTH moves from the start."""
    from bot.games.perft import perft as count

    typer.echo(count(find_variant(variant).start, depth))


@app.command()
def backup(file: Annotated[Path, Argument(metavar="FILE")]) -> None:
    """Copy the database to a new file. This is safe while the bot runs."""
    from adapters.cli.doctor import check_copy
    from storage.backup import back_up

    back_up(_settings().serving_database, file)
    check_copy(file)
    typer.echo(f"Saved {file}.")


@app.command()
def start_afresh(database: Annotated[Path, Argument(metavar="DATABASE")]) -> None:
    """Put a new database in the place of one that has been emptied or has gone missing."""
    from storage import creating

    creating.start_afresh(database)
    typer.echo(f"Created a new {database}.")
