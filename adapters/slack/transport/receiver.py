"""Routes each request through Bolt, and starts work on it only once Slack has its answer."""

import asyncio
import logging
import os
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from cachetools import TTLCache
from slack_bolt import BoltResponse
from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncBoltContext, AsyncBoltRequest
from slack_bolt.authorization import AuthorizeResult
from slack_bolt.error import BoltUnhandledRequestError
from slack_sdk.web.async_client import AsyncWebClient

from adapters.slack.api import library_log
from adapters.slack.payloads import (
    HOME_OPENED,
    JOINED,
    MENTIONED,
    REMOVAL_EVENTS,
    HomeOpened,
    Incoming,
    Interaction,
    Joined,
    Payload,
    Removal,
    pressed_button,
)

log = logging.getLogger(__name__)

GRACE = 2.0
"""Seconds that acknowledged requests get to finish when the adapter stops."""
TRIGGERS_REMEMBERED = 10_000
TRIGGER_REMEMBERED_FOR = 600.0

_ANY = re.compile("")
_INTERACTION = "interaction"


class BoltReceiver:
    """Routes requests through Bolt, whose `ack()` only notes an answer, so listeners do no work."""

    def __init__(
        self,
        dispatch: Callable[[Incoming], Awaitable[None]],
        api_url: str | None,
        is_repeat: Callable[[str, str, str], bool],
    ) -> None:
        """`is_repeat` is given a press's user, message and control."""
        self._is_repeat = is_repeat
        self._dispatch = dispatch
        self._app = _bolt_app(api_url)
        self._tasks: set[asyncio.Task[None]] = set()
        self._triggers: TTLCache[str, bool] = TTLCache(TRIGGERS_REMEMBERED, TRIGGER_REMEMBERED_FOR)
        self.is_closed = False

    async def receive(
        self, request: AsyncBoltRequest, acknowledge: Callable[[BoltResponse], Awaitable[None]]
    ) -> None:
        """Acknowledge the request, and act on it only if that worked: Slack reports a failure."""
        if (press := pressed_button(request.body)) and self._is_repeat(*press):
            await acknowledge(BoltResponse(status=200))
            return
        await acknowledge(await self._app.async_dispatch(request))
        if (interaction := request.context.get(_INTERACTION)) and self._is_new(interaction):
            task = asyncio.create_task(self._handle(interaction))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        self.is_closed = True
        try:
            if self._tasks:
                await asyncio.wait(self._tasks, timeout=GRACE)
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def _is_new(self, interaction: Incoming) -> bool:
        """Whether this is the first delivery. It never awaits, so two copies can't both be new."""
        if isinstance(interaction, Removal) or not interaction.trigger:
            return True
        if interaction.trigger in self._triggers:
            return False
        self._triggers[interaction.trigger] = True
        return True

    async def _handle(self, interaction: Incoming) -> None:
        try:
            await self._dispatch(interaction)
        except Exception:
            log.exception("A request from Slack failed")


def _bolt_app(api_url: str | None) -> AsyncApp:
    with _without_slack_variables():
        app = AsyncApp(
            name="mancala",
            logger=library_log,
            client=AsyncWebClient(base_url=api_url or AsyncWebClient.BASE_URL, logger=library_log),
            authorize=_authorize,
            process_before_response=True,
            raise_error_for_unhandled_request=True,
            request_verification_enabled=False,  # done earlier, before the body is parsed
        )
    # The bot explains a control that it doesn't know, and an operator may rename the command.
    app.command(_ANY)(_command)
    app.block_action(_ANY)(_press)
    app.view_submission(_ANY)(_submission)
    app.event(HOME_OPENED)(_home_opened)
    app.event(JOINED)(_joined)
    for event in (MENTIONED, "message"):
        app.event(event)(_message)
    for event in REMOVAL_EVENTS:
        app.event(event)(_removal)
    app.error(_acknowledge_anyway)
    return app


@contextmanager
def _without_slack_variables() -> Iterator[None]:
    """Hide the SLACK_ variables, as a client id there turns on Bolt's OAuth, with no opt-out."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("SLACK_")}
    try:
        yield
    finally:
        os.environ.update(hidden)


async def _authorize(enterprise_id: str | None, team_id: str | None) -> AuthorizeResult:
    """Authorize without Bolt's call to `auth.test`. The token is chosen after acknowledging."""
    return AuthorizeResult(enterprise_id=enterprise_id, team_id=team_id)


async def _command(ack: AsyncAck, body: Payload, context: AsyncBoltContext) -> None:
    await ack()
    context[_INTERACTION] = Interaction.of_command(body)


async def _press(ack: AsyncAck, body: Payload, context: AsyncBoltContext) -> None:
    await ack()
    context[_INTERACTION] = Interaction.of_press(body)


async def _submission(ack: AsyncAck, body: Payload, context: AsyncBoltContext) -> None:
    # An empty answer would close only the top view, and uncover a stale one.
    await ack(response_action="clear")
    context[_INTERACTION] = Interaction.of_press(body)


async def _home_opened(body: Payload, context: AsyncBoltContext) -> None:
    context[_INTERACTION] = HomeOpened.of_event(body)


async def _joined(body: Payload, context: AsyncBoltContext) -> None:
    context[_INTERACTION] = Joined.of_event(body)


async def _message(body: Payload, context: AsyncBoltContext) -> None:
    context[_INTERACTION] = Interaction.of_message(body)


async def _removal(body: Payload, context: AsyncBoltContext) -> None:
    # Bolt acknowledges events by itself.
    context[_INTERACTION] = Removal.of_event(body)


async def _acknowledge_anyway(error: Exception) -> BoltResponse:
    """Answer an error with 200, or Slack would show its own error or send the request again."""
    if not isinstance(error, BoltUnhandledRequestError):
        log.warning("Could not read a request from Slack: %r", error)
    return BoltResponse(status=200)
