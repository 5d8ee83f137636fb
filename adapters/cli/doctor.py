"""`mancala doctor`: says what is wrong before the bot is started."""

import asyncio
import re
import tempfile
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractAsyncContextManager
from pathlib import Path

import typer

from adapters.cli.failures import CURE_FOR_DAMAGE, sentence_for
from adapters.cli.serve import no_platform
from adapters.discord import platform as discord
from adapters.discord import trial as discord_trial
from adapters.errors import OperatorError
from adapters.settings import Settings
from adapters.slack.install import checks as slack
from adapters.slack.install import trial as slack_trial
from adapters.slack.install.credentials import wants_slack
from adapters.trial import Trial, run_trial
from bot.assembly import FEATURES
from bot.service.audit import Report, audit
from bot.service.limits import Limits
from bot.service.repository import GameRepository
from storage.database import open_database
from storage.errors import StorageError
from storage.health import examine
from storage.own_copies import DAYS_KEPT, abandoned_copies, upgrade_copies

Check = Callable[[Settings], Coroutine[None, None, list[str]]]

_DISCORD_CHANNEL = re.compile(r"(?:<#|https://[\w.]+/channels/[@\w]+/)?([0-9]{4,20})(?:>|/[0-9]*)?")
_SLACK_CHANNEL = re.compile(r"[/#]([CDG][A-Z0-9]{8,})\b")
"""In a link. Slack itself reads a bare id or a name."""


def examine_everything(settings: Settings) -> bool:
    """Print every finding, and say whether all is well. It changes no data."""
    checks: dict[str, Check] = {"Database": _database, "Cache": _cache}
    if settings.discord_token:
        checks["Discord"] = discord.check
    if wants_slack(settings):
        checks["Slack"] = slack.check
    healthy = True
    for subject, check in checks.items():
        try:
            typer.echo(f"ok    {subject}: " + "\n      ".join(asyncio.run(check(settings))))
        except (OperatorError, StorageError) as failure:
            typer.echo(f"FAIL  {subject}: {sentence_for(failure)}")
            healthy = False
    for note in _own_copies(settings.serving_database.absolute()):
        typer.echo(f"note  {note}")
    if not checks.keys() & {"Discord", "Slack"}:
        typer.echo(f"note  {no_platform(settings)}")
    return healthy


def try_posting(typed: str, settings: Settings) -> bool:
    """Try a board in the channel, given by its id or link. True if every step worked."""

    def report(step: str, is_ok: bool, sentence: str) -> None:
        typer.echo(f"{'ok  ' if is_ok else 'FAIL'}  {step}: {sentence}")

    async def run() -> bool:
        async with _trial_in(typed.strip(), settings) as trial:
            return await run_trial(trial, report)

    try:
        return asyncio.run(run())
    except (OperatorError, StorageError) as failure:
        report("Post", False, sentence_for(failure))
        return False


def _trial_in(typed: str, settings: Settings) -> AbstractAsyncContextManager[Trial]:
    if found := _DISCORD_CHANNEL.fullmatch(typed):
        return discord_trial.trial_in(found[1], settings)
    if not wants_slack(settings):
        raise OperatorError(
            f"“{typed}” is not a Discord channel's id or link, and Slack isn't set up."
        )
    found = _SLACK_CHANNEL.search(typed)
    return slack_trial.trial_in(found[1] if found else typed, settings)


async def _database(settings: Settings) -> list[str]:
    path = settings.serving_database.absolute()
    health = await examine(path)
    if health is None:
        return [f"{path} will be created."]
    if health.faults:
        raise OperatorError(f"{path} is damaged: {'; '.join(health.faults[:5])}. {CURE_FOR_DAMAGE}")
    if not health.is_current:
        return [
            f"{path} is in format {health.version}; the next start backs it up and upgrades it."
        ]
    report = await _audit(path)
    if report.faults:
        raise OperatorError(f"In {path}, {_listed(report.faults)}.")
    return [
        f"{path} is sound, in format {health.version}.",
        f"Games replayed and checked against the ratings: {report.games}.",
        f"Boards waiting: {report.boards_waiting}; given up on: {report.boards_given_up}.",
        f"Computer turns waiting: {report.computer_turns_waiting}.",
    ]


def _own_copies(database: Path) -> Iterator[str]:
    for copy in upgrade_copies(database):
        yield (
            f"{copy} is the copy from before an upgrade, and holds people's data. The bot deletes "
            f"it once it is {DAYS_KEPT} days old, or sooner if it erases anyone's data."
        )
    for folder in abandoned_copies(database):
        yield f"{folder} holds part of an interrupted backup. The bot deletes it when it starts."


def check_copy(path: Path) -> None:
    """Raise `OperatorError` if the backup holds a damaged game. The file is still worth keeping."""
    health = asyncio.run(examine(path))
    if health and health.is_current and (faults := asyncio.run(_audit(path)).faults):
        raise OperatorError(
            f"{path} is saved, but it is damaged as its source is: {_listed(faults)}."
        )


async def _audit(path: Path) -> Report:
    async with open_database(path, read_only=True) as database:
        return await audit(GameRepository(database, time.time, Limits(), FEATURES.listeners))


def _listed(faults: list[str]) -> str:
    return "; ".join(faults[:5]) + (f"; and {len(faults) - 5} more" if faults[5:] else "")


async def _cache(settings: Settings) -> list[str]:
    folder = settings.mancala_cache_dir
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise OperatorError(
            f"Can't write in {folder} ({error.strerror}), so check MANCALA_CACHE_DIR."
        ) from None
    is_ready = all(map(settings.search_config.has_table, settings.search_config.tables))
    tables = "are ready" if is_ready else "will be built when they are needed"
    damaged = [
        f"{file} is damaged, and will be made again."
        for file in settings.search_config.damaged_files()
    ]
    return [f"{folder} is writable, and its endgame tables {tables}.", *damaged]
