"""Keeps each person's Home tab up to date, and welcomes them when they first open the app."""

import asyncio
import logging
from collections.abc import Sequence
from weakref import WeakValueDictionary

from adapters.slack.directory import Profile
from adapters.slack.failures import Failure, calling_slack
from adapters.slack.messages.block_kit import Messages
from adapters.slack.messages.outlet import SlackOutlet
from adapters.slack.messages.prose import table_in
from adapters.slack.view_state import ViewState
from adapters.slack.views import layout
from adapters.slack.workspaces import Workspace
from bot.chat.chat import Chat
from bot.chat.platform import Undeliverable
from bot.chat.screen import Screen
from bot.chat.text import Table
from bot.service.people import Venue
from storage.errors import StorageError

log = logging.getLogger(__name__)


class HomeTab:
    """Publishes Home tabs. Each `venue` is the person's own conversation with the bot."""

    def __init__(self, chat: Chat, outlet: SlackOutlet, messages: Messages) -> None:
        self._chat = chat
        self._outlet = outlet
        self._messages = messages
        self._locks = WeakValueDictionary[Venue, asyncio.Lock]()
        """So that an older Home can't land last, and two openings at once get one welcome."""

    async def refresh(
        self,
        workspace: Workspace,
        venue: Venue,
        person: Profile,
        *,
        publish: bool = True,
        welcome: bool = False,
    ) -> None:
        account = person.account
        async with self._locks.setdefault(venue, asyncio.Lock()):
            try:
                home = await self._chat.home(account, venue, person.locale)
                if publish:
                    await self._publish(workspace, venue, account.user, home.sections)
                if welcome and home.welcome:
                    await self._outlet.post(venue, home.welcome, "welcome")
                    await self._chat.welcomed(account, venue)
            except Undeliverable as failure:
                log.warning("Could not welcome someone on Slack: %s", failure.obstacle)
            except StorageError as error:
                log.warning("Could not prepare a Home tab: %s", error)

    async def clear(self, workspace: Workspace, venue: Venue, user: str) -> None:
        async with self._locks.setdefault(venue, asyncio.Lock()):
            await self._publish(workspace, venue, user, ())

    async def _publish(
        self, workspace: Workspace, venue: Venue, user: str, sections: Sequence[Screen]
    ) -> None:
        state = ViewState(venue.server, venue.channel, from_home=True)
        sections = [await self._messages.channels.named(each, workspace) for each in sections]

        async def attempt(table: Table | None) -> None:
            body = {"user_id": user, "view": layout.home(sections, state, workspace, table)}
            with calling_slack():
                await workspace.client.api_call("views.publish", json=body)

        try:
            await self._messages.with_table(table_in(sections), workspace, "home", attempt)
        except Failure as failure:
            log.warning("Slack would not show a Home tab: %s", failure)
