"""What each of Discord's REST routes does to the server, and what it refuses."""

import asyncio
import json
import re
import time
from dataclasses import dataclass, field

from harness.discord.guild import (
    APPLICATION,
    BOT,
    EPHEMERAL,
    GUILD,
    LOADING,
    SUPPRESS_EMBEDS,
    Attachment,
    Channel,
    Message,
    User,
)
from harness.discord.limits import fits

TIME_TO_ACKNOWLEDGE = 3.0
TOKEN_LIFE = 15 * 60
NONCE_LIFE = 180
"""Discord says only "a few minutes"."""
MOST_FOLLOW_UPS = 5
"""Where the app is installed only on someone's account."""
USER_INSTALL = 1
DEFERRED_REPLY, DEFERRED_UPDATE = 5, 6
PARTS = ("content", "components", "embeds")
BOARDS = {"board.png": b"\x89PNG", "board.gif": b"GIF89a"}
"""How each kind of picture begins."""
COMMANDS_ONLY = {"scopes": ["applications.commands"], "permissions": "0"}
"""What a new application's Add App button asks for."""


@dataclass
class Refused(Exception):
    status: int
    code: int
    message: str


@dataclass
class Interaction:
    """One command or press, on its way to the bot or already there."""

    payload: dict
    user: User
    channel: Channel
    original: str | None
    """The id of the message that was pressed, or of a command's thinking notice."""
    sent_at: float | None = None
    took: float | None = None
    """Seconds until the first attempt to acknowledge it, even a late one."""
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    replies: list[Message] = field(default_factory=list)
    """Every private message that was sent or rewritten with its token."""
    follow_ups: list[str] = field(default_factory=list)
    is_loading: bool = False
    """It was deferred with a thinking notice, which has not been edited since."""

    @property
    def token(self):
        return self.payload["token"]


async def read_body(request):
    """The JSON, and the files by field name."""
    raw = await request.read()
    if request.content_type != "multipart/form-data":
        return json.loads(raw or "{}"), {}
    boundary = request.headers["Content-Type"].partition("boundary=")[2].strip('"')
    parts = (part.partition(b"\r\n\r\n") for part in raw.split(f"--{boundary}".encode())[1:-1])
    fields = {re.search(rb' name="(.*?)"', head)[1].decode(): body[:-2] for head, _, body in parts}
    return json.loads(fields.pop("payload_json")), fields


