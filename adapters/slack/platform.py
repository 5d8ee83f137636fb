"""The Slack adapter, as the `mancala` command sees it."""

import asyncio
import logging

from aiohttp import web

from adapters.http.pictures import Pictures
from adapters.settings import Settings
from adapters.slack.checks import check, require_scopes
from adapters.slack.credentials import Credentials, is_wanted
from adapters.slack.desk import Desk
from adapters.slack.patience import Patience
from adapters.slack.payloads import Arrival, Removal
from adapters.slack.reception import Reception
from adapters.slack.signed_http import SignedHttp
from adapters.slack.socket_mode import SocketMode
from adapters.slack.wire import Wire, open_wire
from adapters.slack.workspaces import PLATFORM, Workspaces, sign_in
from bot.chat.chat import Chat

__all__ = ["SlackPlatform", "check", "is_wanted"]

log = logging.getLogger(__name__)


class SlackPlatform:
    _desk: Desk

    def __init__(self, chat: Chat, settings: Settings, pictures: Pictures | None) -> None:
        self._credentials = Credentials.of(settings)
        self._chat = chat
        self._api_url = settings.slack_api_url
        self._pictures = pictures
        self._reception = Reception(self._attend, self._api_url)
        self._open = asyncio.Event()

    def routes(self) -> list[web.RouteDef]:
        secret = self._credentials.signing_secret
        return SignedHttp(secret, self._reception).routes() if secret else []

    async def run(self) -> None:
        """Serve until cancelled. Raises `Trouble` if Slack refuses a token."""
        async with open_wire(self._api_url) as wire:
            try:
                await self._open_desk(wire)
                if app_token := self._credentials.app_token:
                    await SocketMode(wire, app_token, self._reception).run()
                else:
                    await asyncio.Event().wait()  # the web server brings the requests
            finally:
                self._open.clear()
                await self._reception.close()

    async def _open_desk(self, wire: Wire) -> None:
        client = wire.client(self._credentials.bot_token)
        workspace = await Patience().until_reached("SLACK_BOT_TOKEN", lambda: sign_in(client))
        require_scopes(workspace)
        self._desk = Desk(self._chat, wire, Workspaces(workspace), self._pictures)
        self._chat.connect(PLATFORM, self._desk.outlet)
        self._open.set()
        log.info("Signed in to the Slack workspace %s", workspace.name)

    async def _attend(self, arrival: Arrival | Removal) -> None:
        await self._open.wait()  # the web server may be up before the token has been checked
        if isinstance(arrival, Removal):
            await self._desk.note_removal(arrival)
        else:
            await self._desk.attend(arrival)
