"""Runs the one web server, on whatever routes the other adapters bring."""

import errno
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from aiohttp import web

from adapters.errors import OperatorError

LARGEST_BODY = 256 * 1024
"""A Slack press carries its whole message, which is a few kilobytes."""
CLOSING_TIME = 5.0


@asynccontextmanager
async def serving(
    routes: Iterable[web.RouteDef], host: str, port: int, setting: str = "MANCALA_HTTP"
) -> AsyncIterator[int]:
    """Serve the routes, and yield the port that was bound. The system picks it if `port` is 0."""
    application = web.Application(client_max_size=LARGEST_BODY)
    application.add_routes(routes)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=CLOSING_TIME)
    await runner.setup()
    try:
        await _listen(runner, host, port, setting)
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int, setting: str) -> None:
    try:
        await web.TCPSite(runner, host, port).start()
    except (OSError, ValueError) as error:
        if isinstance(error, OSError) and error.errno in {errno.EADDRINUSE, errno.EACCES}:
            why = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
            raise OperatorError(f"Port {port} {why}; set {setting}_PORT to another.") from None
        raise OperatorError(
            f"Can't listen on {host!r}; set {setting}_HOST to an address of this machine."
        ) from None
