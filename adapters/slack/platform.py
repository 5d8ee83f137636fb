"""The Slack adapter, as the `mancala` command sees it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from aiohttp import web

from adapters.http.pictures import Pictures
from adapters.settings import Settings
from adapters.slack.checks import check, require_scopes
from adapters.slack.credentials import (
    INSTALL_PATH,
    REDIRECT_PATH,
    Credentials,
    OAuthClient,
    is_wanted,
    uses_uploads,
)
from adapters.slack.desk import Desk
from adapters.slack.gallery import Gallery
from adapters.slack.hangings import Hangings
from adapters.slack.installations import Installations
from adapters.slack.manifest import scopes
from adapters.slack.messages import Messages
from adapters.slack.oauth import Installer
from adapters.slack.oauth_states import States
from adapters.slack.patience import Patience
from adapters.slack.payloads import Arrival, Removal
from adapters.slack.presence import Presence
from adapters.slack.reception import Reception
from adapters.slack.signed_http import SignedHttp
from adapters.slack.socket_mode import SocketMode
from adapters.slack.sole_workspace import SoleWorkspace
from adapters.slack.wire import Wire, open_wire
from adapters.slack.workspaces import PLATFORM, Workspaces, sign_in
from bot.chat.chat import Chat

__all__ = ["SlackPlatform", "check", "is_wanted"]

log = logging.getLogger(__name__)

TIDY_EVERY = 15.0


class SlackPlatform:
    _desk: Desk

    def __init__(self, chat: Chat, settings: Settings, pictures: Pictures | None) -> None:
        self._credentials = Credentials.of(settings)
        self._chat = chat
        self._settings = settings
        self._pictures = pictures
        self._reception = Reception(self._attend, settings.slack_api_url)
        self._presence = Presence(chat)
        self._open = asyncio.Event()
        self._installer: Installer | None = None
        self._chores: list[Callable[[], Awaitable[None]]] = []

    def routes(self) -> list[web.RouteDef]:
        secret = self._credentials.signing_secret
        routes = SignedHttp(secret, self._reception).routes() if secret else []
        if isinstance(self._credentials.access, OAuthClient):
            # A link preview's HEAD must not use up a state.
            routes.append(web.get(INSTALL_PATH, self._begin_install, allow_head=False))
            routes.append(web.get(REDIRECT_PATH, self._finish_install, allow_head=False))
        return routes

    async def run(self) -> None:
        """Serve until cancelled. Raises `Trouble` if Slack refuses a token from the settings."""
        async with open_wire(self._settings.slack_api_url) as wire:
            tidying = asyncio.create_task(self._keep_tidy())
            try:
                await self._open_desk(wire)
                if app_token := self._credentials.app_token:
                    await SocketMode(wire, app_token, self._reception, self._presence).run()
                else:
                    await asyncio.Event().wait()  # the web server brings the requests
            finally:
                self._installer = None
                tidying.cancel()
                await self._reception.close()
                await asyncio.wait([tidying])

    async def tidy(self) -> None:
        """Clear out old pictures, states and installations."""
        for chore in self._chores:
            try:
                await chore()
            except Exception:
                log.exception("Could not tidy up on Slack")

    async def _keep_tidy(self) -> None:
        while True:
            await asyncio.sleep(TIDY_EVERY)
            await self.tidy()

    async def _open_desk(self, wire: Wire) -> None:
        access = self._credentials.access
        if isinstance(access, OAuthClient):
            workspaces = self._take_installations(wire, access)
        else:
            workspaces = await self._sign_in(wire, access)
        hangings = Hangings(self._chat, workspaces)
        self._chores.append(hangings.sweep)  # even with uploads off, as they may have been on
        gallery = Gallery(wire, hangings) if uses_uploads(self._settings) else None
        self._desk = Desk(self._chat, wire, workspaces, Messages(self._pictures, gallery))
        self._chat.connect(PLATFORM, self._desk.outlet)
        self._presence.note_reach(self._credentials.app_token is None)
        self._open.set()

    async def _sign_in(self, wire: Wire, token: str) -> Workspaces:
        client = wire.client(token)
        workspace = await Patience().until_reached("SLACK_BOT_TOKEN", lambda: sign_in(client))
        require_scopes(workspace)
        log.info("Signed in to the Slack workspace %s", workspace.name)
        return SoleWorkspace(workspace, self._chat, wire, self._presence)

    def _take_installations(self, wire: Wire, app: OAuthClient) -> Workspaces:
        installations = Installations(self._chat, wire)
        states = States(self._chat.drawer(PLATFORM, "oauth state"))
        self._installer = Installer(app, scopes(self._settings), wire, installations, states)
        self._chores += (states.sweep, installations.call_the_roll)
        log.info("Slack workspaces can install the app at %s", app.install_url)
        return installations

    async def _attend(self, arrival: Arrival | Removal) -> None:
        await self._open.wait()  # the web server may be up before the token has been checked
        await self._desk.attend(arrival)

    async def _begin_install(self, request: web.Request) -> web.Response:
        if self._installer is None:
            raise web.HTTPServiceUnavailable
        return await self._installer.begin(request)

    async def _finish_install(self, request: web.Request) -> web.Response:
        if self._installer is None:
            raise web.HTTPServiceUnavailable
        return await self._installer.finish(request)
