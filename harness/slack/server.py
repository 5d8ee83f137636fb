"""A stand-in for Slack on this machine: Web API, response URLs, Socket Mode and signed HTTP.

It imports nothing of the bot's, so it can face a bot in another process as well.
"""

import asyncio
import hmac
import json
import math
import secrets
import time
from collections import defaultdict, deque
from contextlib import asynccontextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

import aiohttp
from aiohttp import web

from harness.slack.api import PICTURES, SCOPE_FOR, SCOPES, WebApi
from harness.slack.oauth import OAuth
from harness.slack.payloads import (
    Delivery,
    command_payload,
    form_of,
    press_payload,
    submission_payload,
    view_press_payload,
)
from harness.slack.refused import Refused
from harness.slack.workspace import TEAM, Room, Workspace

BOT_TOKEN = "xoxb-loopback"
APP_TOKEN = "xapp-loopback"
SIGNING_SECRET = "0123456789abcdef0123456789abcdef"

RESPONSE_URL = "response_url"
"""Stands for every response URL wherever a method is named."""
UPLOAD_URL = "upload_url"
"""Likewise for every address that takes a file."""
RATES = {
    "chat.postMessage": (1, 1),
    "chat.update": (50, 60),
    "chat.delete": (50, 60),
    "chat.postEphemeral": (100, 60),
    **dict.fromkeys(("views.open", "views.push", "views.update", "views.publish"), (100, 60)),
    "users.info": (100, 60),
    "conversations.members": (100, 60),
    **dict.fromkeys(("conversations.info", "conversations.open", "files.delete"), (50, 60)),
    **dict.fromkeys(
        ("files.getUploadURLExternal", "files.completeUploadExternal", "files.info"), (100, 60)
    ),
}
"""So many calls in so many seconds. Posts are counted for each channel."""


@dataclass(frozen=True)
class Call:
    method: str
    body: dict


def signed(body, secret=SIGNING_SECRET, timestamp=None):
    """The headers with which Slack would send that body."""
    timestamp = int(time.time()) if timestamp is None else timestamp
    digest = hmac.new(secret.encode(), f"v0:{timestamp}:".encode() + body, "sha256").hexdigest()
    return {
        "Content-Type": "application/x-www-form-urlencoded",
        "X-Slack-Request-Timestamp": str(timestamp),
        "X-Slack-Signature": f"v0={digest}",
    }


