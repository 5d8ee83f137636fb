"""Slack as its users see it: the real adapter and real Bolt, against the loopback server."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack, suppress
from unittest.mock import patch
from xml.sax.saxutils import escape

import aiohttp

from adapters.http.pictures import Pictures
from adapters.http.server import serving
from adapters.settings import Settings
from adapters.slack import directory, platform
from adapters.slack.pictures import upload
from adapters.slack.transport import receiver
from bot import retry
from harness.slack.blocks import read
from harness.slack.oauth import CLIENT_ID, CLIENT_SECRET
from harness.slack.server import APP_TOKEN, BOT_TOKEN, SIGNING_SECRET, LoopbackSlack
from tests.worlds.world import Seen, World

PUBLIC_URL = "https://mancala.invalid"
GIVE_UP_AFTER = 180
"""Only ends a test that has hung. The first search of a run has to be compiled."""


class WatchedChat:
    """The bot, reporting when it has finished with each request."""

    def __init__(self, chat):
        self._chat = chat
        self.connected = asyncio.Event()
        self.removed = asyncio.Event()
        self.finished = defaultdict(asyncio.Event)
        self.online = []
        """Each change in what the adapter has said of its connection."""
        self._noted = asyncio.Event()
        self.platform_store, self.added_to = chat.platform_store, chat.added_to

    def note_connection(self, platform, *, online):
        self._chat.note_connection(platform, online=online)
        if self.online[-1:] != [online]:
            self.online.append(online)
        self._noted.set()

    async def becomes(self, *, online):
        while self.online[-1:] != [online]:
            self._noted.clear()
            await self._noted.wait()

    def connect(self, platform, outlet):
        self._chat.connect(platform, outlet)
        self.outlet = outlet
        self.connected.set()

    async def typed(self, request, words):
        await self._chat.typed(request, words)
        self.finished[request.reply.response_url].set()

    async def press(self, request, control):
        await self._chat.press(request, control)
        self.finished[request.reply.response_url].set()

    async def removed_from(self, platform, server):
        await self._chat.removed_from(platform, server)
        self.removed.set()


class SlackWorld(World):
    def __init__(self, rig, *, http=False, pictures=False, oauth=False, uploads=False):
        super().__init__(rig)
        self.http, self.pictures = http, pictures or oauth
        self.oauth, self.uploads = oauth, uploads
        self.slack = LoopbackSlack(lambda: rig.now)
        if uploads:
            self.slack.scopes.add("files:read")
        self.workspace = self.slack.workspace
        """Where people act. Set it to another of the server's to act there."""
        self.workspace.user(self.OTHER_BOT, is_bot=True)
        self._is_started = False
        self._cache_time = 0.0
        self.clean_up_every = 10**6
        self._connection = AsyncExitStack()

    async def start_slack(self):
        if not self._is_started:
            await self.slack.start()
            self._is_started = True

    def settings(self, **changes):
        entry = (
            {"slack_signing_secret": SIGNING_SECRET}
            if self.http
            else {"slack_app_token": APP_TOKEN}
        )
        given = {"slack_bot_token": BOT_TOKEN, "slack_api_url": self.slack.api_url, **entry}
        if self.oauth:
            client = {"slack_client_id": CLIENT_ID, "slack_client_secret": CLIENT_SECRET}
            given |= {"slack_bot_token": None, "mancala_public_url": PUBLIC_URL, **client}
        given["mancala_slack_uploads"] = self.uploads
        return Settings(**given | changes)

    async def launch(self):
        """Start the adapter, without waiting for it to reach Slack."""
        await self.start_slack()
        # Nothing may hang on how fast the machine is, so a test tidies up when it chooses to.
        for module, name, value in (
            (directory, "LONGEST_LOOK_UP", None),
            (directory, "monotonic", lambda: self._cache_time),
            (upload, "LONGEST_WAIT", None),
            (upload, "PAUSES", (0,) * len(upload.PAUSES)),
            (platform, "CLEAN_UP_EVERY", self.clean_up_every),
            (receiver, "GRACE", 0),
            (retry, "monotonic", lambda: self.rig.now),
        ):
            self._connection.enter_context(patch.object(module, name, value))
        key = await self.rig.service.picture_key()
        pictures = Pictures(PUBLIC_URL, key) if self.pictures else None
        self.chat = WatchedChat(self.rig.chat)
        self.platform = platform.SlackPlatform(self.chat, self.settings(), pictures)
        routes = self.platform.routes() + (pictures.routes() if pictures else [])
        if routes:
            port = await self._connection.enter_async_context(serving(routes, "127.0.0.1", 0))
            self.bot_url = self.slack.forwarding[PUBLIC_URL] = f"http://127.0.0.1:{port}"
            self.slack.request_url = f"{self.bot_url}/slack/events" if self.http else None
        self.running = asyncio.create_task(self.platform.run())
        self._connection.push_async_callback(_stop, self.running)

    async def connect(self):
        earlier = list(self.slack.sockets)
        await self.launch()
        await self.until(self.chat.connected.wait())
        if not self.http:
            await self.until(self.slack.connected(besides=earlier))
        await self.until(self.chat.becomes(online=True))

    async def browse(self, url, cookie=None):
        """The bot's answer at a public address, with no redirection followed."""
        assert url.startswith(PUBLIC_URL)
        url, headers = url.replace(PUBLIC_URL, self.bot_url, 1), {"Cookie": cookie or ""}
        async with aiohttp.request("GET", url, headers=headers, allow_redirects=False) as response:
            await response.read()
            return response

    async def consent(self, workspace):
        """Where Slack sends the person who allows the app, and the cookie in their browser."""
        begun = await self.browse(f"{PUBLIC_URL}/slack/install")
        cookie = begun.headers["Set-Cookie"].partition(";")[0]
        return self.slack.oauth.consent(begun.headers["Location"], workspace), cookie

    async def install(self, workspace):
        assert (await self.browse(*await self.consent(workspace))).status == 200

    async def disconnect(self):
        await self._connection.aclose()

    async def close(self):
        try:
            await self.disconnect()
        finally:
            if self._is_started:
                self._is_started = False
                await self.slack.stop()
        assert self.take_refusals() == []

    async def until(self, awaitable):
        """Wait for it, but fail at once if the adapter stops."""
        waiting = asyncio.ensure_future(awaitable)
        try:
            await asyncio.wait(
                [waiting, self.running], timeout=GIVE_UP_AFTER, return_when=asyncio.FIRST_COMPLETED
            )
            if not waiting.done() and self.running.done():
                self.running.result()
            assert waiting.done(), "the bot never got that far"
            return waiting.result()
        finally:
            waiting.cancel()

    def take_refusals(self):
        """A refusal that no test takes fails the test when the world closes."""
        taken, self.slack.refusals = self.slack.refusals, []
        return taken

    def mention(self, name):
        user = self.workspace.user(name)
        return f"<@{user.id}|{user.handle}>"

    async def command(self, who, name, /, channel="general", **options):
        words = [self._word(option, value) for option, value in options.items()]
        return await self.type(who, " ".join(filter(None, [escape(name), *words])), channel)

    def _word(self, option, value):
        if option == "user":
            return self.mention(value)
        if isinstance(value, bool):
            return option if value else ""
        return f"#{value}" if option == "number" else escape(str(value))

    def typing(self, who, text, channel="general"):
        return self.slack.command(self.workspace.user(who), self.workspace.channel(channel), text)

    async def type(self, who, text, channel="general"):
        """`text` is what follows `/mancala`, already escaped."""
        return await self.deliver(self.typing(who, text, channel))

    def pressing(self, who, message, label):
        return self.slack.press(self.workspace.user(who), message.raw, message.controls[label])

    async def press(self, who, message, label):
        return await self.deliver(self.pressing(who, message, label))

    async def deliver(self, delivery, socket=None):
        before = {each.ts: self.seen(each) for each in self.workspace.messages.values()}
        await self.until(self.slack.deliver(delivery, socket))
        assert delivery.answer is None
        await self.finished(delivery)
        after = map(self.seen, sorted(self.workspace.messages.values(), key=lambda m: m.version))
        return [each for each in after if each != before.get(each.id)]

    async def finished(self, delivery):
        await self.until(self.chat.finished[delivery.response_url].wait())
        del self.chat.finished[delivery.response_url]

    def messages(self, channel="general"):
        here = self.workspace.channel(channel).id
        return [
            self.seen(each)
            for each in self.workspace.messages.values()
            if each.channel == here and each.private_to is None
        ]

    def promote(self, who):
        self.workspace.user(who).is_admin = True

    def downloads(self, who):
        direct = self.workspace.direct_with(self.workspace.user(who)).id
        return [file.content for file in self.workspace.files.values() if file.channel == direct]

    def set_locale(self, who, locale):
        """It also waits until the bot has forgotten what Slack last said about them."""
        self.workspace.user(who).locale = {"ja": "ja-JP"}.get(locale, locale)
        self._cache_time += directory.REMEMBERED_FOR

    def seen(self, message):
        name_of = self.workspace.name_of
        reading = read(message.blocks, name_of)
        return Seen(
            id=message.ts,
            channel=name_of(message.channel),
            private_to=message.private_to and name_of(message.private_to),
            text=reading.text,
            controls=reading.buttons,
            figure=reading.figure,
            pinged=tuple(map(name_of, message.notified)),
            raw=message,
        )


async def _stop(running):
    if not running.done():
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
