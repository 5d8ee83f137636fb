"""Bolt's OAuth flow, by which a workspace installs the app."""

import asyncio
import logging
import secrets
from collections.abc import Sequence

from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response
from slack_bolt.async_app import AsyncBoltRequest
from slack_bolt.error import BoltError
from slack_bolt.oauth.async_oauth_flow import AsyncOAuthFlow
from slack_bolt.oauth.async_oauth_settings import AsyncOAuthSettings
from slack_sdk.oauth.installation_store import Installation
from slack_sdk.oauth.installation_store.async_installation_store import AsyncInstallationStore
from slack_sdk.oauth.state_store.async_state_store import AsyncOAuthStateStore

from adapters.slack.api import SlackApi, library_log
from adapters.slack.failures import Failure
from adapters.slack.install.credentials import OAuthClient
from adapters.slack.install.installations import Grant, Installations
from bot.service.platform_store import PlatformStore
from storage.errors import StorageError

log = logging.getLogger(__name__)

LIFETIME = 600
MOST_OPEN = 500
"""Anyone may start an installation, so this bounds what a crawler can put in the database."""


class TooManyInstalls(Exception):
    """Too many installations are under way."""


class States(AsyncOAuthStateStore):
    def __init__(self, store: PlatformStore) -> None:
        self._store = store
        self._issuing = asyncio.Lock()

    async def async_issue(self, *_args: object, **_named: object) -> str:
        async with self._issuing:
            if len(await self._store.oldest(MOST_OPEN)) >= MOST_OPEN:
                raise TooManyInstalls
            state = secrets.token_urlsafe(32)
            await self._store.put(state, "")
            return state

    async def async_consume(self, state: str) -> bool:
        if await self._store.get(state) is None or state in await self._expired():
            return False
        return await self._store.take(state) is not None

    async def sweep(self) -> None:
        for state in await self._expired():
            await self._store.take(state)

    async def _expired(self) -> dict[str, str]:
        return await self._store.oldest(MOST_OPEN, LIFETIME)


class Installer(AsyncOAuthFlow):
    def __init__(
        self,
        app: OAuthClient,
        scopes: Sequence[str],
        api: SlackApi,
        installations: Installations,
        states: States,
    ) -> None:
        settings = AsyncOAuthSettings(
            client_id=app.id,
            client_secret=app.secret,
            scopes=scopes,
            user_scopes=[],
            redirect_uri=app.redirect_url,
            install_path=app.install_url,  # only for the failure page's link, so it is absolute
            install_page_rendering_enabled=False,
            authorization_url=api.consent_url,
            installation_store=_Store(installations),
            state_store=states,
            state_expiration_seconds=LIFETIME,
            logger=library_log,
        )
        super().__init__(client=api.client(None), logger=library_log, settings=settings)

    async def begin(self, request: web.Request) -> web.Response:
        try:
            return await to_aiohttp_response(await self.handle_installation(_read(request)))
        except TooManyInstalls:
            raise web.HTTPTooManyRequests(headers={"Retry-After": str(LIFETIME)}) from None

    async def finish(self, request: web.Request) -> web.Response:
        return await to_aiohttp_response(await self.handle_callback(_read(request)))

    async def run_installation(self, code: str) -> Installation | None:
        """Exchange the code for an installation, or return None if Slack won't."""
        try:
            return await super().run_installation(code)
        # Given the SDK's own error, Bolt would log the code and Slack's whole answer.
        except Failure as failure:
            log.warning("Slack did not complete an installation: %s", failure)
            return None


class _Store(AsyncInstallationStore):
    """Saves Bolt's installations. Tokens are looked up outside Bolt, after the acknowledgement."""

    def __init__(self, installations: Installations) -> None:
        self._installations = installations

    async def async_save(self, installation: Installation) -> None:
        is_org_wide = installation.is_enterprise_install
        server = installation.enterprise_id if is_org_wide else installation.team_id
        if not (server and installation.bot_token and installation.bot_user_id):
            raise BoltError("The installation has no bot")
        if installation.bot_refresh_token:
            log.warning("Token rotation is on for the Slack app, so its tokens will stop working")
        grant = Grant(
            installation.bot_token,
            installation.bot_user_id,
            installation.enterprise_id,
            list(installation.bot_scopes or ()),
            int(installation.installed_at),
        )
        try:
            await self._installations.add(server, grant)
        except StorageError as error:
            log.warning("Could not save the installation in %s: %s", server, error)
            raise BoltError("The installation was not saved") from None


def _read(request: web.Request) -> AsyncBoltRequest:
    query: dict[str, Sequence[str]] = {name: [value] for name, value in request.query.items()}
    cookies = request.headers.getall("Cookie", [])
    return AsyncBoltRequest(body="", query=query, headers={"cookie": cookies})
