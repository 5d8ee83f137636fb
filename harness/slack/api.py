"""What each of Slack's methods does to the workspace, and what it refuses."""

import json

from harness.slack.blocks import faults_in, notified_by
from harness.slack.refused import Refused
from harness.slack.views import ViewApi
from harness.slack.workspace import File, Room

WORKSPACE_URL = "https://loopback.invalid/"
SCOPE_FOR = {
    "chat.postMessage": "chat:write",
    "chat.update": "chat:write",
    "chat.postEphemeral": "chat:write",
    "chat.delete": "chat:write",
    "users.info": "users:read",
    "files.getUploadURLExternal": "files:write",
    "files.completeUploadExternal": "files:write",
    "files.delete": "files:write",
    "files.info": "files:read",
    "conversations.join": "channels:join",
}
SCOPE_TO_READ = {
    Room.PUBLIC: "channels:read",
    Room.PRIVATE: "groups:read",
    Room.DM: "im:read",
    Room.GROUP_DM: "mpim:read",
}
SCOPES = {"commands", "chat:write.public", "channels:read", "groups:read", *SCOPE_FOR.values()}
SCOPES |= {"im:write", "mpim:write", "app_mentions:read", "im:history"}
PICTURES = b"\x89PNG", b"GIF89a"


class WebApi:
    def __init__(self, server, workspace):
        self.server = server
        self.workspace = workspace
        self.methods = {
            "auth.test": self._auth_test,
            "users.info": self._users_info,
            "conversations.info": self._conversations_info,
            "conversations.members": self._conversations_members,
            "conversations.open": self._conversations_open,
            "conversations.join": self._conversations_join,
            "files.getUploadURLExternal": self._start_upload,
            "files.completeUploadExternal": self._complete_upload,
            "files.info": self._file_info,
            "files.delete": self._delete_file,
            "chat.postMessage": self._post_message,
            "chat.postEphemeral": self._post_ephemeral,
            "chat.update": self._update,
            "chat.delete": self._delete,
            **ViewApi(server, workspace, self._faults_here).methods,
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
        # After a command there is no original, so `replace_original` posts another message.
        if deleting or (pressed and body.get("replace_original", True)):
            if pressed is None or pressed.ts not in self.workspace.messages:
                raise Refused("message_not_found", status=404)
            if deleting:
                self.workspace.delete(pressed.ts)
            else:
                self.workspace.edit(pressed.ts, body)
        elif body.get("response_type") == "in_channel":
            self.workspace.post(delivery.channel, body, notified=notified_by(body))
        else:
            # Slack documents `thread_ts` only for a response that everyone sees.
            self.workspace.post(delivery.channel, {**body, "thread_ts": None}, delivery.user)
        return {}

    async def upload(self, file_id, content):
        file = self.workspace.files[file_id]
        if len(content) != file.length:
            raise Refused("wrong_length", status=400)
        file.content = content
        return {}

    async def _auth_test(self, body):
        here = self.workspace
        me = {"url": WORKSPACE_URL, "team": "Loopback", "user_id": here.bot_user, "bot_id": "B0"}
        me["team_id"] = here.enterprise if here.org_wide else here.team
        return me | ({"enterprise_id": here.enterprise} if here.enterprise else {})

    async def _conversations_info(self, body):
        channel = self._visible(body.get("channel"))
        if SCOPE_TO_READ[channel.room] not in self.server.scopes:
            raise Refused("missing_scope")
        kind = {"is_im": channel.room is Room.DM, "is_mpim": channel.room is Room.GROUP_DM}
        return {"channel": {"id": channel.id, "creator": channel.creator, **kind}}

    async def _conversations_members(self, body):
        await self._conversations_info(body)
        outsiders = self.workspace.channels[body["channel"]].outsiders
        active = (each.id for each in self.workspace.users.values() if not each.is_deactivated)
        members = [each for each in active if each not in outsiders]
        start = int(body.get("cursor") or 0)
        end = start + min(int(body.get("limit", 100)), self.server.members_a_page)
        cursor = str(end) if members[end:] else ""
        return {"members": members[start:end], "response_metadata": {"next_cursor": cursor}}

    async def _conversations_open(self, body):
        users = [self._user(each) for each in dict.fromkeys(body.get("users", "").split(","))]
        if ("mpim:write" if users[1:] else "im:write") not in self.server.scopes:
            raise Refused("missing_scope")
        if len(users) > 8:
            raise Refused("too_many_users")
        if any(user.is_deactivated for user in users):
            raise Refused("user_disabled")
        if users[1:]:
            return {"channel": {"id": self.workspace.group_with(users).id}}
        if users[0].is_bot:
            raise Refused("cannot_dm_bot")
        return {"channel": {"id": self.workspace.direct_with(users[0]).id}}

    async def _conversations_join(self, body):
        channel = self._visible(body.get("channel"))
        if channel.room is not Room.PUBLIC:
            raise Refused("method_not_supported_for_channel_type")
        was_in, channel.has_bot = channel.has_bot, True
        return {"warning": "already_in_channel"} if was_in else {}

    async def _start_upload(self, body):
        file_id = f"F{len(self.workspace.files):08}"
        self.workspace.files[file_id] = File(
            body["filename"], int(body["length"]), alt=body.get("alt_txt", "")
        )
        path = f"{self.workspace.team}/{file_id}"
        return {"file_id": file_id, "upload_url": f"{self.server.url}/upload/{path}"}

    async def _complete_upload(self, body):
        channel = self._visible(body["channel_id"]) if "channel_id" in body else None
        if channel and not channel.has_bot:
            raise Refused("not_in_channel")
        named = json.loads(body["files"])
        for each in named:
            file = self.workspace.files.get(each["id"])
            if file is None or file.content is None or file.is_complete:
                raise Refused("file_not_found")
            file.channel, file.comment = channel and channel.id, body.get("initial_comment", "")
            file.is_complete, file.looks_until_ready = True, self.server.processing_looks
            file.ready_at = self.server.clock() + self.server.processing_seconds()
        return {"files": named}

    async def _file_info(self, body):
        file = self._file(body.get("file"))
        file.looks_until_ready = max(0, file.looks_until_ready - 1)
        kind = "image/png" if file.can_be_shown(self.server.clock()) else ""
        return {"file": {"id": body["file"], "mimetype": kind}}

    async def _delete_file(self, body):
        self._file(body.get("file")).is_deleted = True
        return {}

    def _file(self, file_id):
        file = self.workspace.files.get(file_id)
        if file is None or not file.is_complete:
            raise Refused("file_not_found")
        if file.is_deleted:
            raise Refused("file_deleted")
        return file

    async def _users_info(self, body):
        user = self._user(body.get("user"))
        profile = {"display_name": user.name, "real_name": f"Real {user.name}"}
        facts = {"id": user.id, "name": user.handle, "is_bot": user.is_bot, "profile": profile}
        facts["team_id"] = user.team
        if user.is_deactivated:
            return {"user": {**facts, "deleted": True}}  # for anyone else, it may be left out
        facts |= {"is_admin": user.is_admin, "is_owner": user.is_owner}
        if self.workspace.enterprise and user.team == self.workspace.team:
            roles = {"is_admin": user.is_org_admin, "is_owner": False}
            facts["enterprise_user"] = {"enterprise_id": self.workspace.enterprise, **roles}
        if body.get("include_locale") in {"1", "true"} and user.team in self.server.workspaces:
            facts["locale"] = user.locale
        return {"user": facts}

    async def _post_message(self, body):
        channel = self._writable(body)
        await self._judge(body)
        message = self.workspace.post(channel.id, body, notified=notified_by(body))
        return {"channel": channel.id, "ts": message.ts}

    async def _post_ephemeral(self, body):
        channel = self._writable(body)
        if body.get("user") not in self.workspace.users.keys() - channel.outsiders:
            raise Refused("user_not_in_channel")
        await self._judge(body)
        return {"message_ts": self.workspace.post(channel.id, body, body["user"]).ts}

    async def _update(self, body):
        channel = self._writable(body)
        await self._judge(body)
        message = self._message(channel, body)
        if _has_rich_text(message.blocks) and not _has_rich_text(body.get("blocks", [])):
            raise Refused("block_mismatch")
        self.workspace.edit(message.ts, body, self._attachments(channel, body.get("file_ids")))
        edited = self.workspace.wire(self.workspace.messages[message.ts])
        return {"channel": channel.id, "ts": message.ts, "message": edited}

    def _attachments(self, channel, named):
        """The files that an edit leaves on a message, or None if it keeps those that it has.

        What Slack does for a bot that isn't a member is unverified, so this assumes the worst.
        """
        if named is None or self.server.ignores_file_ids or (named and not channel.has_bot):
            return None
        return [key for key in named if self._is_picture(self._file(key))]

    def _is_picture(self, file):
        return file.can_be_shown(self.server.clock()) and file.content.startswith(PICTURES)

    async def _delete(self, body):
        channel = self._visible(body.get("channel"))
        message = self._message(channel, body)
        if channel.archived:
            raise Refused("cant_delete_message")
        self.workspace.delete(message.ts)
        return {"channel": channel.id, "ts": message.ts}

    def _message(self, channel, body):
        message = self.workspace.messages.get(body.get("ts"))
        if message is None or message.private_to or message.channel != channel.id:
            raise Refused("message_not_found")
        return message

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
        if channel.is_shut:
            raise Refused("messages_tab_disabled")
        if not channel.has_bot and "chat:write.public" not in self.server.scopes:
            raise Refused("not_in_channel")
        return channel

    async def _judge(self, body):
        blocks = body.get("blocks", [])
        if not blocks and not body.get("text"):
            raise Refused("no_text")
        if len(body.get("text", "")) > 4000:
            raise Refused("msg_too_long")
        if faults := faults_in(blocks) or await self._faults_here(blocks):
            raise Refused("invalid_blocks", faults)

    async def _faults_here(self, blocks):
        """What is wrong with well-formed blocks in this workspace, just now."""
        for block in blocks:
            if block["type"] == "table" and not self.server.takes_tables:
                return ["unsupported type: table"]
            if "slack_file" in block:
                file = self.workspace.files.get(block["slack_file"].get("id"))
                if not (file and self._is_picture(file)):
                    return ["invalid slack file"]
            elif "image_url" in block and not await self.server.can_download(block["image_url"]):
                return ["downloading image failed"]
        return []


def _has_rich_text(blocks):
    return any(block["type"] == "rich_text" for block in blocks)
