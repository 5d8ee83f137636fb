"""Writes in channels with the bot's own token."""

from adapters.slack.directory import Directory
from adapters.slack.failures import Failure, calling_slack, undeliverable
from adapters.slack.messages.blocks import NEW_MESSAGE, Messages
from adapters.slack.messages.rich_text import Json
from adapters.slack.workspaces import Workspaces
from bot.chat.platform import Undeliverable
from bot.chat.screen import Screen
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from storage.errors import StorageError


class SlackOutlet:
    def __init__(self, workspaces: Workspaces, directory: Directory, messages: Messages) -> None:
        self._workspaces = workspaces
        self._directory = directory
        self._messages = messages

    async def post(self, venue: Venue, screen: Screen, key: str) -> str:
        """Slack documents no way to make a repeated post harmless, so `key` goes unused."""
        return await self._write("chat.postMessage", venue, screen, _new_in(venue))

    async def edit(self, venue: Venue, message: str, screen: Screen) -> None:
        await self._write("chat.update", venue, screen, {"ts": message})

    async def open_thread(self, venue: Venue, message: str, title: str) -> str:
        """Any message becomes a thread with its first reply, and threads have no titles."""
        return message

    async def post_ephemeral(self, venue: Venue, user: str, screen: Screen) -> None:
        await self._write("chat.postEphemeral", venue, screen, {**_new_in(venue), "user": user})

    async def _write(self, method: str, venue: Venue, screen: Screen, arguments: Json) -> str:
        try:
            workspace = await self._workspaces.find(venue.server)
        except StorageError:
            raise Undeliverable(Obstacle.BUSY) from None
        if workspace is None:
            raise Undeliverable(Obstacle.NO_PERMISSION)

        async def deliver(message: Json) -> str | None:
            body = {**message, **arguments, "channel": venue.channel}
            with calling_slack():
                ts = (await workspace.client.api_call(method, json=body)).get("ts")
            return str(ts) if ts else None  # an ephemeral message has none

        try:
            return await self._messages.send(screen, workspace, venue.channel, deliver) or ""
        except Failure as failure:
            if failure.code == "message_not_found" and "ts" in arguments:
                await self._messages.note_shown(workspace, venue.channel, str(arguments["ts"]))
            raise undeliverable(failure, direct=self._directory.is_direct(venue.channel)) from None


def _new_in(venue: Venue) -> Json:
    return {**NEW_MESSAGE, "thread_ts": venue.thread} if venue.thread else NEW_MESSAGE
