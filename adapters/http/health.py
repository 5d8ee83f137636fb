"""Serves the health check at `/healthz` and Prometheus metrics at `/metrics`."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus

import prometheus_client
from aiohttp import web

from bot.assembly import Bot
from storage.errors import StorageError

TIMEOUT = 3.0


class Health:
    def __init__(self, bot: Bot, platforms: Sequence[str]) -> None:
        self._bot = bot
        self._platforms = platforms

    async def checks(self) -> dict[str, bool]:
        database, games = False, True
        with suppress(StorageError, TimeoutError):
            async with asyncio.timeout(TIMEOUT):
                database = await self._bot.database.is_healthy()
                games = not await self._bot.service.damaged.live()
        online = {name: self._bot.chat.scheduler.is_online(name) for name in self._platforms}
        workers = self._bot.pool.is_healthy
        return {"database": database, "games": games, "workers": workers, **online}

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/healthz", self._healthz)]

    def private_routes(self) -> list[web.RouteDef]:
        return [*self.routes(), web.get("/metrics", self._metrics)]

    async def _healthz(self, _request: web.Request) -> web.Response:
        checks = await self.checks()
        healthy = all(checks.values())
        status = HTTPStatus.OK if healthy else HTTPStatus.SERVICE_UNAVAILABLE
        return web.json_response({"ok": healthy, "checks": checks}, status=status)

    async def _metrics(self, _request: web.Request) -> web.Response:
        now = prometheus_client.CollectorRegistry()
        up = prometheus_client.Gauge(
            "mancala_up", "Whether a part is healthy", ["part"], registry=now
        )
        for part, is_up in (await self.checks()).items():
            up.labels(part).set(is_up)
        prometheus_client.Gauge("mancala_search_queue", "Searches waiting", registry=now).set(
            self._bot.pool.waiting
        )
        body = prometheus_client.generate_latest(
            prometheus_client.REGISTRY
        ) + prometheus_client.generate_latest(now)
        return web.Response(
            body=body, headers={"Content-Type": prometheus_client.CONTENT_TYPE_LATEST}
        )
