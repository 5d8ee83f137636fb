"""The loopback Discord's gateway: sessions that outlive their sockets, and replay on resuming."""

import asyncio
import secrets
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from harness.discord.guild import BOT, GUILD

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION = 0, 1, 2, 6, 7, 9
HELLO, HEARTBEAT_ACK = 10, 11
AUTHENTICATION_FAILED = 4004
ENDS_A_SESSION = {1000, 1001}
REPLAYED = 1000
"""Events that a session keeps."""
MOST_IDENTIFIES = 1000
DAY = 600.0
"""Seconds over which identifies are counted. A long run packs months of restarts into an hour."""


@dataclass
class Session:
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    sequence: int = 0
    events: deque = field(default_factory=lambda: deque(maxlen=REPLAYED))


class Gateway:
    """It has one shard, so a new session replaces the last."""

    def __init__(self, guild, token):
        self.url = None
        self.socket = None
        """Set while a client that has identified or resumed is connected."""
        self.identifies = self.resumes = 0
        self.close_codes = []
        self.has_guild = True
        self.heartbeat_interval = 41_250
        """Milliseconds."""
        self.identifies_left = MOST_IDENTIFIES
        self.day_ends = time.monotonic() + DAY
        self._guild = guild
        self._token = token
        self._session = None
        self._transport = None

    def session_start_limit(self):
        now = time.monotonic()
        if now >= self.day_ends:
            self.identifies_left, self.day_ends = MOST_IDENTIFIES, now + DAY
        return {
            "total": MOST_IDENTIFIES,
            "remaining": self.identifies_left,
            "reset_after": round((self.day_ends - now) * 1000),
            "max_concurrency": 1,
        }

    async def dispatch(self, event, data):
        """With no session to keep it for, an event is lost."""
        if session := self._session:
            session.sequence += 1
            session.events.append({"op": DISPATCH, "s": session.sequence, "t": event, "d": data})
            await self._send(session.events[-1])

    def drop(self):
        """With no closing handshake, as when a cable is pulled."""
        if self.socket is not None:
            self.socket = None
            self._transport.abort()

    async def ask_to_reconnect(self):
        await self._send({"op": RECONNECT, "d": None})

    async def invalidate_session(self):
        self._session = None
        await self._send({"op": INVALID_SESSION, "d": False})

    async def _send(self, frame):
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_json(frame)

    async def serve(self, request):
        socket = web.WebSocketResponse()
        with suppress(ConnectionError):
            await socket.prepare(request)
            try:
                hello = {"heartbeat_interval": self.heartbeat_interval}
                await socket.send_json({"op": HELLO, "d": hello})
                async for frame in socket:
                    if frame.type is WSMsgType.TEXT:
                        await self._receive(request.transport, socket, frame.json())
            finally:
                self.close_codes.append(socket.close_code)
                if self.socket is socket:
                    self.socket = None
                    if socket.close_code in ENDS_A_SESSION:
                        self._session = None
            return socket
        return web.Response()

    async def _receive(self, transport, socket, frame):
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            # discord.py's heartbeat thread misreads an ack that comes before it notes the send.
            await asyncio.sleep(0.01)
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op in {IDENTIFY, RESUME} and data["token"] != self._token:
            await socket.close(code=AUTHENTICATION_FAILED)
        elif op == IDENTIFY and not self.session_start_limit()["remaining"]:
            self._token = None  # Discord resets it
            await socket.close(code=AUTHENTICATION_FAILED)
        elif op == RESUME and not (self._session and self._session.id == data["session_id"]):
            await socket.send_json({"op": INVALID_SESSION, "d": False})
        elif op in {IDENTIFY, RESUME} and transport:
            self.socket, self._transport = socket, transport
            await (self._begin() if op == IDENTIFY else self._resume(data["seq"]))

    async def _begin(self):
        self._session = Session()
        self.identifies += 1
        self.identifies_left -= 1
        ready = {
            "user": BOT.wire(),
            "guilds": [{"id": GUILD, "unavailable": True}] if self.has_guild else [],
            "shard": [0, 1],
            "session_id": self._session.id,
            "resume_gateway_url": self.url,
        }
        await self.dispatch("READY", ready)
        if self.has_guild:
            await self.dispatch("GUILD_CREATE", self._guild.wire())

    async def _resume(self, last_seen):
        self.resumes += 1
        for event in [each for each in self._session.events if each["s"] > last_seen]:
            await self._send(event)
        await self.dispatch("RESUMED", {})