class RestApi:
    def __init__(self, guild, gateway):
        self.application = {
            "id": APPLICATION,
            "name": "mancala",
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": User("11", "owner").wire(),
            "verify_key": "",
            "integration_types_config": {"0": {"oauth2_install_params": COMMANDS_ONLY}},
        }
        self.commands = []
        self.interactions = {}
        self.events = []
        """What the gateway has yet to announce."""
        self._guild = guild
        self._gateway = gateway
        self._nonces = {}
        self.copied = set()
        """The ids of messages that were posted again after their nonce was forgotten."""
        self._command_ids = {}

    def enable_user_install(self):
        self.application["integration_types_config"][str(USER_INSTALL)] = {}

    def routes(self):
        """Each handler takes the JSON, the files, and the fields of its path."""
        message = "channels/{channel}/messages/{message}"
        hook = f"webhooks/{APPLICATION}/{{token}}"
        return [
            ("GET", "users/@me", lambda *_: BOT.wire()),
            ("GET", "oauth2/applications/@me", lambda *_: self.application),
            ("GET", "gateway/bot", self._where_to_connect),
            ("GET", f"applications/{APPLICATION}/commands", lambda *_: self.commands),
            ("PUT", f"applications/{APPLICATION}/commands", self._declare),
            ("GET", "guilds/{guild}/members/{user}", self._member),
            ("POST", "channels/{channel}/messages", self._post),
            ("POST", "channels/{channel}/threads", self._start_post),
            ("POST", "users/@me/channels", self._open_direct),
            ("PATCH", message, self._edit),
            ("DELETE", message, self._delete),
            ("POST", f"{message}/threads", self._start_thread),
            ("POST", "interactions/{number}/{token}/callback", self._acknowledge),
            ("POST", hook, self._follow_up),
            ("PATCH", f"{hook}/messages/{{message}}", self._edit_response),
            ("DELETE", f"{hook}/messages/{{message}}", self._delete_response),
        ]

    def _where_to_connect(self, body, files):
        limit = self._gateway.session_start_limit()
        return {"url": self._gateway.url, "shards": 1, "session_start_limit": limit}

    def _declare(self, body, files):
        enabled = self.application["integration_types_config"]
        if any(str(kind) not in enabled for each in body for kind in each["integration_types"]):
            raise Refused(400, 50035, "Invalid Form Body")
        self.commands = [
            {
                "id": self._command_ids.setdefault(each["name"], self._guild.new_id()),
                "description": "",
                **each,
            }
            for each in body
        ]
        return self.commands

    def _member(self, body, files, guild, user):
        if not user.isdecimal():
            raise Refused(400, 50035, "Invalid Form Body")
        if guild != GUILD:
            raise Refused(404, 10004, "Unknown Guild")
        if (person := self._guild.users.get(user)) is None:
            raise Refused(404, 10013, "Unknown User")
        if not self._guild.has_member(person, guild):
            raise Refused(404, 10007, "Unknown Member")
        member = self._guild.member(person)
        del member["permissions"]  # only an interaction has them
        return {**member, "user": person.wire()}

    def _open_direct(self, body, files):
        user = self._guild.users.get(str(body["recipient_id"]))
        if user is None:
            raise Refused(400, 50033, "Invalid Recipient(s)")
        return self._guild.conversation(BOT, user).wire()

    def _post(self, body, files, channel):
        where, nonce = self._open(channel), body.get("nonce")
        if where.is_forum:
            raise Refused(400, 40058, "Cannot send a message in a forum channel")
        if self._guild.shut_dms.intersection(where.people):
            raise Refused(403, 50007, "Cannot send messages to this user")
        if self._guild.departed.intersection(where.people):
            raise Refused(403, 50278, "Cannot send messages to this user: no mutual guilds")
        if len(str(nonce)) > 25:
            raise Refused(400, 50035, "Invalid Form Body")
        earlier, posted_at = self._nonces.get(nonce, (None, 0.0))
        if body.get("enforce_nonce") and earlier and time.monotonic() - posted_at < NONCE_LIFE:
            return self._guild.messages.get(earlier.id, earlier).wire()
        if where.locked:
            raise Refused(403, 160005, "Thread is locked")
        where.archived = False
        message = self._guild.post(where, **_new_parts(body, files))
        if earlier and nonce:
            self.copied.add(earlier.id)
        self._nonces[nonce] = message, time.monotonic()
        return message.wire()

    def _start_post(self, body, files, channel):
        forum, tags = self._open(channel), set(body.get("applied_tags", ()))
        if not (forum.is_forum and 0 < len(body["name"]) <= 100):
            raise Refused(400, 50035, "Invalid Form Body")
        if forum.required_tags and not tags:
            raise Refused(400, 40067, "A tag is required to create a forum post in this channel")
        if tags - {tag["id"] for tag in forum.required_tags if not tag["moderated"]}:
            raise Refused(403, 50013, "Missing Permissions")
        first = self._guild.add_post(forum, body["name"], **_new_parts(body["message"], files))
        self.events.append(("THREAD_CREATE", {**first.channel.wire(), "newly_created": True}))
        return {**first.channel.wire(), "message": first.wire()}

    def _edit(self, body, files, channel, message):
        return self._rewrite(self._message(self._open(channel), message), body, files).wire()

    def _delete(self, body, files, channel, message):
        self._guild.delete(self._message(self._open(channel), message))

    def _start_thread(self, body, files, channel, message):
        heading = self._message(self._open(channel), message)
        if message in self._guild.channels:
            raise Refused(400, 160004, "A thread has already been created for this message")
        if not 0 < len(body["name"]) <= 100:
            raise Refused(400, 50035, "Invalid Form Body")
        if heading.channel.parent or heading.channel.guild is None:
            raise Refused(400, 50024, "Cannot execute action on this channel type")
        return self._guild.add_thread(heading, body["name"]).wire()

    def _acknowledge(self, body, files, number, token):
        interaction = self.interactions.get(token)
        if interaction is None:
            raise Refused(404, 10062, "Unknown interaction")
        if interaction.acknowledged.is_set():
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        age = time.monotonic() - interaction.sent_at
        interaction.took = interaction.took or age
        if age > TIME_TO_ACKNOWLEDGE:
            raise Refused(404, 10062, "Unknown interaction")
        if body["type"] == DEFERRED_REPLY:
            reader = _reader(interaction, body.get("data", {}))
            interaction.original = self._guild.post(interaction.channel, reader, flags=LOADING).id
            interaction.is_loading = True
        elif body["type"] != DEFERRED_UPDATE or interaction.original is None:
            raise Refused(400, 50035, "Invalid Form Body")
        interaction.acknowledged.set()
        return {"interaction": {"id": number, "type": interaction.payload["type"]}}

    def _follow_up(self, body, files, token):
        interaction = self._answered(token)
        if interaction.is_loading:
            # It takes the thinking notice's place and visibility, and notifies nobody.
            return self._edit_response(body, files, token, "@original")
        if not interaction.channel.has_bot and len(interaction.follow_ups) >= MOST_FOLLOW_UPS:
            raise Refused(400, 40094, "This interaction has hit the maximum number of follow ups")
        reader = _reader(interaction, body)
        message = self._guild.post(interaction.channel, reader, **_new_parts(body, files))
        interaction.follow_ups.append(message.id)
        return _noted(interaction, message)

    def _edit_response(self, body, files, token, message):
        interaction = self._answered(token)
        edited = self._rewrite(self._response(interaction, message), body, files)
        interaction.is_loading = False
        return _noted(interaction, edited)

    def _delete_response(self, body, files, token, message):
        self._guild.delete(self._response(self._answered(token), message))

    def _response(self, interaction, message):
        """A token reaches only its original response and its own follow-ups."""
        if message != "@original" and message not in interaction.follow_ups:
            raise Refused(404, 10008, "Unknown Message")
        message_id = interaction.original if message == "@original" else message
        return self._message(interaction.channel, message_id)

    def _rewrite(self, message, body, files):
        if message.channel.archived and not message.private_to:
            raise Refused(400, 50083, "Thread is archived")
        parts = _parts(body, files)
        if not any(parts.get(name, getattr(message, name)) for name in (*PARTS, "attachments")):
            raise Refused(400, 50006, "Cannot send an empty message")
        return self._guild.edit(message, flags=message.flags & ~LOADING, **parts)

    def _answered(self, token):
        interaction = self.interactions.get(token)
        if interaction is None or not interaction.acknowledged.is_set():
            raise Refused(404, 10015, "Unknown Webhook")
        if time.monotonic() - interaction.sent_at > TOKEN_LIFE:
            raise Refused(401, 50027, "Invalid Webhook Token")
        if interaction.channel.deleted:
            raise Refused(404, 10003, "Unknown Channel")
        return interaction

    def _open(self, channel_id):
        channel = self._guild.channels.get(channel_id)
        if channel is None or channel.deleted or (channel.parent and channel.parent.deleted):
            raise Refused(404, 10003, "Unknown Channel")
        if (channel.parent or channel).forbidden or not channel.has_bot:
            raise Refused(403, 50001, "Missing Access")
        return channel

    def _message(self, channel, message_id):
        message = self._guild.messages.get(message_id)
        if message is None or message.channel is not channel:
            raise Refused(404, 10008, "Unknown Message")
        return message


