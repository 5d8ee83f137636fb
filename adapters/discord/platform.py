"""Runs the bot on Discord, and checks its set-up."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from adapters.certificates import connector, distrust
from adapters.discord import transport
from adapters.discord.client import MancalaClient
from adapters.discord.commands import has_user_install
from adapters.discord.failures import FAILURES, describe, retry_after
from adapters.errors import OperatorError
from adapters.settings import Settings
from bot.chat.chat import Chat
from bot.retry import Backoff

log = logging.getLogger(__name__)

FIRST_RETRY = 2.0
LONGEST_RETRY = 300.0

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
    create_public_threads=True,
)

_PORTAL_NAMES = {
    "read_messages": "View Channels",
    "send_messages_in_threads": "Send Messages in Threads",
}
_AUTHENTICATION_FAILED = 4004
_WRONG_TOKEN = (
    "Discord refused DISCORD_TOKEN; reset the token on the Developer Portal's Bot page and copy it."
)


class DiscordPlatform:
    def __init__(self, chat: Chat, settings: Settings) -> None:
        self._chat = chat
        self._settings = settings

    async def run(self) -> None:
        """Serve until cancelled. discord.py resumes a dropped connection; this retries the rest."""
        token = _token(self._settings)
        backoff, failures = Backoff(FIRST_RETRY, LONGEST_RETRY), 0
        while True:
            # A client that has closed can't be opened again.
            client = MancalaClient(self._chat, self._settings)
            reason, wait = "the connection closed", 0.0
            try:
                async with client:
                    await client.start(token)
            except FAILURES as error:
                _stop_for_wrong_token(error)
                reason, wait = describe(error), retry_after(error)
            except Exception:
                # discord.py gives up on anything it can't parse, such as a proxy's own page.
                log.exception("The connection to Discord failed")
            if client.sessions.were_healthy:
                failures = 0
            wait = backoff.delay(failures, at_least=wait)
            log.warning("Can't reach Discord (%s); trying again in %.0f s", reason, wait)
            await asyncio.sleep(wait)
            failures += 1


@asynccontextmanager
async def logged_in(settings: Settings) -> AsyncIterator[discord.Client]:
    """A client that opens no gateway, so it is safe beside a running bot."""
    token = _token(settings)
    transport.configure(settings)
    client = discord.Client(
        intents=discord.Intents(guilds=True),
        max_ratelimit_timeout=transport.LONGEST_RATE_LIMIT,
        connector=connector(),
    )
    transport.limit_waiting(client)
    async with client:
        await _log_in(client, token, settings)
        yield client


async def _log_in(client: discord.Client, token: str, settings: Settings) -> None:
    try:
        await client.login(token)
    except (*FAILURES, KeyError, TypeError) as error:
        _stop_for_wrong_token(error)
        if distrust(error):
            raise OperatorError(f"Can't try DISCORD_TOKEN, as {describe(error)}.") from None
        why = describe(error) if isinstance(error, FAILURES) else "something else answered"
        suspect = "DISCORD_API_URL" if settings.discord_api_url else "the network"
        raise OperatorError(
            f"Can't reach Discord to try DISCORD_TOKEN ({why}); check {suspect}."
        ) from None


async def check(settings: Settings) -> list[str]:
    """Lines for `mancala doctor`."""
    async with logged_in(settings) as client:
        application = client.application
    assert application is not None
    if application.interactions_endpoint_url:
        raise OperatorError(
            "DISCORD_TOKEN's application sends its commands elsewhere; "
            "clear its Interactions Endpoint URL in the Developer Portal."
        )
    invite = discord.utils.oauth_url(
        application.id, permissions=PERMISSIONS, scopes=("bot", "applications.commands")
    )
    lines = [f"The token belongs to {client.user}.", f"Invite it to a server: {invite}"]
    if application.bot_require_code_grant:
        lines.append("That link works only once Requires OAuth2 Code Grant is turned off.")
    return [*lines, *_add_app_button(application), _user_install(application)]


def _add_app_button(application: discord.AppInfo) -> list[str]:
    """Say what the profile's Add App button lacks. It follows the portal, not the invite link."""
    config = application.guild_integration_config
    asked = (config and config.oauth2_install_params) or application.install_params
    if application.custom_install_url or asked is None:
        return []  # the button leads to the operator's own page, or there is none
    where = "under Installation → Default Install Settings → Guild Install in the Developer Portal"
    lacking = ", ".join(
        _PORTAL_NAMES.get(name, name.replace("_", " ").title())
        for name, needed in PERMISSIONS
        if needed and not getattr(asked.permissions, name)
    )
    if "bot" not in asked.scopes:
        return [
            "The profile's Add App button adds the commands without the bot, so games there have "
            f"no clocks; {where}, add the scope bot"
            + (f" and the permissions {lacking}." if lacking else ".")
        ]
    if lacking and not asked.permissions.administrator:
        return [f"The profile's Add App button doesn't ask for {lacking}; add that {where}."]
    return ["The profile's Add App button adds the bot with all that it needs."]


def _user_install(application: discord.AppInfo) -> str:
    if not has_user_install(application):
        return (
            "User Install is off, so friends can't play in their own direct messages; "
            "turn it on in the Developer Portal's Installation page."
        )
    link = discord.utils.oauth_url(application.id, scopes=("applications.commands",))
    return f"User Install is on. Add it to your account: {link}&integration_type=1"


def _token(settings: Settings) -> str:
    if settings.discord_token is None:
        raise OperatorError("DISCORD_TOKEN is not set.")
    return settings.discord_token.get_secret_value()


def _stop_for_wrong_token(error: Exception) -> None:
    at_gateway = (
        isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED
    )
    if at_gateway or isinstance(error, discord.LoginFailure):
        raise OperatorError(_WRONG_TOKEN) from None
