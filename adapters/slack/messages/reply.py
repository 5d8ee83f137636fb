"""Answers through a request's response URL, which works anywhere and has no rate limit to share."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from adapters.slack.api import SlackApi
from adapters.slack.directory import direct_channel
from adapters.slack.failures import Failure, calling_slack, undeliverable
from adapters.slack.messages.block_kit import NEW_MESSAGE, Messages
from adapters.slack.messages.editor import Editor
from adapters.slack.messages.rich_text import Json
from adapters.slack.pictures.cleanup import Posted
from adapters.slack.workspaces import PLATFORM, Workspace
from bot.chat.platform import Pressed, Published, Undeliverable
from bot.chat.screen import Attachment, Screen
from bot.chat.text import MessageLink, Text, lines
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue

MOST_USES = 5

# After a press, Slack replaces the pressed message unless it is told not to.
_PRIVATELY: Json = {**NEW_MESSAGE, "response_type": "ephemeral", "replace_original": False}
_REPLACING: Json = {"replace_original": True}
_PUBLICLY: Json = {**_PRIVATELY, "response_type": "in_channel"}


async def share_file(file: Attachment, api: SlackApi, workspace: Workspace, **where: Any) -> str:  # noqa: ANN401
    """Upload a file and return its id. Slack posts it later, and doesn't say in which message."""
    client = workspace.client
    with calling_slack():
        slot = await client.files_getUploadURLExternal(filename=file.name, length=len(file.content))
        await api.upload(str(slot["upload_url"]), file.content)
        await client.files_completeUploadExternal(
            files=[{"id": slot["file_id"], "title": file.name}], **where
        )
    return str(slot["file_id"])


@dataclass(eq=False, repr=False)
class SlackReply:
    response_url: str
    pressed: Pressed | None
    user: str
    venue: Venue
    api: SlackApi
    workspace: Workspace
    messages: Messages
    editor: Editor
    post_ephemeral: Callable[[Screen], Awaitable[None]]
    """Reaches the same person with the bot's token, though only where the bot may post."""
    files: set[str]
    """Those that the pressed message showed."""
    uses: int = 0

    async def tell(self, screen: Screen) -> None:
        by_url = partial(self._show, manner=_PRIVATELY | self._where)
        by_token = self.post_ephemeral
        # In a thread the bot's token goes first, as a response URL may answer in the channel.
        first, second = (by_token, by_url) if self.venue.thread else (by_url, by_token)
        try:
            await first(screen)
        except Undeliverable:
            await second(screen)

    async def replace(self, screen: Screen) -> None:
        if self.pressed and not self.pressed.private:
            await self._replace_public(self.pressed.message, screen)
        elif self.pressed and self.messages.would_upload(screen, self.workspace):
            # Only a new message shows an upload, and a private one disturbs nobody.
            await self.tell(screen)
            with suppress(Undeliverable):
                await self._delete_original()
        else:
            try:
                plain = self.messages.without_upload(screen) if self.pressed else screen
                await self._show(plain, _REPLACING)
            except Undeliverable:
                await self.post_ephemeral(screen)

    async def _replace_public(self, ts: str, screen: Screen) -> None:
        message = Posted(self.workspace, self.venue.channel, ts)
        try:
            is_edited = await self.editor.edit_if_pictured(message, screen, self.files)
        except Failure as failure:
            raise undeliverable(failure, direct=False) from None
        self.files = set()  # from now on, the editor's own record is newer
        if not is_edited:
            await self._show(self.messages.without_upload(screen), _REPLACING)

    async def publish(self, screen: Screen) -> Published:
        if screen.attachment:
            raise Undeliverable(Obstacle.NOT_INVITED)  # a response URL takes no file
        await self._show(self.messages.without_upload(screen), _PUBLICLY | self._where)
        # Slack doesn't say which message it made.
        return Published()

    async def delete(self) -> None:
        if self.pressed is None or self.pressed.private:
            raise Undeliverable(Obstacle.REJECTED)
        await self._delete_original()
        await self.editor.forget(Posted(self.workspace, self.venue.channel, self.pressed.message))

    async def confirm(self, screen: Screen) -> None:
        await self.tell(screen)

    async def send_file(self, text: Text, name: str, content: bytes) -> None:
        try:
            channel = await direct_channel(self.workspace, self.user)
            file = Attachment(name, content)
            await share_file(file, self.api, self.workspace, channel_id=channel)
        except Failure as failure:
            raise undeliverable(failure, direct=False) from None
        # Slack posts the file a moment later, so there is no message to link to yet.
        link = MessageLink(name, Venue(PLATFORM, self.workspace.id, channel), "")
        await self.tell(Screen(lines(text, link)))

    async def dismiss(self) -> None:
        # A command's acknowledgement is empty, so it leaves nothing to remove.
        if self.pressed and self.pressed.private:
            await self._delete_original()

    @property
    def _where(self) -> Json:
        return {"thread_ts": self.venue.thread} if self.venue.thread else {}

    async def _delete_original(self) -> None:
        try:
            await self._respond({"delete_original": True})
        except Failure as failure:
            raise undeliverable(failure, direct=False) from None

    async def _show(self, screen: Screen, manner: Json) -> None:
        try:
            await self.messages.send(screen, self.workspace, lambda m: self._respond(m | manner))
        except Failure as failure:
            raise undeliverable(failure, direct=False) from None

    async def _respond(self, body: Json) -> None:
        if self.uses >= MOST_USES or not self.response_url:
            raise Failure("used_url", passing=True)
        self.uses += 1
        await self.api.respond(self.response_url, body)
