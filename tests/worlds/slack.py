"""Slack as its users see it: the real adapter and real Bolt, against the loopback server."""

import asyncio
import secrets
from collections import defaultdict
from contextlib import AsyncExitStack, suppress
from unittest.mock import patch
from xml.sax.saxutils import escape

import aiohttp

from adapters.http.pictures import Pictures
from adapters.http.server import serving
from adapters.settings import Settings
from adapters.slack import directory, platform, roster
from adapters.slack.messages import channels, editor
from adapters.slack.pictures import upload
from adapters.slack.transport import receiver
from adapters.slack.views import modal
from bot import retry
from bot.chat import actions
from harness.slack.blocks import read, read_view
from harness.slack.oauth import CLIENT_ID, CLIENT_SECRET
from harness.slack.server import APP_TOKEN, BOT_TOKEN, RESPONSE_URL, SIGNING_SECRET, LoopbackSlack
from harness.slack.workspace import Room, View
from tests.worlds.world import Seen, World

PUBLIC_URL = "https://mancala.invalid"
GIVE_UP_AFTER = 180
"""Only ends a test that has hung. The first search of a run has to be compiled."""
CLOSE = actions.DISMISS.button("").id
UNFORESEEABLE = {
    (RESPONSE_URL, "expired_url"),
    (RESPONSE_URL, "used_url"),
    (RESPONSE_URL, "message_not_found"),
    ("views.update", "not_found"),
    ("views.push", "not_found"),
    ("conversations.members", "channel_not_found"),
    ("conversations.info", "missing_scope"),
}
"""Only trying shows that a URL is spent, a message gone, a modal closed, or a channel hidden or
really a group conversation."""


class WatchedChat:
    """The bot, reporting what the adapter tells it."""

    def __init__(self, chat):
        self._chat = chat
        self.connected = asyncio.Event()
        self.removed = asyncio.Event()
        self.online = []
        """Each change in what the adapter has said of its connection."""
        self._noted = asyncio.Event()

    def __getattr__(self, name):
        return getattr(self._chat, name)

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

    async def removed_from(self, platform, server):
        await self._chat.removed_from(platform, server)
        self.removed.set()


