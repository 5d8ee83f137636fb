"""Uploads boards as pictures, for a bot that has no public address to serve them from."""

import asyncio
import logging

from adapters.slack.failures import Failure, calling_slack
from adapters.slack.hangings import Hangings
from adapters.slack.manifest import UPLOAD_SCOPES
from adapters.slack.rests import Rests
from adapters.slack.wire import Wire
from adapters.slack.workspaces import Workspace
from bot.chat.screen import draw
from bot.render.scenes import Scene
from storage.errors import StorageError

log = logging.getLogger(__name__)

LONGEST_WAIT: float | None = 5.0
"""Seconds that a move may wait for its picture."""
PAUSES = (0.4, 0.6, 0.8, 1.2)
"""Before each look at whether Slack has processed a file, which takes about a second."""

_NAME = "board.png"


class Gallery:
    def __init__(self, wire: Wire, hangings: Hangings) -> None:
        self._wire = wire
        self.hangings = hangings
        self._rests = Rests()

    async def upload(self, scene: Scene, workspace: Workspace) -> str | None:
        """The id of a file that is ready to be shown, or None if the board must go as text."""
        if self._rests.is_resting(workspace.id) or any(map(workspace.lacks, UPLOAD_SCOPES)):
            return None
        content = await draw(scene)
        try:
            with calling_slack():
                async with asyncio.timeout(LONGEST_WAIT):
                    return await self._upload(content, workspace)
        except Failure as failure:
            self.rest(workspace, failure)
        except StorageError as error:
            log.warning("Could not note an upload (%s), so the board goes as text", error)
        return None

    def rest(self, workspace: Workspace, failure: Failure) -> None:
        """Or every move would wait for the same failure."""
        log.warning("Slack would not take a picture (%s), so boards go as text for now", failure)
        self._rests.begin(workspace.id, failure)

    async def _upload(self, content: bytes, workspace: Workspace) -> str:
        client = workspace.client
        slot = await client.files_getUploadURLExternal(filename=_NAME, length=len(content))
        file = str(slot["file_id"])
        await self.hangings.note_upload(workspace.id, file)
        await self._wire.upload(str(slot["upload_url"]), content)
        await client.files_completeUploadExternal(files=[{"id": file, "title": _NAME}])
        for pause in PAUSES:
            await asyncio.sleep(pause)
            if (await client.files_info(file=file))["file"].get("mimetype"):
                return file
        raise Failure("still processing", passing=True)