class LoopbackSlack:
    def __init__(self, clock=time.monotonic):
        self.clock = clock
        self.workspace = Workspace()
        self.workspaces = {TEAM: self.workspace}
        self.oauth = OAuth(self)
        self.tokens = {BOT_TOKEN: self.workspace}
        self.processing_looks = 0
        """How often `files.info` must be asked before an upload can be shown."""
        self.processing_seconds = lambda: 0
        """How long each upload takes besides."""
        self.ignores_file_ids = False
        """An edit succeeds, and silently keeps the message's old attachments."""
        self.scopes = set(SCOPES)
        self.has_home_tab = True
        self.takes_tables = True
        self.members_a_page = 1000
        """Slack may give fewer than were asked for."""
        self.deliveries = {}
        """Every command and press, by its trigger."""
        self.app_token = APP_TOKEN
        self.request_url = None
        """Where to send signed requests. Without it they go over a socket."""
        self.forwarding = {}
        """From a public address to the local one behind it, as a reverse proxy would have it."""
        self.rates = {}
        """Set to `RATES` to enforce them."""
        self.calls = []
        """Every call and acknowledgement, in order of arrival."""
        self.refusals = []
        """The method and reason of each call that was refused on its merits."""
        self.sockets = []
        self._sockets_changed = asyncio.Condition()
        self._call_came = asyncio.Event()
        self._revoked = set()
        self._tickets = set()
        self._envelopes = {}
        self._faults = defaultdict(deque)
        self._gates = {}
        self._recent = defaultdict(deque)
        self._paused_until = {}
        """When each `Retry-After` ends, by method and `Authorization` header."""

    async def start(self, tls=None):
        application = web.Application()
        application.router.add_route("*", "/api/{method}", self._web_api)
        application.router.add_post("/respond/{key}", self._response_url)
        application.router.add_post("/upload/{team}/{file}", self._upload_url)
        application.router.add_get("/socket/{ticket}", self._socket)
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=tls).start()
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url = f"{self.url}/api"
        self._session = aiohttp.ClientSession()

    async def stop(self):
        await self.drop_sockets()
        await self._session.close()
        await self._runner.cleanup()

    def calls_to(self, method):
        return [call.body for call in self.calls if call.method == method]

    async def called(self, method):
        while not self.calls_to(method):
            self._call_came.clear()
            await self._call_came.wait()

    # Workspaces

    def add_workspace(self, enterprise=None, *, org_wide=False):
        """It has no token until it installs the app."""
        workspace = Workspace(len(self.workspaces), enterprise, org_wide=org_wide)
        return self.workspaces.setdefault(workspace.team, workspace)

    def issue_token(self, workspace):
        self.tokens[token := f"xoxb-{secrets.token_hex(8)}"] = workspace
        return token

    def revoke(self, workspace):
        """No event is sent, as when the bot is not there to hear it."""
        self._revoked |= {token for token, owner in self.tokens.items() if owner is workspace}

    def _home_of(self, channel_id):
        homes = (each for each in self.workspaces.values() if channel_id in each.channels)
        return next(homes, self.workspace)

    # Faults

    def fail_next(self, method, error="", *, status=200, retry_after=None):
        """Without an error, the answer is a gateway's page rather than Slack's JSON."""
        self._faults[method].append(Refused(error, status=status, retry_after=retry_after))

    def hang_up_on_next(self, method):
        self._faults[method].append(ConnectionResetError())

    @asynccontextmanager
    async def holding(self, method):
        """Calls to the method get no answer until the block ends."""
        self._gates[method] = asyncio.Event()
        try:
            yield
        finally:
            self._gates.pop(method).set()

    async def drop_sockets(self):
        for socket in list(self.sockets):
            await socket.close()

    async def announce_refresh(self):
        await self.sockets[-1].send_json({"type": "disconnect", "reason": "warning"})

    async def connected(self, *, besides=()):
        async with self._sockets_changed:
            await self._sockets_changed.wait_for(lambda: set(self.sockets) - set(besides))

    # What people do

    def command(self, user, channel, text):
        """`text` is as Slack sends it: escaped, with mentions as `<@U…|name>`."""
        home = self._home_of(channel.id)
        payload = command_payload(home, user, channel, text)
        return self._delivery(payload, user, channel, None)

    def press(self, user, message, action_id, picked=None):
        """`picked` is the user chosen, if the control is a person picker."""
        home = self._home_of(message.channel)
        channel = home.channels[message.channel]
        payload = press_payload(home, user, message, action_id, picked)
        return self._delivery(payload, user, channel, message)

    def press_in(self, user, view, action_id, picked=None):
        """A control among the blocks of a modal or a Home tab."""
        payload = view_press_payload(self._home_of(view.channel), user, view, action_id, picked)
        return self._from_view(payload, user, view)

    def submit(self, user, view, text=""):
        """The modal closes once the bot has acknowledged this."""
        assert "submit" in view.body
        payload = submission_payload(self._home_of(view.channel), user, view, text)
        return self._from_view(payload, user, view)

    def _delivery(self, payload, user, channel, pressed):
        assert not user.is_deactivated, f"{user.name} has left"
        key = secrets.token_hex(8)
        payload |= {"response_url": f"{self.url}/respond/{key}", "trigger_id": key}
        self.deliveries[key] = Delivery(payload, user.id, channel.id, pressed, self.clock())
        return self.deliveries[key]

    def _from_view(self, payload, user, view):
        """It has no response URL."""
        assert not user.is_deactivated, f"{user.name} has left"
        key = payload["trigger_id"] = secrets.token_hex(8)
        self.deliveries[key] = Delivery(
            payload, user.id, view.channel, None, self.clock(), view=view
        )
        return self.deliveries[key]

    async def deliver(self, delivery, socket=None):
        """Returns once the bot has acknowledged it."""
        began = time.monotonic()
        if self.request_url:
            body = form_of(delivery)
            async with self._session.post(self.request_url, data=body, headers=signed(body)) as r:
                r.raise_for_status()
                delivery.answer = await r.json() if await r.text() else None
            self.calls.append(Call("ack", {}))
        else:
            kind = "slash_commands" if delivery.is_command else "interactive"
            delivery.answer = await self.send_envelope(kind, delivery.payload, socket)
        delivery.took = time.monotonic() - began
        if delivery.payload.get("type") == "view_submission":
            clears = delivery.answer == {"response_action": "clear"}
            self._home_of(delivery.channel).close_view(delivery.view.stack[0 if clears else -1])

    async def open_app(self, user, workspace, tab="home", event_id=None):
        """Someone opens one of the app's tabs. Returns once the bot has acknowledged it."""
        channel = workspace.direct_with(user).id
        event = {"type": "app_home_opened", "user": user.id, "channel": channel, "tab": tab}
        grant = {"enterprise_id": workspace.enterprise, "is_enterprise_install": workspace.org_wide}
        wrapper = {"event_id": event_id or secrets.token_hex(8), "authorizations": [grant]}
        await self.send_event(event, workspace.team, **wrapper)

    async def write(self, user, channel, text, **fields):
        """Someone writes a message. Returns its id, once the bot has acknowledged any event."""
        home = self._home_of(channel.id)
        ts = f"1700000000.{secrets.randbelow(10**6):06}"
        event = {"user": user.id, "channel": channel.id, "text": text, "ts": ts, **fields}
        if channel.has_bot and channel.room is Room.DM and "im:history" in self.scopes:
            await self.send_event(event | {"type": "message", "channel_type": "im"}, home.team)
        elif (
            channel.has_bot and f"<@{home.bot_user}" in text and "app_mentions:read" in self.scopes
        ):
            await self.send_event(event | {"type": "app_mention"}, home.team)
        return ts

    async def send_event(self, event, team=TEAM, **wrapper):
        """Returns once the bot has acknowledged it."""
        payload = {"type": "event_callback", "team_id": team, "event": event, **wrapper}
        if self.request_url:
            await self.post_json(payload)
        else:
            await self.send_envelope("events_api", payload)

    async def post_json(self, payload):
        body = json.dumps(payload).encode()
        headers = signed(body) | {"Content-Type": "application/json"}
        async with self._session.post(self.request_url, data=body, headers=headers) as response:
            response.raise_for_status()
            return await response.text()

    async def send_envelope(self, kind, payload, socket=None):
        key, socket = secrets.token_hex(8), self.sockets[-1] if socket is None else socket
        answered = asyncio.get_running_loop().create_future()
        self._envelopes[key] = socket, answered
        try:
            await socket.send_json({"type": kind, "envelope_id": key, "payload": payload})
            return await answered
        finally:
            del self._envelopes[key]

    # Socket Mode

    async def _socket(self, request):
        if request.match_info["ticket"] not in self._tickets:
            raise web.HTTPUnauthorized
        self._tickets.remove(request.match_info["ticket"])
        if self._faults["socket"]:
            raise web.HTTPServiceUnavailable from self._faults["socket"].popleft()
        if len(self.sockets) >= 10:
            raise web.HTTPTooManyRequests
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello", "num_connections": len(self.sockets) + 1})
        async with self._sockets_changed:
            self.sockets.append(socket)
            self._sockets_changed.notify_all()
        try:
            async for frame in socket:
                if frame.type is aiohttp.WSMsgType.TEXT:
                    self._acknowledged(frame.json())
        finally:
            self.sockets.remove(socket)
            for sent_on, answered in self._envelopes.values():
                if sent_on is socket and not answered.done():
                    answered.set_exception(ConnectionResetError("never acknowledged"))
        return socket

    def _acknowledged(self, ack):
        self.calls.append(Call("ack", ack))
        _, answered = self._envelopes.get(ack["envelope_id"], (None, None))
        if answered and not answered.done():
            answered.set_result(ack.get("payload"))

    # The Web API and response URLs

    async def _web_api(self, request):
        method = request.match_info["method"]
        is_json = request.content_type == "application/json"
        body = {**request.query, **await (request.json() if is_json else request.post())}
        authorization = request.headers.get("Authorization", "")
        token = authorization.removeprefix("Bearer ")

        async def perform():
            if method == "api.test":  # it needs no token
                return {}
            if method == "oauth.v2.access":
                return await self.oauth.exchange(authorization, body)
            methods = WebApi(self, self.tokens.get(token)).methods
            methods["apps.connections.open"] = self._open_connection
            if method not in methods:
                raise Refused("unknown_method")
            self._admit(method, token, body)
            return await methods[method](body)

        return await self._answer(request, method, body, perform)

    async def _response_url(self, request):
        body = await request.json()
        delivery = self.deliveries[request.match_info["key"]]
        api = WebApi(self, self._home_of(delivery.channel))
        return await self._answer(request, RESPONSE_URL, body, lambda: api.respond(delivery, body))

    async def _upload_url(self, request):
        file, content = request.match_info["file"], await request.read()
        api = WebApi(self, self.workspaces[request.match_info["team"]])
        return await self._answer(request, UPLOAD_URL, {}, lambda: api.upload(file, content))

    async def _answer(self, request, method, body, perform):
        self.calls.append(Call(method, body))
        self._call_came.set()
        if gate := self._gates.get(method):
            await gate.wait()
        caller = method, request.headers.get("Authorization")
        if self._faults[method]:
            fault = self._faults[method].popleft()
            if isinstance(fault, ConnectionError):
                request.transport.abort()
                return web.Response()
            if fault.retry_after and method != RESPONSE_URL:
                self._paused_until[caller] = self.clock() + fault.retry_after
            return _refusal(fault)
        try:
            if (wait := self._paused_until.get(caller, -math.inf) - self.clock()) > 0:
                raise Refused("ratelimited", ["before Retry-After"], 429, math.ceil(wait))
            result = await perform()
        except Refused as refused:
            self.refusals.append((method, refused.error, *refused.details))
            if method == RESPONSE_URL:
                return web.Response(status=max(refused.status, 400), text=refused.error)
            return _refusal(refused)
        if method == UPLOAD_URL:
            return web.Response(text="OK")
        headers = {"X-OAuth-Scopes": ",".join(sorted(self.scopes))}
        return web.json_response({"ok": True, **result}, headers=headers)

    def _admit(self, method, token, body):
        if token in self._revoked:
            raise Refused("account_inactive")
        if token not in ([self.app_token] if method == "apps.connections.open" else self.tokens):
            raise Refused("invalid_auth" if token else "not_authed")
        if method in SCOPE_FOR and SCOPE_FOR[method] not in self.scopes:
            raise Refused("missing_scope")
        if method in self.rates:
            most, seconds = self.rates[method]
            channel = method == "chat.postMessage" and body.get("channel")
            recent = self._recent[method, self.tokens.get(token), channel]
            while recent and recent[0] <= self.clock() - seconds:
                recent.popleft()
            if len(recent) >= most:
                wait = math.ceil(recent[0] + seconds - self.clock())
                raise Refused("ratelimited", status=429, retry_after=wait)
            recent.append(self.clock())

    async def _open_connection(self, body):
        self._tickets.add(ticket := secrets.token_hex(8))
        return {"url": f"{self.url.replace('http', 'ws')}/socket/{ticket}"}

    async def can_download(self, url):
        for public, local in self.forwarding.items():
            if url.startswith(public):
                url = local + url.removeprefix(public)
        if urlsplit(url).hostname != "127.0.0.1":
            return False  # nothing here ever leaves the machine
        try:
            async with self._session.get(url, allow_redirects=False) as response:
                return response.status == 200 and (await response.read()).startswith(PICTURES)
        except aiohttp.ClientError:
            return False


def _refusal(refused):
    headers = {} if refused.retry_after is None else {"Retry-After": str(refused.retry_after)}
    if not refused.error:
        page = "<h1>Something went wrong</h1>"
        return web.Response(
            status=refused.status, text=page, content_type="text/html", headers=headers
        )
    body = {"ok": False, "error": refused.error, "errors": refused.details}
    return web.json_response(body, status=refused.status, headers=headers)