class WatchedPlatform(platform.SlackPlatform):
    """The adapter, reporting when it has finished with each request."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.finished = defaultdict(asyncio.Event)

    async def _dispatch(self, interaction):
        try:
            await super()._dispatch(interaction)
        finally:
            self.finished[getattr(interaction, "trigger", None)].set()


class SlackWorld(World):
    """An open modal is a private message. A person may have several, as on several devices."""

    GREYS_OUT = False

    def __init__(self, rig, *, http=False, pictures=False, oauth=False, uploads=False):
        super().__init__(rig)
        self.http, self.pictures = http, pictures or oauth
        self.oauth, self.uploads = oauth, uploads
        self.slack = LoopbackSlack(lambda: rig.now + self._skipped)
        self.workspace = self.slack.workspace
        """Where people act. Set it to another of the server's to act there."""
        self.workspace.user(self.OTHER_BOT, is_bot=True)
        self._skipped = 0
        self._expected = set(UNFORESEEABLE)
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
        given |= {"mancala_slack_uploads": self.uploads, "mancala_database": self.rig.database}
        return Settings(**given | changes)

    async def launch(self):
        """Start the adapter, without waiting for it to reach Slack."""
        await self.start_slack()
        # Nothing may hang on how fast the machine is, so a test tidies up when it chooses to.
        for module, name, value in (
            (directory, "LONGEST_LOOK_UP", None),
            (directory, "monotonic", lambda: self._cache_time),
            (roster, "LONGEST_WAIT", None),
            (roster, "monotonic", lambda: self._cache_time + self._skipped + self.rig.now),
            (modal, "PATIENCE", None),
            (channels, "LONGEST_LOOK_UP", None),
            (upload, "LONGEST_WAIT", None),
            (editor, "LONGEST_EDIT", None),
            (upload, "PAUSES", (0,) * len(upload.PAUSES)),
            (platform, "CLEAN_UP_EVERY", self.clean_up_every),
            (receiver, "GRACE", 0),
            (retry, "monotonic", lambda: self.rig.now),
        ):
            self._connection.enter_context(patch.object(module, name, value))
        key = await self.rig.service.picture_key()
        pictures = Pictures(PUBLIC_URL, key) if self.pictures else None
        self.chat = WatchedChat(self.rig.chat)
        self.platform = WatchedPlatform(self.chat, self.settings(), pictures)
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
        unexpected = [each for each in self.take_refusals() if each not in self._expected]
        assert not unexpected, unexpected
        assert not self.workspace.stranded, "a message with replies was deleted"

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
        named = {each: f"{each}:" for each in ("wait", "name", "start", "zone")}
        return {"number": "#", **named}.get(option, "") + escape(str(value))

    def typing(self, who, text, channel="general"):
        return self.slack.command(self.workspace.user(who), self.workspace.channel(channel), text)

    async def type(self, who, text, channel="general"):
        """`text` is what follows `/mancala`, already escaped."""
        return await self.deliver(self.typing(who, text, channel))

    def pressing(self, who, message, label, person=None):
        user, shown, control = self.workspace.user(who), message.raw, message.controls[label]
        picked = person and self.workspace.user(person)
        if not isinstance(shown, View):
            return self.slack.press(user, shown, control, picked)
        if label == shown.body.get("submit", {}).get("text"):
            return self.slack.submit(user, shown)
        return self.slack.press_in(user, shown, control, picked)

    async def press(self, who, message, label):
        if isinstance(message.raw, View) and label == message.raw.body.get("close", {}).get("text"):
            self.workspace.close_view(message.id)  # the bot hears nothing of it
            return []
        return await self.deliver(self.pressing(who, message, label))

    async def pick(self, who, message, label, person):
        return await self.deliver(self.pressing(who, message, label, person))

    async def fill(self, who, message, label, text):
        [form] = await self.press(who, message, label)
        return await self.deliver(self.slack.submit(self.workspace.user(who), form.raw, text))

    def posted_files(self, channel="general"):
        here = self.workspace.channel(channel).id
        files = (file for file in self.workspace.files.values() if file.channel == here)
        return [(file.comment.replace("\u200b", ""), file.content) for file in files]

    async def deliver(self, delivery, socket=None):
        before = self._on_screen()
        await self.until(self.slack.deliver(delivery, socket))
        assert delivery.answer in (None, {"response_action": "clear"})
        await self.finished(delivery)
        return [each for each in self._on_screen().values() if each != before.get(each.id)]

    def _on_screen(self):
        """A modal that says only that it is done counts as closed."""
        views = self.workspace.views.values()
        modals = [each for each in views if each.is_modal and each.body["callback_id"] != "done"]
        shown = sorted([*self.workspace.messages.values(), *modals], key=lambda each: each.version)
        return {each.id: each for each in map(self.seen, shown)}

    async def finished(self, delivery):
        await self._finished(delivery.trigger)

    async def _finished(self, trigger):
        await self.until(self.platform.finished[trigger].wait())
        del self.platform.finished[trigger]

    async def open_home(self, who, tab="home"):
        """Their Home tab, once they have opened the app."""
        event = secrets.token_hex(8)
        await self.until(self.slack.open_app(self.workspace.user(who), self.workspace, tab, event))
        await self._finished(event)
        return self.home(who)

    async def join(self, user_id, channel):
        joined = {"type": "member_joined_channel", "channel": self.workspace.channel(channel).id}
        event = secrets.token_hex(8)
        await self.until(
            self.slack.send_event(joined | {"user": user_id, "inviter": "U1"}, event_id=event)
        )
        await self._finished(event)

    async def write(self, who, text, channel="general"):
        """Write an ordinary message that the bot hears of."""
        before, where = self._on_screen(), self.workspace.channel(channel)
        ts = await self.until(self.slack.write(self.workspace.user(who), where, text))
        await self._finished(f"{where.id}/{ts}")
        return [each for each in self._on_screen().values() if each != before.get(each.id)]

    def home(self, who):
        view = self.workspace.home_of(self.workspace.user(who))
        return view and self.seen(view)

    def directs(self, who):
        return self.messages(self.workspace.direct_with(self.workspace.user(who)).name)

    def shut_directs(self, who):
        self.workspace.direct_with(self.workspace.user(who)).is_shut = True
        self._expected.add(("chat.postMessage", "messages_tab_disabled"))

    def add_private_chat(self, name, *people):
        self.workspace.channel(name, Room.GROUP_DM if len(people) > 2 else Room.DM, has_bot=False)
        methods = ("postMessage", "postEphemeral", "update", "delete")
        self._expected |= {(f"chat.{method}", "channel_not_found") for method in methods}

    def expire_replies(self):
        self._skipped += 31 * 60

    def messages(self, channel="general"):
        here = self.workspace.channel(channel).id
        return [
            self.seen(each)
            for each in self.workspace.messages.values()
            if each.channel == here and each.private_to is None
        ]

    def promote(self, who):
        self.workspace.user(who).is_admin = True

    def make_moderator(self, who, channel="general"):
        self.workspace.channel(channel).creator = self.workspace.user(who).id

    def make_admin(self, who):
        self.promote(who)

    async def leave_server(self, who):
        self.workspace.user(who).is_deactivated = True
        self._expected.add(("conversations.open", "user_disabled"))
        self._cache_time += roster.REMEMBERED_FOR

    async def rejoin_server(self, who):
        self.workspace.user(who).is_deactivated = False

    def downloads(self, who):
        direct = self.workspace.direct_with(self.workspace.user(who)).id
        return [file.content for file in self.workspace.files.values() if file.channel == direct]

    def set_locale(self, who, locale):
        """It also waits until the bot has forgotten what Slack last said about them."""
        self.workspace.user(who).locale = {"ja": "ja-JP"}.get(locale, locale)
        self.forget_people()

    def forget_people(self):
        self._cache_time += directory.REMEMBERED_FOR

    def seen(self, message):
        if isinstance(message, View):
            return self._seen_view(message)
        reading = self.workspace.reading_of(message)
        return self._seen(message, message.ts, message.private_to, reading, message.notified)

    def _seen_view(self, view):
        reading = read_view(view, self.workspace.name_of)
        # A note's Close button is the adapter's own, like the cross in the corner.
        if "close" in view.body and view.body["callback_id"] not in {"note", "done"}:
            reading.add_button(view.body["close"]["text"], CLOSE)
        return self._seen(view, view.id, view.user, reading)

    def _seen(self, raw, key, private_to, reading, notified=()):
        name_of = self.workspace.name_of
        return Seen(
            id=key,
            channel=name_of(raw.channel),
            private_to=private_to and name_of(private_to),
            text=reading.text,
            controls=reading.buttons,
            figure=reading.figure,
            pinged=tuple(map(name_of, notified)),
            raw=raw,
            slots=tuple(reading.slots),
        )


def has_text_board(message):
    reading = read(message.raw.blocks, str)
    return bool(reading.figure) and reading.picture is None


async def _stop(running):
    if not running.done():
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
