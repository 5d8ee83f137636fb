"""Passes an acknowledged command, press or event to the bot, in the bot's own terms."""

import asyncio
import logging
from functools import partial

from adapters.slack import payloads
from adapters.slack.api import SlackApi
from adapters.slack.directory import Directory, rank_of
from adapters.slack.messages.blocks import Messages
from adapters.slack.messages.outlet import SlackOutlet
from adapters.slack.messages.reply import SlackReply
from adapters.slack.payloads import Interaction, Removal
from adapters.slack.workspaces import PLATFORM, Workspace, Workspaces
from bot.chat.chat import Chat
from bot.chat.platform import Account, Request, Word
from bot.service.people import Venue

log = logging.getLogger(__name__)

MOST_LOOK_UPS = 3
"""No command takes so many people, and one full of mentions must not drain `users.info`."""


class Dispatcher:
    def __init__(
        self, chat: Chat, api: SlackApi, workspaces: Workspaces, messages: Messages
    ) -> None:
        self._chat = chat
        self._api = api
        self._workspaces = workspaces
        self._directory = Directory()
        self._messages = messages
        self.outlet = SlackOutlet(workspaces, self._directory, self._messages)

    async def dispatch(self, interaction: Interaction | Removal) -> None:
        if isinstance(interaction, Removal):
            await self._workspaces.note_removal(interaction)
            return
        server = await self._workspaces.server_of(interaction.origin)
        workspace = await self._workspaces.find(server)
        if workspace is None:
            log.warning("No token for the Slack workspace %s, which must install the app", server)
            return
        venue = Venue(PLATFORM, server, interaction.channel, interaction.thread)
        request = await self._request(interaction, workspace, venue)
        typed = [] if interaction.pressed else await self._words(interaction.text, workspace)
        if await self._workspaces.find(server) is None:
            return  # a look-up found the token revoked, and a request would count as a return
        if interaction.pressed:
            await self._chat.press(request, interaction.text)
        else:
            await self._chat.typed(request, typed)

    async def _request(
        self, interaction: Interaction, workspace: Workspace, venue: Venue
    ) -> Request:
        self._directory.note_channel(interaction.channel, interaction.channel_name)
        user = interaction.sender.user
        reply = SlackReply(
            interaction.response_url,
            interaction.pressed,
            user,
            venue,
            self._api,
            workspace,
            self._messages,
            post_ephemeral=partial(self.outlet.post_ephemeral, venue, user),
        )
        profile = await self._directory.profile(workspace, interaction.sender)
        direct = self._directory.is_direct(interaction.channel)
        rank = partial(rank_of, workspace, user, interaction.channel, direct=direct)
        return Request(
            profile.account, venue, reply, interaction.pressed, direct, profile.locale, rank=rank
        )

    async def _words(self, text: str, workspace: Workspace) -> list[Word]:
        typed = payloads.split(text)
        mentioned = list({w.user: w for w in typed if isinstance(w, Account)}.values())
        found = await asyncio.gather(
            *(self._directory.profile(workspace, each) for each in mentioned[:MOST_LOOK_UPS])
        )
        accounts = {each.account.user: each.account for each in found}
        return [accounts.get(w.user, w) if isinstance(w, Account) else w for w in typed]
