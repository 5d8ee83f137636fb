"""`mancala doctor --post` on Slack."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial

from adapters.errors import OperatorError
from adapters.http.pictures import Pictures
from adapters.settings import Settings
from adapters.slack.api import SlackApi, open_api
from adapters.slack.failures import Failure, calling_slack
from adapters.slack.install.checks import stored_grants
from adapters.slack.install.credentials import Credentials, OAuthClient, uses_uploads
from adapters.slack.messages.block_kit import NEW_MESSAGE, Messages, blocks_of, image, message_of
from adapters.slack.messages.editor import attach
from adapters.slack.messages.rich_text import Json
from adapters.slack.payloads import Payload
from adapters.slack.pictures.budget import Budget
from adapters.slack.pictures.cleanup import delete_file
from adapters.slack.pictures.upload import PictureUploader
from adapters.slack.workspaces import Workspace, sign_in
from bot.chat.screen import Figure, Screen
from storage.database import open_database

_REINSTALL = "paste a fresh `mancala slack-manifest` under App Manifest, and reinstall the app"
_INVITE = "type `/invite @mancala` in the channel"
_CURES = {
    "channel_not_found": f"copy the channel's link again, and if it is private, {_INVITE}",
    "not_in_channel": _INVITE,
    "is_archived": "choose a channel that isn't archived",
    "missing_scope": _REINSTALL,
    "invalid_auth": "copy SLACK_BOT_TOKEN again from the app's settings",
    "ratelimited": "try again in a minute",
    "still processing": "try again; while Slack is this slow, boards are text",
}
_OTHERWISE = "ask a workspace admin whether apps may post, edit, upload and delete there"
_NO_UPLOADS = "set MANCALA_PUBLIC_URL, or MANCALA_SLACK_UPLOADS=false for text boards"


@contextmanager
def _explaining(cure: str = _OTHERWISE) -> Iterator[None]:
    try:
        with calling_slack():
            yield
    except Failure as failure:
        cure = _CURES.get(failure.code) or ("check the network" if failure.passing else cure)
        raise OperatorError(f"Slack answered {failure}; {cure}.") from None


@asynccontextmanager
async def trial_in(channel: str, settings: Settings) -> AsyncIterator["SlackTrial"]:
    async with open_api(settings.slack_api_url) as api:
        with _explaining():
            workspace = await _workspace_of(channel, api, settings)
        yield SlackTrial(api, workspace, channel, settings)


async def _workspace_of(channel: str, api: SlackApi, settings: Settings) -> Workspace:
    access = Credentials.of(settings).access
    if not isinstance(access, OAuthClient):
        return await sign_in(api.client(access))
    for grant in (await stored_grants(settings.serving_database)).values():
        with suppress(Failure):
            await (client := api.client(grant.token)).conversations_info(channel=channel)
            return await sign_in(client)
    raise OperatorError(
        f"No workspace with the app can see {channel}; give its link, and {_INVITE}."
    )


class SlackTrial:
    def __init__(
        self, api: SlackApi, workspace: Workspace, channel: str, settings: Settings
    ) -> None:
        self._workspace, self._channel, self._settings = workspace, channel, settings
        self._uploader = PictureUploader(api, Budget(), self._note_upload)
        self._ts, self._files = "", list[str]()

    async def post(self, screen: Screen) -> str:
        with _explaining():
            posted = await self._send_text("chat.postMessage", screen, NEW_MESSAGE)
        self._channel, self._ts = posted["channel"], posted["ts"]
        return f"A text board is in {self._channel}, in {self._workspace.name}."

    async def edit(self, screen: Screen) -> str:
        with _explaining():
            await self._send_text("chat.update", screen, {"ts": self._ts})
        return "The board changed in place."

    async def show_pictures(self, first: Screen, second: Screen) -> str:
        if public_url := self._settings.mancala_public_url:
            return await self._link(second, public_url)
        if not uses_uploads(self._settings):
            return "None was tried, as MANCALA_SLACK_UPLOADS is false."
        with _explaining(_NO_UPLOADS):
            for screen in (first, second):
                file = await self._uploader.send(_figure(screen), self._workspace)
                edit = partial(self._edit_with, screen, file)
                if not await attach(self._workspace, self._channel, file, edit):
                    raise OperatorError(
                        "Slack didn't show the new picture, so boards here are text; "
                        f"{_INVITE}, or else {_NO_UPLOADS}."
                    )
        return "An animated board was attached, and another took its place."

    async def remove(self) -> str:
        with _explaining("delete the test message and its files yourself"):
            try:
                await self._workspace.client.chat_delete(channel=self._channel, ts=self._ts)
            finally:
                for file in self._files:
                    await delete_file(self._workspace, file)
        return "The board is gone."

    async def _link(self, screen: Screen, public_url: str) -> str:
        cure = "start `mancala serve`, and check that MANCALA_PUBLIC_URL reaches it"
        if not self._settings.serving_database.exists():
            raise OperatorError(f"There is no database yet to sign a picture's address; {cure}.")
        opening = open_database(self._settings.serving_database, read_only=True)
        async with opening as database, database.reading() as storage:
            pictures = Pictures(public_url, await storage.keys.for_pictures())
        figure = _figure(screen)
        board = image(figure, {"image_url": pictures.url_for(figure.turn or figure.scene)})
        with _explaining(cure):
            edit = message_of(screen, blocks_of(screen, self._workspace, board))
            await self._call("chat.update", edit | {"ts": self._ts})
        return f"Slack fetched an animated board from {public_url}."

    async def _edit_with(self, screen: Screen, file: str) -> Payload:
        edit = message_of(screen, blocks_of(screen, self._workspace))
        reply = await self._call("chat.update", edit | {"ts": self._ts, "file_ids": [file]})
        return reply["message"] or {}

    async def _send_text(self, method: str, screen: Screen, more: Json) -> Payload:
        return await Messages(None, None).send(
            screen, self._workspace, lambda message: self._call(method, message | more)
        )

    async def _call(self, method: str, body: Json) -> Payload:
        answer = await self._workspace.client.api_call(
            method, json=body | {"channel": self._channel}
        )
        return {name: answer.get(name) for name in ("channel", "ts", "message")}

    async def _note_upload(self, _server: str, file: str) -> None:
        self._files.append(file)


def _figure(screen: Screen) -> Figure:
    assert screen.figure is not None
    return screen.figure