def _reader(interaction, body):
    channel = interaction.channel
    is_forced = not (channel.has_bot or channel.allows_external_apps)
    return interaction.user if is_forced or body.get("flags", 0) & EPHEMERAL else None


def _noted(interaction, message):
    if message.private_to:
        interaction.replies.append(message)
    return message.wire()


def _new_parts(body, files):
    """Only a mention in the content notifies."""
    parts = _parts(body, files)
    if not any(parts.values()):
        raise Refused(400, 50006, "Cannot send an empty message")
    allowed = body.get("allowed_mentions", {"parse": ["users"]})
    pinged = tuple(
        user
        for user in re.findall(r"<@(\d+)>", parts.get("content", ""))
        if "users" in allowed.get("parse", ()) or user in map(str, allowed.get("users", ()))
    )
    return {**parts, "pinged": pinged, "flags": body.get("flags", 0) & SUPPRESS_EMBEDS}


def _parts(body, files):
    """An edit leaves alone whatever it doesn't name."""
    parts = {name: body[name] for name in PARTS if body.get(name) is not None}
    if "attachments" in body:
        parts["attachments"] = tuple(_attachment(each, files) for each in body["attachments"])
    if not fits(body):
        raise Refused(400, 50035, "Invalid Form Body")
    return parts


def _attachment(declared, files):
    content = files.get(f"files[{declared['id']}]")
    if not content or not content.startswith(BOARDS.get(declared["filename"], b"")):
        raise Refused(400, 50035, "Invalid Form Body")
    kept = None if declared["filename"] in BOARDS else content
    return Attachment(declared["filename"], declared.get("description"), len(content), kept)
