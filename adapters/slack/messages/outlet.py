"""Writes in channels with the bot's own token."""

import logging
from collections.abc import Sequence
from typing import Any

from adapters.slack.api import SlackApi
from adapters.slack.directory import Directory, conversation_with, is_outside
from adapters.slack.failures import Failure, calling_slack, undeliverable
from adapters.slack.messages.block_kit import NEW_MESSAGE, Messages
from adapters.slack.messages.reply import share_file
from adapters.slack.messages.rich_text import Json, notification
from adapters.slack.payloads import Payload, has_replies
from adapters.slack.roster import Roster
from adapters.slack.workspaces import PLATFORM, Workspace, Workspaces
from bot.chat.platform import Postponed, Undeliverable
from bot.chat.screen import Attachment, Screen
from bot.retry import Cooldowns
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from storage.errors import StorageError

log = logging.getLogger(__name__)

CARD_EDIT_EVERY = 6.0
"""Seconds, in one workspace. That is 10 of Slack's 50 edits a minute, and leaves 40 for boards."""
CARD_EDITS_AT_ONCE = 8
"""After a quiet spell, so many need not wait."""


class SlackOutlet:
    def __init__(
        self,
        workspaces: Workspaces,
        directory: Directory,
        messages: Messages,
        roster: Roster,
        api: SlackApi,
    ) -> None:
        self._api = api
        self._workspaces = workspaces
        self._directory = directory
        self._messages = messages
        self._roster = roster
        self._card_edits = Cooldowns()

    async def post(self, venue: Venue, screen: Screen, key: str) -> str:
        # Slack documents no way to make a repeated post harmless, so `key` goes unused.
        if screen.attachment:
            return await self._post_file(venue, screen, screen.attachment)
        answer = await self._write("chat.postMessage", venue, screen, _new_in(venue))
        return str(answer.get("ts") or "")

    async def _post_file(self, venue: Venue, screen: Screen, file: Attachment) -> str:
        """Upload the file, with the screen's text as its comment, escaped like a notification."""
        workspace = await self._workspace(venue)
        where = {"channel_id": venue.channel, "thread_ts": venue.thread or None}
        try:
            comment = notification(screen)
            return await share_file(file, self._api, workspace, **where, initial_comment=comment)
        except Failure as failure:
            raise await self._obstacle(failure, workspace, venue, "") from None

    async def edit(self, venue: Venue, message: str, screen: Screen) -> None:
        workspace = await self._workspace(venue)
        # An edit loses an uploaded picture, so this makes the bot post the board anew.
        if self._messages.would_upload(screen, workspace):
            raise Undeliverable(Obstacle.MESSAGE_GONE)
        if screen.game is None:
            self._pace_card(workspace)
        await self._update(venue, message, screen)

    def _pace_card(self, workspace: Workspace) -> None:
        """Count an edit of a tournament's card or a daily puzzle, or raise `Postponed`."""
        owed = self._card_edits.remaining(workspace.id) + CARD_EDIT_EVERY
        if owed > CARD_EDITS_AT_ONCE * CARD_EDIT_EVERY:
            raise Postponed
        self._card_edits.start(workspace.id, owed)

    async def retire(self, venue: Venue, message: str, stub: Screen) -> None:
        # Edit first: the bot can't read history, but the edit's answer counts the replies.
        if not has_replies(await self._update(venue, message, stub)):
            await self._delete(venue, message)

    async def _update(self, venue: Venue, message: str, screen: Screen) -> Payload:
        """Edit the message, and return it as Slack now has it."""
        screen = self._messages.without_upload(screen)
        answer = await self._write("chat.update", venue, screen, {"ts": message})
        return answer.get("message") or {}

    async def _delete(self, venue: Venue, message: str) -> None:
        workspace = await self._workspace(venue)
        try:
            with calling_slack():
                await workspace.client.chat_delete(channel=venue.channel, ts=message)
        except Failure as failure:
            raise await self._obstacle(failure, workspace, venue, message) from None
        await self._messages.note_shown(workspace, venue.channel, message)

    async def post_direct(self, venue: Venue, user: str, screen: Screen, key: str) -> str:
        try:
            channel = await self._directory.own_channel(await self._workspace(venue), user)
        except Failure as failure:
            raise undeliverable(failure, direct=False) from None
        return await self.post(Venue(PLATFORM, venue.server, channel), screen, key)

    async def open_group(self, venue: Venue, users: Sequence[str]) -> Venue:
        try:
            channel = await conversation_with(await self._workspace(venue), users)
        except Failure as failure:
            raise undeliverable(failure, direct=False) from None
        self._directory.note_group(channel)
        return Venue(PLATFORM, venue.server, channel)

    async def is_absent(self, venue: Venue, user: str) -> bool:
        # The bot has no scope to list the people in a direct or group conversation.
        if self._directory.is_direct(venue.channel):
            return False
        try:
            return await is_outside(await self._workspace(venue), user, venue.channel)
        except (Failure, Undeliverable) as failure:
            log.info("Could not learn who is in a Slack channel: %s", failure)
            return False

    async def have_left(self, venue: Venue, users: Sequence[str]) -> set[str]:
        try:
            workspace = await self._workspace(venue)
        except Undeliverable:
            return set()
        return await self._roster.have_left(workspace, users)

    async def open_thread(self, venue: Venue, message: str, title: str) -> str:
        # Any message becomes a thread with its first reply, and threads have no titles.
        return message

    async def post_ephemeral(self, venue: Venue, user: str, screen: Screen) -> None:
        await self._write("chat.postEphemeral", venue, screen, {**_new_in(venue), "user": user})

    async def _workspace(self, venue: Venue) -> Workspace:
        try:
            workspace = await self._workspaces.find(venue.server)
        except StorageError:
            raise Undeliverable(Obstacle.BUSY) from None
        if workspace is None:
            raise Undeliverable(Obstacle.NO_PERMISSION)
        return workspace

    async def _write(self, method: str, venue: Venue, screen: Screen, arguments: Json) -> Payload:
        """Send the screen by this API method, and return the answer's `ts` and `message`."""
        workspace, answer = await self._workspace(venue), dict[str, Any]()

        async def deliver(message: Json) -> str | None:
            body = {**message, **arguments, "channel": venue.channel}
            with calling_slack():
                response = await workspace.client.api_call(method, json=body)
            answer.update(ts=response.get("ts"), message=response.get("message"))
            return str(answer["ts"]) if answer["ts"] else None  # an ephemeral message has none

        try:
            await self._messages.send(screen, workspace, venue.channel, deliver)
        except Failure as failure:
            message = str(arguments.get("ts", ""))
            raise await self._obstacle(failure, workspace, venue, message) from None
        return answer

    async def _obstacle(
        self, failure: Failure, workspace: Workspace, venue: Venue, message: str
    ) -> Undeliverable:
        """The failure as an `Undeliverable`. If the message is gone, its picture is released."""
        if failure.code == "message_not_found":
            await self._messages.note_shown(workspace, venue.channel, message)
        return undeliverable(failure, direct=self._directory.is_direct(venue.channel))


def _new_in(venue: Venue) -> Json:
    return {**NEW_MESSAGE, "thread_ts": venue.thread} if venue.thread else NEW_MESSAGE
