"""`mancala serve`: every platform that has credentials, in one process."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from aiohttp import web
from filelock import FileLock, Timeout

from adapters.cli.logs import start_logging
from adapters.cli.memory import shrink_when_quiet, use_one_heap
from adapters.discord.platform import DiscordPlatform
from adapters.errors import OperatorError
from adapters.http.health import Health
from adapters.http.pictures import Pictures
from adapters.http.server import serving
from adapters.setting_sources import USUAL_FILE
from adapters.settings import Settings
from adapters.slack.install.credentials import wants_slack
from adapters.slack.platform import SlackPlatform
from bot.ai.workers.pool import SearchPool
from bot.assembly import open_bot
from bot.chat.chat import Chat
from storage.errors import CannotOpen

log = logging.getLogger(__name__)

Platform = DiscordPlatform | SlackPlatform

THREAD_SWITCH = 0.0002
"""Seconds. At Python's usual 5 ms, a busy loop keeps the writer waiting that long at every step."""

COLLECT_AFTER = 10_000, 2, 2
"""At the usual 700 new objects, requests in flight grow old and bring on full collections.

The older generations are then swept after fewer rounds, or a backlog's garbage would linger.
"""

WINDING_DOWN = 6.0
"""Seconds. Docker allows ten between SIGTERM and SIGKILL."""

NO_TOKENS = (
    "Run `mancala setup`, or set DISCORD_TOKEN, SLACK_BOT_TOKEN or SLACK_CLIENT_ID in the "
    "environment or in .env. `mancala chat` plays without a token."
)


def no_platform(settings: Settings) -> str:
    """The error for having no token. It names the file, as the usual cause is a wrong folder."""
    file = (settings.mancala_env_file or USUAL_FILE).absolute()
    found = f"{file} holds no token" if file.is_file() else f"there is no {file}"
    return f"No platform is set up: {found}. {NO_TOKENS}"


def serve_platforms(settings: Settings) -> None:
    if not settings.discord_token and not wants_slack(settings):
        raise OperatorError(no_platform(settings))
    start_logging(settings)
    use_one_heap()
    sys.setswitchinterval(THREAD_SWITCH)
    gc.set_threshold(*COLLECT_AFTER)
    gc.freeze()  # or every full collection would stall the loop to go over all that was imported
    with _sole_server(settings.serving_database), asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_serve(settings))


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop  # noqa: PLC0415 - it has no build for Windows

    return uvloop.new_event_loop()


@contextmanager
def _sole_server(database: Path) -> Iterator[None]:
    """Lock the database against a second `mancala serve`, which would answer every press twice."""
    # The OS drops the lock if this process is killed.
    lock = FileLock(f"{database.resolve()}.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise OperatorError(
            f"Another `mancala serve` is using {database}, so stop it or change MANCALA_DATABASE."
        ) from None
    except OSError as error:
        raise CannotOpen(database, error.strerror or str(error)) from None
    try:
        yield
    finally:
        lock.release()


async def _serve(settings: Settings) -> None:
    async with AsyncExitStack() as stack:
        bot = await stack.enter_async_context(
            open_bot(
                settings.serving_database,
                settings.search_config,
                settings.mancala_workers,
                limits=settings.limits,
            )
        )
        platforms: dict[str, Platform] = {}
        routes: list[web.RouteDef] = []
        if settings.discord_token:
            platforms["discord"] = DiscordPlatform(bot.chat, settings)
        if wants_slack(settings):
            url = settings.mancala_public_url
            pictures = Pictures(url, await bot.service.picture_key()) if url else None
            platforms["slack"] = on_slack = SlackPlatform(bot.chat, settings, pictures)
            routes = [*on_slack.routes(), *(pictures.routes() if pictures else ())]
        await _listen(stack, settings, routes, Health(bot, list(platforms)))
        await _until_one_ends(
            _keep_until_stopped(bot.chat),
            _compile_searches(bot.pool),
            shrink_when_quiet(),
            _run_platforms(bot.chat, platforms),
        )


async def _run_platforms(chat: Chat, platforms: dict[str, Platform]) -> None:
    """Run every platform. A token refused at the start stops them all; later, only its own."""
    running = set(platforms)

    async def run(name: str) -> None:
        try:
            await platforms[name].run()
        except OperatorError as error:
            running.discard(name)
            if not running or name not in chat.scheduler.outlets:
                raise
            log.error("%s The other platform goes on.", error)
            chat.note_connection(name, online=False)
            await asyncio.Event().wait()

    await _until_one_ends(*map(run, platforms))


async def _listen(
    stack: AsyncExitStack, settings: Settings, routes: list[web.RouteDef], health: Health
) -> None:
    """Start the public and metrics servers. A busy port stops the bot only if Slack needs it."""
    public = settings.mancala_http_host, settings.mancala_http_port
    private = settings.mancala_metrics_host, settings.mancala_metrics_port
    for server, is_needed in (
        (serving([*routes, *health.routes()], *public), bool(routes)),
        (serving(health.private_routes(), *private, setting="MANCALA_METRICS"), False),
    ):
        try:
            await stack.enter_async_context(server)
        except OperatorError as error:
            if is_needed:
                raise
            log.warning("%s", error)


async def _until_one_ends(*jobs: Coroutine[Any, Any, object]) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _keep_until_stopped(chat: Chat) -> None:
    """Run the scheduler until a stop signal, then finish up while the platforms are connected."""
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows; there Ctrl-C cancels the main task
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    await _until_one_ends(chat.scheduler.run(), stop.wait())
    log.info("Stopping")
    try:
        await asyncio.wait_for(chat.wind_down(), WINDING_DOWN)
    except TimeoutError:
        log.warning(
            "Work was cut short; games resume at the next start, but hints and reviews do not"
        )


async def _compile_searches(pool: SearchPool) -> None:
    await pool.compile_searches()
    await asyncio.Event().wait()  # or the bot would stop
