"""A stand-in for Discord on this machine: REST, interactions and the gateway.

It imports nothing of the bot's, nor discord.py, so it can face a bot in another process as well.
"""

import asyncio
import json
import math
import secrets
import time
from contextlib import suppress
from functools import partial

from aiohttp import web

from harness.discord.api import TIME_TO_ACKNOWLEDGE, Interaction, Refused, RestApi, read_body
from harness.discord.gateway import Gateway
from harness.discord.guild import APPLICATION, BOT_PERMISSIONS, Guild, User
from harness.discord.rate_limits import RateLimits

TOKEN = "loopback.discord.token"
INTERACTION_TOKEN = "interaction-secret-"
"""How every interaction's token begins."""
API = "/api/v10/"
COMMAND, PRESS = 2, 3
IN_GUILD, IN_BOT_DM, IN_OTHER_DM = 0, 1, 2
DM_PERMISSIONS = str(1 << 14 | 1 << 15 | 1 << 17)
"""Embed Links, Attach Files and Mention Everyone."""
OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6}
LARGEST_UPLOAD = 10 << 20


def answer(body, status=200, **headers):
    # discord.py reads JSON only when the content type has no charset.
    headers = {"Content-Type": "application/json", **headers}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def rate_limit(seconds):
    """Without `Via`, a 429 is taken for a ban."""
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": False}
    return answer(body, 429, **{"Retry-After": str(math.ceil(seconds)), "Via": "1.1 google"})


def _resolved(people, channel, guild):
    members = {p.id: guild.member(p) for p in people if guild.has_member(p, channel.guild)}
    return {"users": {each.id: each.wire() for each in people}, "members": members}


def _whereabouts(user, channel, guild):
    owners = {"0": channel.guild or "0"} if channel.has_bot else {"1": user.id}
    if channel.guild is None:
        context = IN_BOT_DM if channel.has_bot else IN_OTHER_DM
        facts = {"context": context, "user": user.wire(), "app_permissions": DM_PERMISSIONS}
    else:
        assert guild.has_member(user, channel.guild), f"{user.name} has left"
        facts = {
            "context": IN_GUILD,
            "guild_id": channel.guild,
            "guild_locale": guild.community_locale or "en-US",
            "member": {**guild.member(user), "user": user.wire()},
            "app_permissions": BOT_PERMISSIONS,
        }
    return {**facts, "authorizing_integration_owners": owners}


class LoopbackDiscord:
    def __init__(self):
        self.guild = Guild()
        self.gateway = Gateway(self.guild, TOKEN)
        self.api = RestApi(self.guild, self.gateway)
        self.limits = RateLimits()
        self.locales = {}
        """The language of each person's app."""
        self.faults = []
        """Handlers that take the next REST requests, one each."""
        self.gateway_faults = []
        self.requests = []
        """The path of each REST request."""
        self.refusals = []
        """The path and code of each request that was refused on its merits."""

    async def start(self, tls=None):
        application = web.Application(client_max_size=LARGEST_UPLOAD)
        application.router.add_get("/socket", self._socket)
        for method, path, perform in self.api.routes():
            handler = partial(self._rest, f"{method} {path}", perform)
            application.router.add_route(method, API + path, handler)
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=tls).start()
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url = self.url + API.rstrip("/")
        self.gateway.url = f"{self.url.replace('http', 'ws')}/socket"

    async def stop(self):
        self.gateway.drop()
        await self._runner.cleanup()

    # What people do

    def command(self, user, channel, name, /, **values):
        options = [
            {"name": key, "type": OPTION_TYPES[type(value)], "value": getattr(value, "id", value)}
            for key, value in values.items()
        ]
        people = [value for value in values.values() if isinstance(value, User)]
        *groups, last = name.split()
        chosen = {"type": 1, "name": last, "options": options}
        for group in groups:
            chosen = {"type": 2, "name": group, "options": [chosen]}
        data = {
            "id": "1",
            "name": "mancala",
            "type": 1,
            "options": [chosen],
            "resolved": _resolved(people, channel, self.guild),
        }
        return self._interaction({"type": COMMAND, "data": data}, user, channel, None)

    def press(self, user, message, control):
        return self._use(user, message, {"custom_id": control, "component_type": 2})

    def pick(self, user, message, control, person):
        data = {"custom_id": control, "component_type": 5, "values": [person.id]}
        resolved = _resolved([person], message.channel, self.guild)
        return self._use(user, message, {**data, "resolved": resolved})

    def _use(self, user, message, data):
        payload = {"type": PRESS, "data": data, "message": message.wire()}
        return self._interaction(payload, user, message.channel, message.id)

    def _interaction(self, payload, user, channel, original):
        payload |= {
            "id": self.guild.new_id(),
            "application_id": APPLICATION,
            "token": INTERACTION_TOKEN + secrets.token_hex(8),
            "version": 1,
            "channel": channel.wire(),
            "attachment_size_limit": LARGEST_UPLOAD,
            "locale": self.locales.get(user, "en-US"),
            **_whereabouts(user, channel, self.guild),
        }
        interaction = Interaction(payload, user, channel, original)
        return self.api.interactions.setdefault(interaction.token, interaction)

    async def deliver(self, interaction):
        """Whether the bot acknowledged it in time. Delivering it again doesn't extend that time."""
        interaction.sent_at = interaction.sent_at or time.monotonic()
        await self.gateway.dispatch("INTERACTION_CREATE", interaction.payload)
        with suppress(TimeoutError):
            async with asyncio.timeout(TIME_TO_ACKNOWLEDGE):
                await interaction.acknowledged.wait()
        return interaction.acknowledged.is_set()

    # The wire

    async def intercept(self, request, proceed):
        """Every request passes through here. Replace it to come between the bot and Discord."""
        return await proceed()

    async def _socket(self, request):
        if self.gateway_faults:
            return await self.gateway_faults.pop(0)(request)
        return await self.intercept(request, partial(self.gateway.serve, request))

    async def _rest(self, route, perform, request):
        path, fields = request.path.removeprefix(API), request.match_info
        self.requests.append(path)
        if self.faults:
            return await self.faults.pop(0)(request)
        try:
            body, files = await read_body(request)
        except ConnectionError:
            return web.Response()

        def decide():
            try:
                if "token" not in fields and request.headers.get("Authorization") != f"Bot {TOKEN}":
                    raise Refused(401, 0, "401: Unauthorized")
                result = perform(body, files, **fields)
            except Refused as refused:
                self.refusals.append((path, refused.code))
                return answer({"code": refused.code, "message": refused.message}, refused.status)
            return web.Response(status=204) if result is None else answer(result)

        async def proceed():
            if "token" in fields:
                return decide()
            wait, headers = self.limits.count(route, fields.get("channel") or fields.get("guild"))
            if wait:
                self.refusals.append((path, 429))
            response = rate_limit(wait) if wait else decide()
            response.headers.update(headers)
            while self.api.events:
                await self.gateway.dispatch(*self.api.events.pop(0))
            return response

        return await self.intercept(request, proceed)
