"""Takes Slack's requests over a socket, and keeps one open.

The SDK's own client is not used: when it can't connect it tries the same one-use URL for ever, at
a fixed pace, and it never tells its caller that the token was refused.
"""

import asyncio
import json
import logging
import time
from contextlib import suppress

from aiohttp import ClientWebSocketResponse, WSMsgType
from slack_bolt import BoltResponse
from slack_bolt.async_app import AsyncBoltRequest

from adapters.slack.api import SlackApi
from adapters.slack.failures import Failure
from adapters.slack.payloads import Payload
from adapters.slack.retry import SHORT_LIVED, checking_token, retrying
from adapters.slack.transport.receiver import BoltReceiver
from adapters.slack.workspaces import ConnectionStatus
from bot.chat.platform import Undeliverable
from bot.service.delivery.boards import Obstacle

log = logging.getLogger(__name__)

STEADY_AFTER = 60.0
"""A socket that lasts less counts as a failure, so that a run of them backs off."""
LAST_CALL = 15.0
"""Slack gives about ten seconds' notice that it will close a socket, and may use it until then."""
PONG_WITHIN = 5.0

_ROUTINE = frozenset({"warning", "refresh_requested"})
_CURES = {
    "link_disabled": "turn Socket Mode on again in the app's settings",
    "too_many_websockets": "stop any other copies of the bot",
}


class SocketMode:
    def __init__(
        self, api: SlackApi, app_token: str, receiver: BoltReceiver, status: ConnectionStatus
    ) -> None:
        self._api = api
        self._app_token = app_token
        self._receiver = receiver
        self._listeners: set[asyncio.Task[None]] = set()
        self._status = status
        self._sockets: set[ClientWebSocketResponse] = set()
        self._is_failing = False
        self._ponged = asyncio.Event()

    async def ping(self) -> None:
        """Return once Slack has answered on a socket. Raises `Undeliverable` if it doesn't."""
        self._ponged.clear()
        try:
            async with asyncio.timeout(PONG_WITHIN):
                for socket in list(self._sockets):
                    with suppress(ConnectionError):
                        await socket.ping()
                await self._ponged.wait()
        except TimeoutError:
            raise Undeliverable(Obstacle.BUSY) from None

    async def run(self) -> None:
        try:
            while True:
                await retrying()(self._open_and_use)
        finally:
            for listener in self._listeners:
                listener.cancel()
            await asyncio.gather(*self._listeners, return_exceptions=True)

    async def _open_and_use(self) -> None:
        """Open a socket and listen on it. Raises `Failure` if it won't open, or doesn't last."""
        ours = len(self._sockets) + 1  # in a refresh, the old socket is still open
        try:
            with checking_token("SLACK_APP_TOKEN"):
                socket = await self._api.socket(self._app_token)
        except Failure:
            self._is_failing = True
            self._report()
            raise
        opened = time.monotonic()
        await self._use(socket, ours)
        log.info("Replacing the socket to Slack")
        if time.monotonic() - opened <= STEADY_AFTER:
            raise Failure(SHORT_LIVED, passing=True)

    async def _use(self, socket: ClientWebSocketResponse, ours: int) -> None:
        """Listen on the socket, and return when another is needed, perhaps before it closes."""
        self._sockets.add(socket)
        self._is_failing = False
        self._report()
        needs_new = asyncio.Event()
        listener = asyncio.create_task(self._listen(socket, needs_new, ours))
        self._listeners.add(listener)
        listener.add_done_callback(self._listeners.discard)
        await needs_new.wait()

    async def _listen(
        self, socket: ClientWebSocketResponse, needs_new: asyncio.Event, ours: int
    ) -> None:
        is_refresh = False
        try:
            with suppress(TimeoutError, ConnectionError):
                async with asyncio.timeout(None) as closing:
                    async for frame in socket:
                        envelope = _read(frame.data) if frame.type is WSMsgType.TEXT else {}
                        if frame.type is WSMsgType.PING:
                            await socket.pong(frame.data)
                        elif frame.type is WSMsgType.PONG:
                            self._ponged.set()
                        elif envelope.get("type") == "hello":
                            _warn_of_others(envelope.get("num_connections"), ours)
                        elif envelope.get("type") == "disconnect":
                            reason = str(envelope.get("reason"))
                            _log_disconnect(reason)
                            is_refresh = reason in _ROUTINE
                            closing.reschedule(asyncio.get_running_loop().time() + LAST_CALL)
                            needs_new.set()
                        elif "envelope_id" in envelope:
                            await self._receive(socket, envelope)
        except Exception:
            log.exception("The socket to Slack failed")
        finally:
            self._sockets.discard(socket)
            # The gap in a refresh is an outage only once the next socket has failed to open.
            if not is_refresh or self._is_failing:
                self._report()
            needs_new.set()
            await socket.close()

    def _report(self) -> None:
        self._status.note_reach(bool(self._sockets))

    async def _receive(self, socket: ClientWebSocketResponse, envelope: Payload) -> None:
        async def acknowledge(answer: BoltResponse) -> None:
            extra = {"payload": payload} if (payload := _read(answer.body)) else {}
            await socket.send_json({"envelope_id": envelope["envelope_id"], **extra})

        request = AsyncBoltRequest(mode="socket_mode", body=envelope.get("payload") or {})
        await self._receiver.receive(request, acknowledge)


def _warn_of_others(connections: object, ours: int) -> None:
    if isinstance(connections, int) and connections > ours:
        log.warning(
            "Slack counts %d connections for this app, and shares presses among them. Unless the "
            "bot has just restarted or lost a connection, another copy is running: stop it, or "
            "give it a Slack app and SLACK_APP_TOKEN of its own",
            connections,
        )


def _log_disconnect(reason: str) -> None:
    level = logging.INFO if reason in _ROUTINE else logging.WARNING
    cure = f"; {_CURES[reason]}" if reason in _CURES else ""
    log.log(level, "Slack is closing the socket (%s)%s", reason, cure)


def _read(text: str) -> Payload:
    try:
        envelope = json.loads(text)
    except ValueError:
        return {}
    return envelope if isinstance(envelope, dict) else {}
