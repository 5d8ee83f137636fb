"""Puts a file in the bot's conversation with one person, as an ephemeral message can't hold one."""

from adapters.slack.directory import direct_channel
from adapters.slack.failures import calling_slack
from adapters.slack.wire import Wire
from adapters.slack.workspaces import Workspace


async def upload_for(user: str, name: str, content: bytes, wire: Wire, workspace: Workspace) -> str:
    """The id of the conversation that now holds it."""
    channel, client = await direct_channel(workspace, user), workspace.client
    with calling_slack():
        slot = await client.files_getUploadURLExternal(filename=name, length=len(content))
        await wire.upload(str(slot["upload_url"]), content)
        await client.files_completeUploadExternal(
            files=[{"id": slot["file_id"], "title": name}], channel_id=channel
        )
    return channel
