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

from adapters.slack.patience import Patience
from adapters.slack.payloads import Payload
from adapters.slack.reception import Reception
from adapters.slack.wire import Wire

log = logging.getLogger(__name__)

STEADY_AFTER = 60.0
"""A socket that lasts less counts as a failure, so that a run of them backs off."""
LAST_CALL = 15.0
"""Slack gives about ten seconds' notice that it will close a socket, and may use it until then."""


class SocketMode:
    def __init__(self, wire: Wire, app_token: str, reception: Reception) -> None:
        self._wire = wire
        self._app_token = app_token
        self._reception = reception
        self._listeners: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        patience = Patience()
        try:
            while True:
                socket = await patience.until_reached(
                    "SLACK_APP_TOKEN", lambda: self._wire.socket(self._app_token)
                )
                opened = time.monotonic()
                await self._use(socket)
                if time.monotonic() - opened > STEADY_AFTER:
                    patience.renew()
                log.info("Replacing the socket to Slack")
                await patience.wait()
        finally:
            for listener in self._listeners:
                listener.cancel()
            await asyncio.gather(*self._listeners, return_exceptions=True)

    async def _use(self, socket: ClientWebSocketResponse) -> None:
        """Returns when another socket is needed, which may be before this one closes."""
        spent = asyncio.Event()
        listener = asyncio.create_task(self._listen(socket, spent))
        self._listeners.add(listener)
        listener.add_done_callback(self._listeners.discard)
        await spent.wait()

    async def _listen(self, socket: ClientWebSocketResponse, spent: asyncio.Event) -> None:
        try:
            with suppress(TimeoutError, ConnectionError):
                async with asyncio.timeout(None) as closing:
                    async for frame in socket:
                        envelope = _read(frame.data) if frame.type is WSMsgType.TEXT else {}
                        if envelope.get("type") == "disconnect":
                            closing.reschedule(asyncio.get_running_loop().time() + LAST_CALL)
                            spent.set()
                        elif "envelope_id" in envelope:
                            await self._receive(socket, envelope)
        except Exception:
            log.exception("The socket to Slack failed")
        finally:
            spent.set()
            await socket.close()

    async def _receive(self, socket: ClientWebSocketResponse, envelope: Payload) -> None:
        async def acknowledge(_answer: BoltResponse) -> None:
            await socket.send_json({"envelope_id": envelope["envelope_id"]})

        request = AsyncBoltRequest(mode="socket_mode", body=envelope.get("payload") or {})
        await self._reception.receive(request, acknowledge)


def _read(text: str) -> Payload:
    try:
        envelope = json.loads(text)
    except ValueError:
        return {}
    return envelope if isinstance(envelope, dict) else {}
