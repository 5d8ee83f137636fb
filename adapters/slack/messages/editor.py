"""Edits public messages with the bot's token, which is the only way to attach a picture to one.

An edit keeps the old attachment unless it names new ones, and a response URL can't name any. So
every reply is checked, and a message never gets new buttons while an old picture stays on it.
"""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from adapters.slack.failures import Failure
from adapters.slack.messages.block_kit import Messages
from adapters.slack.messages.rich_text import Json
from adapters.slack.payloads import Payload, files_in
from adapters.slack.pictures.budget import EDITS, Budget
from adapters.slack.pictures.cleanup import PictureCleanup, Posted
from adapters.slack.pictures.upload import PictureUploader
from adapters.slack.workspaces import Workspace
from bot.chat.screen import Screen
from bot.retry import Cooldowns
from storage.errors import StorageError

log = logging.getLogger(__name__)

EDITS_TO_KEEP_A_PICTURE = 10
"""With no more than this left in the minute, a board turns to text, which needs no more edits."""
EDITS_TO_GAIN_A_PICTURE = 20
"""A text board needs more to be left, so that boards don't flicker between the two."""
TEXT_FOR = 600.0
"""Seconds after a picture didn't take in a channel before another is tried there."""


class Editor:
    """Every method may raise `Failure`."""

    def __init__(
        self,
        messages: Messages,
        uploader: PictureUploader | None,
        cleanup: PictureCleanup,
        budget: Budget,
    ) -> None:
        self._messages, self._uploader = messages, uploader
        self._cleanup, self._budget = cleanup, budget
        self._text_in = Cooldowns()

    async def picture_for(
        self, screen: Screen, workspace: Workspace, channel: str, *, has_one: bool = False
    ) -> str | None:
        """Upload the screen's picture, if there is a fair chance of attaching it."""
        needed = EDITS_TO_KEEP_A_PICTURE if has_one else EDITS_TO_GAIN_A_PICTURE
        if not (self._uploader and screen.figure) or screen.figure.as_text:
            return None
        if channel in self._text_in or self._budget.left(workspace.id, EDITS) <= needed:
            return None
        return await self._uploader.upload(screen.figure, workspace)

    async def illustrate(self, message: Posted, screen: Screen, file: str | None) -> None:
        """Swap a new message's text board for its picture, as Slack can't post an attachment.

        It raises only if the message is left with neither.
        """
        if self._uploader is None or screen.figure is None:
            return
        await self._cleanup.note_settled(message, set())
        if file is None:
            return
        try:
            reply = await self._attach(message, screen, file)
        except Failure:
            return  # it has its text board, or the picture if only the reply was lost
        if reply is None:
            await self._as_text(message, screen, {file})

    async def edit(self, message: Posted, screen: Screen) -> Payload:
        """Edit the message, and return it as Slack now has it."""
        attached = await self._attached(message) or set()
        reply, attached = await self._with_picture(message, screen, attached)
        return reply or await self._as_text(message, screen, attached)

    async def edit_if_pictured(self, message: Posted, screen: Screen, seen: set[str]) -> bool:
        """Edit a pressed message that has or should have a picture. `seen` were on it at the press.

        If this returns False, the message has no picture, and a response URL can rewrite it.
        """
        known = await self._attached(message)
        if known is None and not seen:
            return False
        reply, attached = await self._with_picture(message, screen, known or seen)
        if reply or not attached:
            return bool(reply)
        try:
            await self._as_text(message, screen, attached)
        except Failure as failure:
            log.info("Could not detach a picture (%s), so it is deleted", failure)
            await self._delete(message, attached)
            return False
        return True

    async def forget(self, message: Posted) -> None:
        """Release the picture of a message that is gone."""
        await self._cleanup.note_settled(message, None)

    async def _attached(self, message: Posted) -> set[str] | None:
        with _needing_storage():
            return await self._cleanup.files_on(message)

    async def _with_picture(
        self, message: Posted, screen: Screen, attached: set[str]
    ) -> tuple[Payload | None, set[str]]:
        """Try to show the picture. Returns the message if that worked, and what it may now show."""
        workspace, channel, _ts = message
        file = await self.picture_for(screen, workspace, channel, has_one=bool(attached))
        if file is None:
            return None, attached
        try:
            return await self._attach(message, screen, file, attached), {*attached, file}
        except Failure:
            return None, {*attached, file}

    async def _attach(
        self, message: Posted, screen: Screen, file: str, attached: Collection[str] = ()
    ) -> Payload | None:
        """The message with that file as its only one, or None if Slack left it otherwise."""
        with _needing_storage():  # first, in case the reply is lost
            await self._cleanup.note_files(message, {*attached, file})
        workspace, channel, _ts = message
        try:
            reply = await self._offer(message, screen, file)
        except Failure as failure:
            if failure.code == "not_in_channel" and await join(workspace, channel):
                return await self._offer(message, screen, file)
            if failure.code != "message_not_found" and (failure.retry_after or not failure.passing):
                self._text_in.start(channel, failure.retry_after or TEXT_FOR)
            raise
        if reply is None and await join(workspace, channel):
            with suppress(Failure):  # the first edit took the board away, so text must follow
                reply = await self._offer(message, screen, file)
        if reply is None:
            log.warning("A picture didn't take in a Slack channel, so its boards are text for now")
            self._text_in.start(channel, TEXT_FOR)
        return reply

    async def _offer(self, message: Posted, screen: Screen, file: str) -> Payload | None:
        reply = await self._update(message, screen, {"file_ids": [file]})
        if files_in(reply) != {file}:
            return None
        await self._cleanup.note_settled(message, {file})
        return reply

    async def _as_text(self, message: Posted, screen: Screen, attached: set[str]) -> Payload:
        screen = self._messages.without_upload(screen)
        reply = await self._update(message, screen, {"file_ids": []} if attached else {})
        if left := files_in(reply):
            await self._delete(message, left)
        elif attached:
            await self._cleanup.note_settled(message, set())
        return reply

    async def _delete(self, message: Posted, files: set[str]) -> None:
        """Take pictures off a message without editing it. Slack leaves a note in their place."""
        for file in files:
            await self._cleanup.delete(message.workspace, file)
        await self._cleanup.note_settled(message, set())

    async def _update(self, message: Posted, screen: Screen, files: Json) -> Payload:
        workspace, channel, ts = message

        async def deliver(content: Json) -> Payload:
            if self._uploader and self._uploader.may_upload_to(workspace):
                self._budget.spend(workspace.id, EDITS)
            body = {**content, **files, "channel": channel, "ts": ts}
            return (await workspace.client.api_call("chat.update", json=body)).get("message") or {}

        is_attached = bool(files.get("file_ids"))
        return await self._messages.send(screen, workspace, deliver, is_attached=is_attached)


async def join(workspace: Workspace, channel: str) -> bool:
    """Join a public channel, where Slack may attach files only for members. True if that is new."""
    if workspace.lacks("channels:join") or channel.startswith("D"):
        return False
    try:
        joined = await workspace.client.conversations_join(channel=channel)
    except Failure:
        return False
    return joined.get("warning") != "already_in_channel"


@contextmanager
def _needing_storage() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise Failure("storage", passing=True, detail=str(error)) from None
