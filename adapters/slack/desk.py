"""Passes an acknowledged command, press or event to the bot, in the bot's own terms."""

import asyncio
import logging
from functools import partial

from adapters.slack import words
from adapters.slack.directory import Directory
from adapters.slack.messages import Messages
from adapters.slack.outlet import SlackOutlet
from adapters.slack.payloads import Arrival, Removal
from adapters.slack.ranks import rank_of
from adapters.slack.reply import SlackReply
from adapters.slack.wire import Wire
from adapters.slack.workspaces import PLATFORM, Workspace, Workspaces
from bot.chat.chat import Chat
from bot.chat.platform import Account, Request, Word
from bot.service.people import Venue

log = logging.getLogger(__name__)

MOST_LOOK_UPS = 3
"""No command takes so many people, and one full of mentions must not drain `users.info`."""


class Desk:
    def __init__(self, chat: Chat, wire: Wire, workspaces: Workspaces, messages: Messages) -> None:
        self._chat = chat
        self._wire = wire
        self._workspaces = workspaces
        self._directory = Directory()
        self._messages = messages
        self.outlet = SlackOutlet(workspaces, self._directory, self._messages)

    async def attend(self, arrival: Arrival | Removal) -> None:
        if isinstance(arrival, Removal):
            await self._workspaces.note_removal(arrival)
            return
        server = await self._workspaces.server_of(arrival.origin)
        workspace = await self._workspaces.find(server)
        if workspace is None:
            log.warning("No token for the Slack workspace %s, which must install the app", server)
            return
        venue = Venue(PLATFORM, server, arrival.channel, arrival.thread)
        request = await self._request(arrival, workspace, venue)
        typed = [] if arrival.pressed else await self._words(arrival.text, workspace)
        if await self._workspaces.find(server) is None:
            return  # a look-up found the token revoked, and a request would count as a return
        if arrival.pressed:
            await self._chat.press(request, arrival.text)
        else:
            await self._chat.typed(request, typed)

    async def _request(self, arrival: Arrival, workspace: Workspace, venue: Venue) -> Request:
        self._directory.note_channel(arrival.channel, arrival.channel_name)
        user = arrival.sender.user
        reply = SlackReply(
            arrival.response_url,
            arrival.pressed,
            user,
            venue,
            self._wire,
            workspace,
            self._messages,
            whisper=partial(self.outlet.whisper, venue, user),
        )
        profile = await self._directory.profile(workspace, arrival.sender)
        direct = self._directory.is_direct(arrival.channel)
        rank = partial(rank_of, workspace, user, arrival.channel, direct=direct)
        return Request(
            profile.account, venue, reply, arrival.pressed, direct, profile.locale, rank=rank
        )

    async def _words(self, text: str, workspace: Workspace) -> list[Word]:
        typed = words.split(text)
        mentioned = list({w.user: w for w in typed if isinstance(w, Account)}.values())
        found = await asyncio.gather(
            *(self._directory.profile(workspace, each) for each in mentioned[:MOST_LOOK_UPS])
        )
        accounts = {each.account.user: each.account for each in found}
        return [accounts.get(w.user, w) if isinstance(w, Account) else w for w in typed]
