"""Edits public messages with the bot's token, which is the only way to attach a picture to one.

An edit keeps the old attachment unless it names new ones, and a response URL can't name any. So
every reply is checked, and a message never gets new buttons while an old picture stays on it.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from adapters.slack.failures import Failure, calling_slack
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
TRUSTED_FOR = 24 * 3600.0
"""Seconds after a picture took in a channel in which the next is expected to."""
LONGEST_EDIT: float | None = 4.0
"""Seconds that a move waits for an edit that changes its picture."""


class Editor:
    """Its methods raise `Failure`."""

    def __init__(
        self,
        messages: Messages,
        uploader: PictureUploader | None,
        cleanup: PictureCleanup,
        budget: Budget,
    ) -> None:
        self._messages, self._uploader = messages, uploader
        self._cleanup, self._budget = cleanup, budget
        self._text_in, self._pictures_in = Cooldowns(), Cooldowns()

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

        It never raises, as the message would be posted again. So in a channel where no picture has
        taken lately, the text board stays until this one is seen to.
        """
        if self._uploader is None or screen.figure is None:
            return
        await self._cleanup.note_settled(message, set())
        if file is None:
            return
        if message.channel not in self._pictures_in:
            with suppress(Failure):
                await self._attach(message, screen, file, beside_text=True)
            if message.channel not in self._pictures_in:
                return
        with suppress(Failure):
            if await self._attach(message, screen, file):
                return
        with suppress(Failure):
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
            return await self._attach(message, screen, file), {*attached, file}
        except Failure:
            return None, {*attached, file}

    async def _attach(
        self, message: Posted, screen: Screen, file: str, *, beside_text: bool = False
    ) -> Payload | None:
        """The message with that file as its only one, or None if Slack left it otherwise."""
        workspace, channel, _ts = message
        with _needing_storage():  # first, in case the reply is lost
            earlier = await self._cleanup.files_on(message) or set()
            await self._cleanup.note_files(message, {*earlier, file})
        screen = self._messages.without_upload(screen)

        async def edit() -> Payload:
            return await self._update(message, screen, [file], with_board=beside_text)

        try:
            reply = await attach(workspace, channel, file, edit)
        except Failure as failure:
            if failure.code != "message_not_found":
                self._text_in.start(channel, failure.cooldown if failure.passing else TEXT_FOR)
            raise
        if reply is None:
            log.warning("A picture didn't take in a Slack channel, so its boards are text for now")
            self._text_in.start(channel, TEXT_FOR)
        else:
            self._pictures_in.start(channel, TRUSTED_FOR)
            await self._cleanup.note_settled(message, {file})
        return reply

    async def _as_text(self, message: Posted, screen: Screen, attached: set[str]) -> Payload:
        screen = self._messages.without_upload(screen)
        reply = await self._update(message, screen, [] if attached else None)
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

    async def _update(
        self, message: Posted, screen: Screen, files: list[str] | None, *, with_board: bool = True
    ) -> Payload:
        """One edit. With `files` as None, the message keeps any that it has."""
        workspace, channel, ts = message

        async def deliver(content: Json) -> Payload:
            if self._uploader and self._uploader.may_upload_to(workspace):
                self._budget.spend(workspace.id, EDITS)
            body = {**content, "channel": channel, "ts": ts}
            with calling_slack():
                async with asyncio.timeout(None if files is None else LONGEST_EDIT):
                    body |= {} if files is None else {"file_ids": files}
                    answer = await workspace.client.api_call("chat.update", json=body)
            return answer.get("message") or {}

        return await self._messages.send(screen, workspace, deliver, is_attached=not with_board)


async def attach(
    workspace: Workspace, channel: str, file: str, edit: Callable[[], Awaitable[Payload]]
) -> Payload | None:
    """Make an edit that attaches the file. Returns the message, or None if the file didn't take.

    Slack may attach files only for a channel's members, so the bot joins and tries once more.
    """
    for may_join in (True, False):
        try:
            if files_in(reply := await edit()) == {file}:
                return reply
        except Failure as failure:
            if failure.code != "not_in_channel":
                raise
        if not (may_join and await _join(workspace, channel)):
            break
    return None


async def _join(workspace: Workspace, channel: str) -> bool:
    """Join a public channel. True unless that fails, or the bot was a member already."""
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
