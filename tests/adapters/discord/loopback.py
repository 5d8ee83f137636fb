"""Just enough of Discord's REST API and gateway, on loopback, to log in and answer a command."""

import asyncio
import json

from aiohttp import web
from aiohttp.test_utils import TestServer

from adapters.settings import Settings

TOKEN = "right.token"
BOT = {"id": "10", "username": "mancala", "discriminator": "0", "avatar": None, "bot": True}
ALICE = {"id": "11", "username": "alice", "discriminator": "0", "avatar": None}
MESSAGE = {"id": "50", "channel_id": "20", "type": 0, "content": "", "author": BOT}
IDENTIFY, INVALID_SESSION, HELLO = 2, 9, 10


def answer(body, status=200, **headers):
    # discord.py reads JSON only when the content type has no charset.
    headers = {"Content-Type": "application/json", **headers}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class Loopback:
    def __init__(self):
        self.application = {
            "id": "99",
            "name": "mancala",
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": ALICE,
            "verify_key": "",
        }
        self.faults = []
        """Handlers that take the next requests, one each."""
        self.gateway_faults = []
        self.requests = []
        self.identified = asyncio.Queue()
        """Each gateway socket, once its client has identified."""
        self.edits = asyncio.Queue()
        self.hung_up = asyncio.Event()
        app = web.Application()
        app.router.add_get("/socket", self._gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        self.server = TestServer(app, host="127.0.0.1")

    def settings(self, token=TOKEN):
        return Settings(discord_token=token, discord_api_url=str(self.server.make_url("/api/v10")))

    async def make_ready(self, socket):
        ready = {"user": BOT, "guilds": [], "shard": [0, 1], "session_id": "session"}
        await _dispatch(socket, "READY", {**ready, "resume_gateway_url": self._gateway_url()})

    async def send_command(self, socket, name):
        interaction = {
            "id": "30",
            "application_id": "99",
            "type": 2,
            "token": "interaction-secret",
            "version": 1,
            "attachment_size_limit": 1 << 20,
            "channel": {"id": "20", "type": 1},
            "user": ALICE,
            "data": {"id": "1", "name": "mancala", "options": [{"type": 1, "name": name}]},
        }
        await _dispatch(socket, "INTERACTION_CREATE", interaction)

    def _gateway_url(self):
        return str(self.server.make_url("/socket").with_scheme("ws"))

    async def _rest(self, request):
        path = request.match_info["path"]
        self.requests.append(path)
        if self.faults:
            return await self.faults.pop(0)(request)
        if path.endswith("/callback"):
            return answer({"interaction": {"id": "30", "type": 2}})
        if path.endswith("@original"):
            self.edits.put_nowait(await request.json())
            return answer(MESSAGE)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return answer({"code": 0, "message": "401: Unauthorized"}, 401)
        gateway = {"url": self._gateway_url(), "shards": 1, "session_start_limit": {}}
        bodies = {
            "users/@me": BOT,
            "oauth2/applications/@me": self.application,
            "applications/99/commands": [],
            "gateway/bot": gateway,
        }
        return answer(bodies[path])

    async def _gateway(self, request):
        if self.gateway_faults:
            return await self.gateway_faults.pop(0)(request)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 600_000}})
        async for frame in socket:
            if frame.json()["op"] == IDENTIFY:
                self.identified.put_nowait(socket)
        self.hung_up.set()
        return socket


async def _dispatch(socket, event, data):
    await socket.send_json({"op": 0, "s": 1, "t": event, "d": data})
