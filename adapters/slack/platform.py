"""Starts and runs the Slack adapter for `mancala serve`."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from aiohttp import web

from adapters.http.pictures import Pictures
from adapters.settings import Settings
from adapters.slack.api import SlackApi, open_api
from adapters.slack.dispatcher import Dispatcher
from adapters.slack.failures import Failure
from adapters.slack.install.checks import require_scopes
from adapters.slack.install.credentials import (
    INSTALL_PATH,
    REDIRECT_PATH,
    Credentials,
    OAuthClient,
    uses_uploads,
)
from adapters.slack.install.installations import Installations
from adapters.slack.install.manifest import scopes
from adapters.slack.install.oauth import Installer, States
from adapters.slack.messages.block_kit import Messages
from adapters.slack.messages.editor import Editor
from adapters.slack.payloads import Incoming
from adapters.slack.pictures.budget import Budget
from adapters.slack.pictures.cleanup import PictureCleanup
from adapters.slack.pictures.upload import PictureUploader
from adapters.slack.retry import checking_token, retrying
from adapters.slack.transport.receiver import BoltReceiver
from adapters.slack.transport.signed_http import SignedHttp
from adapters.slack.transport.socket_mode import SocketMode
from adapters.slack.workspaces import (
    PLATFORM,
    ConnectionStatus,
    SingleWorkspace,
    Workspaces,
    sign_in,
)
from bot.chat.chat import Chat
from bot.chat.platform import Undeliverable
from bot.service.delivery.boards import Obstacle

log = logging.getLogger(__name__)

CLEAN_UP_EVERY = 15.0


class SlackPlatform:
    _dispatcher: Dispatcher

    def __init__(self, chat: Chat, settings: Settings, pictures: Pictures | None) -> None:
        self._credentials = Credentials.of(settings)
        self._chat = chat
        self._settings = settings
        self._pictures = pictures
        self._receiver = BoltReceiver(
            self._dispatch, settings.slack_api_url, lambda *press: chat.is_repeat(PLATFORM, *press)
        )
        self._status = ConnectionStatus(chat)
        self._sockets: SocketMode | None = None
        self._open = asyncio.Event()
        self._installer: Installer | None = None
        self._cleanups: list[Callable[[], Awaitable[None]]] = []

    def routes(self) -> list[web.RouteDef]:
        secret = self._credentials.signing_secret
        routes = SignedHttp(secret, self._receiver).routes() if secret else []
        if isinstance(self._credentials.access, OAuthClient):
            # A link preview's HEAD must not use up a state.
            routes.append(web.get(INSTALL_PATH, self._begin_install, allow_head=False))
            routes.append(web.get(REDIRECT_PATH, self._finish_install, allow_head=False))
        return routes

    async def run(self) -> None:
        """Serve until cancelled. Raises `OperatorError` if Slack refuses a configured token."""
        async with open_api(self._settings.slack_api_url) as api:
            cleaning = asyncio.create_task(self._keep_clean())
            try:
                await self._start_dispatcher(api)
                if app_token := self._credentials.app_token:
                    self._sockets = SocketMode(api, app_token, self._receiver, self._status)
                    await self._sockets.run()
                else:
                    await asyncio.Event().wait()  # requests come by HTTP
            finally:
                self._installer = None
                cleaning.cancel()
                await self._receiver.close()
                await asyncio.wait([cleaning])

    async def clean_up(self) -> None:
        """Clear out old pictures, states and installations."""
        for job in self._cleanups:
            try:
                await job()
            except Exception:
                log.exception("Could not tidy up on Slack")

    async def _keep_clean(self) -> None:
        while True:
            await asyncio.sleep(CLEAN_UP_EVERY)
            await self.clean_up()

    async def _start_dispatcher(self, api: SlackApi) -> None:
        access = self._credentials.access
        if isinstance(access, OAuthClient):
            workspaces = self._take_installations(api, access)
        else:
            workspaces = await self._sign_in(api, access)
        cleanup = PictureCleanup(self._chat, workspaces, budget := Budget())
        self._cleanups.append(cleanup.sweep)  # even with uploads off, as they may have been on
        uploader = None
        if uses_uploads(self._settings):
            uploader = PictureUploader(api, budget, cleanup.note_upload)
        messages = Messages(self._pictures, uploader)
        editor = Editor(messages, uploader, cleanup, budget)
        self._dispatcher = Dispatcher(self._chat, api, workspaces, messages, editor)
        self._chat.connect(PLATFORM, self._dispatcher.outlet)
        self._chat.watch(PLATFORM, partial(self._probe, workspaces))
        self._status.note_reach(self._credentials.app_token is None)
        self._open.set()

    async def _probe(self, workspaces: Workspaces) -> float:
        """Check that the API and any socket answer. Delivery by HTTP can't be checked."""
        try:
            await workspaces.try_api()
        except Failure:
            raise Undeliverable(Obstacle.BUSY) from None
        if self._sockets:
            await self._sockets.ping()
        return 0.0

    async def _sign_in(self, api: SlackApi, token: str) -> Workspaces:
        async for attempt in retrying():
            with attempt, checking_token("SLACK_BOT_TOKEN"):
                workspace = await sign_in(api.client(token))
        require_scopes(workspace)
        log.info("Signed in to the Slack workspace %s", workspace.name)
        return SingleWorkspace(workspace, self._chat, api, self._status)

    def _take_installations(self, api: SlackApi, app: OAuthClient) -> Workspaces:
        installations = Installations(self._chat, api)
        states = States(self._chat.platform_store(PLATFORM, "oauth state"))
        self._installer = Installer(app, scopes(self._settings), api, installations, states)
        self._cleanups += (states.sweep, installations.recheck_due)
        log.info("Slack workspaces can install the app at %s", app.install_url)
        return installations

    async def _dispatch(self, interaction: Incoming) -> None:
        await self._open.wait()  # the web server may be up before the token is checked
        await self._dispatcher.dispatch(interaction)

    async def _begin_install(self, request: web.Request) -> web.Response:
        if self._installer is None:
            raise web.HTTPServiceUnavailable
        return await self._installer.begin(request)

    async def _finish_install(self, request: web.Request) -> web.Response:
        if self._installer is None:
            raise web.HTTPServiceUnavailable
        return await self._installer.finish(request)
