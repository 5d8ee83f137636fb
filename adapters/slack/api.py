"""Every connection to Slack starts here: the Web API, response URLs, uploads and the socket."""

import io
import json
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from http import HTTPStatus
from typing import Any
from urllib.parse import urljoin, urlsplit

import aiohttp
from slack_sdk.proxy_env_variable_loader import load_http_proxy_from_env
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse
from slack_sdk.webhook.async_client import AsyncWebhookClient

from adapters import certificates
from adapters.slack.failures import Failure, calling_slack
from bot.retry import Cooldowns

TIME_OUT = 15
"""Slack may spend ten seconds fetching a picture before it answers."""
HEARTBEAT = 10.0

library_log = logging.getLogger("adapters.slack.library")
library_log.setLevel(logging.WARNING)  # below that, Bolt and the SDK print whole payloads


Watcher = Callable[[Failure], Awaitable[None]]


@contextmanager
def _obeying_retry_after(waits: Cooldowns, key: Hashable) -> Iterator[None]:
    """Once Slack has asked for a pause, fail without calling it until the pause is over."""
    if wait := waits.remaining(key):
        raise Failure("ratelimited", passing=True, retry_after=wait)
    try:
        yield
    except Failure as failure:
        if failure.retry_after > waits.remaining(key):
            waits.start(key, failure.retry_after)
        raise


class _Client(AsyncWebClient):
    """A Web API client that raises only `Failure`. `watcher` sees it first, to spot revocations."""

    watcher: Watcher | None = None
    waits: Cooldowns

    async def api_call(self, api_method: str, **arguments: Any) -> AsyncSlackResponse:  # noqa: ANN401
        try:
            # Slack limits each method in each workspace, and a token stands for one workspace.
            with _obeying_retry_after(self.waits, (self.token, api_method)), calling_slack():
                return await super().api_call(api_method, **arguments)
        except Failure as failure:
            if self.watcher:
                await self.watcher(failure)
            raise


class SlackApi:
    """Makes the calls to Slack. It never retries: the bot does, and a post would show twice."""

    def __init__(self, session: aiohttp.ClientSession, api_url: str | None) -> None:
        self._session = session
        self._waits = Cooldowns()
        self._api_url = api_url or AsyncWebClient.BASE_URL
        is_local = urlsplit(self._api_url).hostname in {"localhost", "127.0.0.1", "::1"}
        self._proxy = None if is_local else load_http_proxy_from_env(library_log)

    @property
    def consent_url(self) -> str:
        """The URL of the page where a person allows an installation, on the API's host."""
        return urljoin(self._api_url.rstrip("/"), "oauth/v2/authorize")

    def client(self, token: str | None, watcher: Watcher | None = None) -> AsyncWebClient:
        client = _Client(
            token,
            base_url=self._api_url,
            timeout=TIME_OUT,
            session=self._session,
            logger=library_log,
            retry_handlers=[],
        )
        client.proxy = self._proxy  # given None, its constructor would look in the environment
        client.watcher, client.waits = watcher, self._waits
        return client

    async def respond(self, response_url: str, body: Mapping[str, object]) -> None:
        hook = AsyncWebhookClient(
            response_url, TIME_OUT, session=self._session, logger=library_log, retry_handlers=[]
        )
        hook.proxy = self._proxy
        with _obeying_retry_after(self._waits, response_url), calling_slack():
            response = await hook.send_dict(dict(body))
            verdict = _verdict(response.body)
            if response.status_code != HTTPStatus.OK or not verdict.get("ok", True):
                raise Failure.of_response(response.status_code, response.headers, verdict)

    async def upload(self, upload_url: str, content: bytes) -> None:
        with calling_slack():
            body = io.BytesIO(content)  # aiohttp sends a stream in pieces, sparing the event loop
            async with self._session.post(upload_url, data=body, proxy=self._proxy) as response:
                if response.status != HTTPStatus.OK:
                    raise Failure.of_response(response.status, response.headers, None)

    async def socket_url(self, app_token: str) -> str:
        """Ask for a Socket Mode URL, which is good for one connection."""
        with calling_slack():
            opened = await self.client(app_token).apps_connections_open(app_token=app_token)
        return str(opened["url"])

    async def socket(self, app_token: str) -> aiohttp.ClientWebSocketResponse:
        url = await self.socket_url(app_token)
        with calling_slack():
            # With `autoping`, aiohttp would keep Slack's pongs to itself.
            return await self._session.ws_connect(
                url, autoping=False, heartbeat=HEARTBEAT, proxy=self._proxy
            )


@asynccontextmanager
async def open_api(api_url: str | None) -> AsyncIterator[SlackApi]:
    timeout = aiohttp.ClientTimeout(total=TIME_OUT)
    async with aiohttp.ClientSession(
        connector=certificates.connector(), timeout=timeout
    ) as session:
        yield SlackApi(session, api_url)


def _verdict(body: str) -> dict[str, object]:
    """Parse a response URL's answer, which is JSON or one bare word."""
    if re.fullmatch("[a-z_]+", body):
        return {"ok": body == "ok", "error": body}
    try:
        verdict = json.loads(body)
    except ValueError:
        return {}
    return verdict if isinstance(verdict, dict) else {}
