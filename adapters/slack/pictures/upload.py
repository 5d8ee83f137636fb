"""Uploads boards as pictures, for a bot that has no public address to serve them from."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from adapters.slack.api import SlackApi
from adapters.slack.failures import Failure, calling_slack
from adapters.slack.pictures.budget import LOOKS, UPLOADS, Budget
from adapters.slack.workspaces import Workspace
from bot.chat.pictures import PAINTER
from bot.chat.screen import Figure
from bot.retry import Cooldowns
from storage.errors import StorageError

log = logging.getLogger(__name__)

UPLOAD_SCOPES = ("files:write", "files:read")
LONGEST_WAIT: float | None = 4.0
"""Seconds that a move may wait for its picture."""
PAUSES = (0.7, 0.5, 0.8, 1.2)
"""Before each look at whether Slack has processed a file, which takes about 0.6 s."""
LONGEST_ALT = 1000

NoteUpload = Callable[[str, str], Awaitable[None]]
"""Records a workspace's new file, so that it is deleted some day."""


class PictureUploader:
    def __init__(self, api: SlackApi, budget: Budget, note_upload: NoteUpload) -> None:
        self._api, self._budget, self._note_upload = api, budget, note_upload
        self._cooldowns = Cooldowns()

    @staticmethod
    def may_upload_to(workspace: Workspace) -> bool:
        return not any(map(workspace.lacks, UPLOAD_SCOPES))

    def is_ready(self, workspace: Workspace) -> bool:
        has_looks = self._budget.left(workspace.id, LOOKS) > 2 * len(PAUSES)
        return has_looks and self.may_upload_to(workspace) and workspace.id not in self._cooldowns

    async def upload(self, figure: Figure, workspace: Workspace) -> str | None:
        """Upload the figure's picture and return its file id, or None if it must go as text."""
        if not self.is_ready(workspace):
            return None
        try:
            return await self.send(figure, workspace)
        except Failure as failure:
            self.pause(workspace, failure)
        except StorageError as error:
            log.warning("Could not note an upload (%s), so the board goes as text", error)
        return None

    def pause(self, workspace: Workspace, failure: Failure) -> None:
        """Stop uploading to the workspace for a while, so that moves don't wait on a failure."""
        log.warning("Slack would not take a picture (%s), so boards go as text for now", failure)
        self._cooldowns.start(workspace.id, failure.cooldown)

    async def send(self, figure: Figure, workspace: Workspace) -> str:
        """Upload the picture, and return its id once Slack can show it. Raises `Failure`."""
        client, picture = workspace.client, await PAINTER.draw(PAINTER.subject_of(figure))
        with calling_slack():
            async with asyncio.timeout(LONGEST_WAIT):
                self._budget.spend(workspace.id, UPLOADS)
                slot = await client.files_getUploadURLExternal(
                    filename=picture.name,
                    length=len(picture.content),
                    alt_txt=figure.alt[:LONGEST_ALT],
                )
                file = str(slot["file_id"])
                await self._note_upload(workspace.id, file)
                await self._api.upload(str(slot["upload_url"]), picture.content)
                await client.files_completeUploadExternal(files=[{"id": file, "title": "Mancala"}])
                for pause in PAUSES:
                    await asyncio.sleep(pause)
                    self._budget.spend(workspace.id, LOOKS)
                    if (await client.files_info(file=file))["file"].get("mimetype"):
                        return file
        raise Failure("still processing", passing=True)
