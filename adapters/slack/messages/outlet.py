"""Writes in channels with the bot's own token."""

import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from adapters.slack.api import SlackApi
from adapters.slack.directory import Directory, conversation_with, is_outside
from adapters.slack.failures import Failure, calling_slack, undeliverable
from adapters.slack.messages.block_kit import NEW_MESSAGE, Messages
from adapters.slack.messages.editor import Editor
from adapters.slack.messages.reply import share_file
from adapters.slack.messages.rich_text import Json, notification
from adapters.slack.payloads import has_replies
from adapters.slack.pictures.cleanup import Posted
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
        editor: Editor,
        roster: Roster,
        api: SlackApi,
    ) -> None:
        self._api = api
        self._workspaces = workspaces
        self._directory = directory
        self._messages, self._editor = messages, editor
        self._roster = roster
        self._card_edits = Cooldowns()

    async def post(self, venue: Venue, screen: Screen, key: str) -> str:
        # Slack documents no way to make a repeated post harmless, so `key` goes unused.
        if screen.attachment:
            return await self._post_file(venue, screen, screen.attachment)
        async with self._writing(venue) as workspace:
            file = await self._editor.picture_for(screen, workspace, venue.channel)
            plain = self._messages.without_upload(screen)
            ts = await self._send("chat.postMessage", workspace, plain, _new_in(venue))
            await self._editor.illustrate(Posted(workspace, venue.channel, ts), screen, file)
        return ts

    async def _post_file(self, venue: Venue, screen: Screen, file: Attachment) -> str:
        """Upload the file, with the screen's text as its comment, escaped like a notification."""
        where = {"channel_id": venue.channel, "thread_ts": venue.thread or None}
        async with self._writing(venue) as workspace:
            comment = notification(screen)
            return await share_file(file, self._api, workspace, **where, initial_comment=comment)

    async def edit(self, venue: Venue, message: str, screen: Screen) -> None:
        async with self._writing(venue, message) as workspace:
            if screen.game is None:
                self._pace_card(workspace)
            await self._editor.edit(Posted(workspace, venue.channel, message), screen)

    def _pace_card(self, workspace: Workspace) -> None:
        """Count an edit of a tournament's card or a daily puzzle, or raise `Postponed`."""
        owed = self._card_edits.remaining(workspace.id) + CARD_EDIT_EVERY
        if owed > CARD_EDITS_AT_ONCE * CARD_EDIT_EVERY:
            raise Postponed
        self._card_edits.start(workspace.id, owed)

    async def retire(self, venue: Venue, message: str, stub: Screen) -> None:
        async with self._writing(venue, message) as workspace:
            # Edit first: the bot can't read history, but the edit's answer counts the replies.
            posted = Posted(workspace, venue.channel, message)
            if not has_replies(await self._editor.edit(posted, stub)):
                await workspace.client.chat_delete(channel=venue.channel, ts=message)
                await self._editor.forget(posted)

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
        async with self._writing(venue) as workspace:
            await self._send(
                "chat.postEphemeral", workspace, screen, _new_in(venue) | {"user": user}
            )

    async def _workspace(self, venue: Venue) -> Workspace:
        try:
            workspace = await self._workspaces.find(venue.server)
        except StorageError:
            raise Undeliverable(Obstacle.BUSY) from None
        if workspace is None:
            raise Undeliverable(Obstacle.NO_PERMISSION)
        return workspace

    async def _send(self, method: str, workspace: Workspace, screen: Screen, where: Json) -> str:
        """Post the screen by this API method, and return its id. An ephemeral one has none."""

        async def deliver(message: Json) -> str:
            answer = await workspace.client.api_call(method, json={**message, **where})
            return str(answer.get("ts") or "")

        return await self._messages.send(screen, workspace, deliver)

    @asynccontextmanager
    async def _writing(self, venue: Venue, message: str = "") -> AsyncIterator[Workspace]:
        """Yield the venue's workspace, and turn a `Failure` into an `Undeliverable`."""
        workspace = await self._workspace(venue)
        try:
            with calling_slack():
                yield workspace
        except Failure as failure:
            if failure.code == "message_not_found":
                await self._editor.forget(Posted(workspace, venue.channel, message))
            raise undeliverable(failure, direct=self._directory.is_direct(venue.channel)) from None


def _new_in(venue: Venue) -> Json:
    thread = {"thread_ts": venue.thread} if venue.thread else {}
    return {**NEW_MESSAGE, "channel": venue.channel, **thread}
