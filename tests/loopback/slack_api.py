"""What each of Slack's methods does to the workspace, and what it refuses."""

import json
from dataclasses import dataclass, field

from tests.loopback.slack_blocks import faults_in, notified_by
from tests.loopback.slack_workspace import BOT_USER, TEAM, File, Room

WORKSPACE_URL = "https://loopback.invalid/"
SCOPE_FOR = {
    "chat.postMessage": "chat:write",
    "chat.update": "chat:write",
    "chat.postEphemeral": "chat:write",
    "users.info": "users:read",
    "conversations.open": "im:write",
    "files.getUploadURLExternal": "files:write",
    "files.completeUploadExternal": "files:write",
}
SCOPE_TO_READ = {
    Room.PUBLIC: "channels:read",
    Room.PRIVATE: "groups:read",
    Room.DM: "im:read",
    Room.GROUP_DM: "mpim:read",
}
SCOPES = {"commands", "chat:write.public", "channels:read", "groups:read", *SCOPE_FOR.values()}


@dataclass
class Refused(Exception):
    error: str
    details: list[str] = field(default_factory=list)
    status: int = 200
    retry_after: int | None = None


class WebApi:
    def __init__(self, server):
        self.server = server
        self.workspace = server.workspace
        self.methods = {
            "auth.test": self._auth_test,
            "users.info": self._users_info,
            "conversations.info": self._conversations_info,
            "conversations.open": self._conversations_open,
            "files.getUploadURLExternal": self._start_upload,
            "files.completeUploadExternal": self._complete_upload,
            "chat.postMessage": self._post_message,
            "chat.postEphemeral": self._post_ephemeral,
            "chat.update": self._update,
        }

    async def respond(self, delivery, body):
        if self.server.clock() - delivery.made_at > 30 * 60:
            raise Refused("expired_url", status=404)
        delivery.uses += 1
        if delivery.uses > 5:
            raise Refused("used_url", status=404)
        pressed, deleting = delivery.pressed, body.get("delete_original")
        if not deleting:
            await self._judge(body)
        if deleting or (pressed and body.get("replace_original", True)):
            if pressed is None or pressed.ts not in self.workspace.messages:
                raise Refused("message_not_found", status=404)
            if deleting:
                del self.workspace.messages[pressed.ts]
            else:
                self.workspace.edit(pressed.ts, body)
        elif body.get("response_type") == "in_channel":
            self.workspace.post(delivery.channel, body, notified=notified_by(body))
        else:
            self.workspace.post(delivery.channel, body, delivery.user)
        return {}

    async def upload(self, file_id, content):
        file = self.workspace.files[file_id]
        if len(content) != file.length:
            raise Refused("wrong_length", status=400)
        file.content = content
        return {}

    async def _auth_test(self, body):
        return {"url": WORKSPACE_URL, "team": "Loopback", "team_id": TEAM, "user_id": BOT_USER}

    async def _conversations_info(self, body):
        channel = self._visible(body.get("channel"))
        if SCOPE_TO_READ[channel.room] not in self.server.scopes:
            raise Refused("missing_scope")
        return {"channel": {"id": channel.id, "creator": channel.creator}}

    async def _conversations_open(self, body):
        user = self._user(body.get("users"))
        return {"channel": {"id": self.workspace.direct_with(user).id}}

    async def _start_upload(self, body):
        file_id = f"F{len(self.workspace.files):08}"
        self.workspace.files[file_id] = File(body["filename"], int(body["length"]))
        return {"file_id": file_id, "upload_url": f"{self.server.url}/upload/{file_id}"}

    async def _complete_upload(self, body):
        channel = self._visible(body.get("channel_id"))
        if not channel.has_bot:
            raise Refused("not_in_channel")
        named = json.loads(body["files"])
        for each in named:
            file = self.workspace.files.get(each["id"])
            if file is None or file.content is None or file.channel:
                raise Refused("file_not_found")
            file.channel = channel.id
        return {"files": named}

    async def _users_info(self, body):
        user = self._user(body.get("user"))
        profile = {"display_name": user.name, "real_name": f"Real {user.name}"}
        facts = {"id": user.id, "name": user.handle, "is_bot": user.is_bot, "profile": profile}
        facts |= {"team_id": user.team, "is_admin": user.is_admin, "is_owner": user.is_owner}
        if body.get("include_locale") in {"1", "true"}:
            facts["locale"] = user.locale
        return {"user": facts}

    async def _post_message(self, body):
        channel = self._writable(body)
        await self._judge(body)
        message = self.workspace.post(channel.id, body, notified=notified_by(body))
        return {"channel": channel.id, "ts": message.ts}

    async def _post_ephemeral(self, body):
        channel = self._writable(body)
        if body.get("user") not in self.workspace.users:
            raise Refused("user_not_in_channel")
        await self._judge(body)
        return {"message_ts": self.workspace.post(channel.id, body, body["user"]).ts}

    async def _update(self, body):
        channel = self._writable(body)
        await self._judge(body)
        message = self.workspace.messages.get(body.get("ts"))
        if message is None or message.private_to or message.channel != channel.id:
            raise Refused("message_not_found")
        self.workspace.edit(message.ts, body)
        return {"channel": channel.id, "ts": message.ts}

    def _user(self, user_id):
        if user_id not in self.workspace.users:
            raise Refused("user_not_found")
        return self.workspace.users[user_id]

    def _visible(self, channel_id):
        channel = self.workspace.channels.get(channel_id)
        if channel is None or not (channel.has_bot or channel.room is Room.PUBLIC):
            raise Refused("channel_not_found")
        return channel

    def _writable(self, body):
        channel = self._visible(body.get("channel"))
        if channel.archived:
            raise Refused("is_archived")
        if not channel.has_bot and "chat:write.public" not in self.server.scopes:
            raise Refused("not_in_channel")
        return channel

    async def _judge(self, body):
        blocks = body.get("blocks", [])
        if not blocks and not body.get("text"):
            raise Refused("no_text")
        if len(body.get("text", "")) > 4000:
            raise Refused("msg_too_long")
        if faults := faults_in(blocks):
            raise Refused("invalid_blocks", faults)
        for block in blocks:
            if block["type"] == "image" and not await self.server.can_download(block["image_url"]):
                raise Refused("invalid_blocks", ["downloading image failed"])
