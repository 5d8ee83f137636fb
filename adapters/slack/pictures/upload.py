"""Uploads boards as pictures, for a bot that has no public address to serve them from."""

import asyncio
import logging

from adapters.slack.api import SlackApi
from adapters.slack.failures import Failure, calling_slack
from adapters.slack.install.manifest import UPLOAD_SCOPES
from adapters.slack.pictures.cleanup import PictureCleanup
from adapters.slack.workspaces import Workspace
from bot.chat.pictures import PAINTER, Picture
from bot.chat.screen import Figure
from bot.retry import Cooldowns
from storage.errors import StorageError

log = logging.getLogger(__name__)

LONGEST_WAIT: float | None = 5.0
"""Seconds that a move may wait for its picture."""
PAUSES = (0.4, 0.6, 0.8, 1.2)
"""Before each look at whether Slack has processed a file, which takes about a second."""


class PictureUploader:
    def __init__(self, api: SlackApi, cleanup: PictureCleanup) -> None:
        self._api = api
        self.cleanup = cleanup
        self._cooldowns = Cooldowns()

    def is_ready(self, workspace: Workspace) -> bool:
        return not (workspace.id in self._cooldowns or any(map(workspace.lacks, UPLOAD_SCOPES)))

    async def upload(self, figure: Figure, workspace: Workspace) -> str | None:
        """Upload the figure's picture and return its file id, or None if it must go as text."""
        if not self.is_ready(workspace):
            return None
        picture = await PAINTER.draw(PAINTER.subject_of(figure))
        try:
            with calling_slack():
                async with asyncio.timeout(LONGEST_WAIT):
                    return await self._upload(picture, workspace)
        except Failure as failure:
            self.pause(workspace, failure)
        except StorageError as error:
            log.warning("Could not note an upload (%s), so the board goes as text", error)
        return None

    def pause(self, workspace: Workspace, failure: Failure) -> None:
        """Stop uploading to the workspace for a while, so that moves don't wait on a failure."""
        log.warning("Slack would not take a picture (%s), so boards go as text for now", failure)
        self._cooldowns.start(workspace.id, failure.cooldown)

    async def _upload(self, picture: Picture, workspace: Workspace) -> str:
        client, name, content = workspace.client, picture.name, picture.content
        slot = await client.files_getUploadURLExternal(filename=name, length=len(content))
        file = str(slot["file_id"])
        await self.cleanup.note_upload(workspace.id, file)
        await self._api.upload(str(slot["upload_url"]), content)
        await client.files_completeUploadExternal(files=[{"id": file, "title": name}])
        for pause in PAUSES:
            await asyncio.sleep(pause)
            if (await client.files_info(file=file))["file"].get("mimetype"):
                return file
        raise Failure("still processing", passing=True)
