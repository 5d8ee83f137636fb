"""Passes an acknowledged command, press or event to the bot, in the bot's own terms."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from adapters.slack import payloads
from adapters.slack.api import SlackApi
from adapters.slack.directory import Directory, Profile, is_server_manager, rank_of
from adapters.slack.messages.block_kit import Messages
from adapters.slack.messages.editor import Editor
from adapters.slack.messages.outlet import SlackOutlet
from adapters.slack.messages.reply import SlackReply
from adapters.slack.payloads import HomeOpened, Incoming, Interaction, Joined, Removal
from adapters.slack.roster import Roster
from adapters.slack.view_state import ViewState
from adapters.slack.views.home import HomeTab
from adapters.slack.views.modal import Modal, OpeningReply, ViewReply
from adapters.slack.workspaces import PLATFORM, Workspace, Workspaces
from bot.assembly import FEATURES
from bot.chat.chat import Chat
from bot.chat.platform import Account, Request, Word
from bot.features.account.actions import FORGET
from bot.language import language_of, speaking
from bot.service.people import Venue

log = logging.getLogger(__name__)

MOST_LOOK_UPS = 3
"""No command takes so many people, and one full of mentions must not drain `users.info`."""


class Dispatcher:
    def __init__(
        self, chat: Chat, api: SlackApi, workspaces: Workspaces, messages: Messages, editor: Editor
    ) -> None:
        self._chat = chat
        self._api = api
        self._workspaces = workspaces
        self._directory = Directory()
        self._messages, self._editor = messages, editor
        self._roster = Roster()
        self.outlet = SlackOutlet(workspaces, self._directory, messages, editor, self._roster, api)
        self._home = HomeTab(chat, self.outlet, messages)

    async def dispatch(self, interaction: Incoming) -> None:
        if isinstance(interaction, Removal):
            await self._workspaces.note_removal(interaction)
            return
        server = await self._workspaces.server_of(interaction.origin)
        workspace = await self._workspaces.find(server)
        if workspace is None:
            log.warning("No token for the Slack workspace %s, which must install the app", server)
        elif isinstance(interaction, HomeOpened):
            await self._open_home(interaction, workspace, server)
        elif isinstance(interaction, Joined):
            if interaction.user == workspace.bot_user and interaction.is_invited:
                await self._chat.greet(Venue(PLATFORM, server, interaction.channel))
        elif interaction.sender.user != workspace.bot_user:
            venue = Venue(PLATFORM, server, interaction.channel, interaction.thread)
            await self._serve(interaction, workspace, venue)

    async def _open_home(self, opened: HomeOpened, workspace: Workspace, server: str) -> None:
        self._roster.note_present(workspace, opened.user)
        self._directory.note_own_channel(workspace, opened.user, opened.channel)
        person = await self._directory.profile(workspace, Account(opened.user, opened.user))
        if await self._is_installed(server):
            venue = Venue(PLATFORM, server, opened.channel)
            await self._home.refresh(workspace, venue, person, publish=opened.on_home, welcome=True)

    async def _serve(self, interaction: Interaction, workspace: Workspace, venue: Venue) -> None:
        self._roster.note_present(workspace, interaction.sender.user)
        modal = self._modal_for(interaction, workspace, venue)
        # This comes before any look-up, because the trigger lasts only three seconds.
        async with self._keeping_trigger(modal, interaction):
            request = await self._request(interaction, workspace, venue, modal)
            text = interaction.command_for(workspace.bot_user)
            typed = [] if interaction.pressed else await self._words(text, workspace)
            if not await self._is_installed(venue.server):
                return
            if interaction.pressed:
                await self._chat.press(request, interaction.text)
            else:
                await self._chat.typed(request, typed)
        if modal:
            with speaking(language_of(request.locale)):
                await self._finish(modal, request, interaction.text)

    async def _is_installed(self, server: str) -> bool:
        """Whether the token is still good. If not, a request would undo the server's removal."""
        return await self._workspaces.find(server) is not None

    def _modal_for(
        self, interaction: Interaction, workspace: Workspace, venue: Venue
    ) -> Modal | None:
        """The modal to answer in. None for a command, and most presses on ephemeral messages."""
        view, pressed, action = (
            interaction.view,
            interaction.pressed,
            FEATURES.action_of(interaction.text),
        )
        opens = action is not None and action.opens
        if view:
            state = view.state
        elif pressed and action and opens and (action.has_form or not pressed.private):
            name, url = interaction.channel_name, interaction.response_url
            state = ViewState(venue.server, venue.channel, name, venue.thread, url)
        else:
            return None
        open_id = view.open_id if view else None
        return Modal(workspace, self._messages, state, interaction.trigger, open_id)

    @asynccontextmanager
    async def _keeping_trigger(
        self, modal: Modal | None, interaction: Interaction
    ) -> AsyncIterator[None]:
        """Open the modal at once for a slow action, and for any other if its answer is late."""
        action = FEATURES.action_of(interaction.text)
        async with AsyncExitStack() as stack:
            if modal and modal.id is None and action and action.opens:
                locale = self._directory.known_locale(modal.workspace, interaction.sender.user)
                with speaking(language_of(locale)):
                    if action.slow:
                        await modal.open()
                    else:
                        await stack.enter_async_context(modal.opening_if_late())
            yield

    async def _finish(self, modal: Modal, request: Request, control: str) -> None:
        if modal.is_waiting:
            await modal.show_done()
        if not modal.state.from_home:
            return
        if FEATURES.action_of(control) is FORGET:
            # To ask for their Home would store them again.
            await self._home.clear(modal.workspace, request.venue, request.account.user)
        else:
            person = Profile(request.account, request.locale)
            await self._home.refresh(modal.workspace, request.venue, person)

    async def _request(
        self, interaction: Interaction, workspace: Workspace, venue: Venue, modal: Modal | None
    ) -> Request:
        directory, user, channel = self._directory, interaction.sender.user, interaction.channel
        directory.note_channel(channel, interaction.channel_name)
        if (modal and modal.state.from_home) or (interaction.is_message and channel[0] == "D"):
            directory.note_own_channel(workspace, user, channel)
        profile, picked, is_own = await asyncio.gather(
            directory.profile(workspace, interaction.sender),
            self._picked(interaction, workspace),
            directory.is_own_channel(workspace, user, channel),
        )
        between_people = directory.is_direct(channel) and not is_own
        return Request(
            profile.account,
            venue,
            self._reply(interaction, workspace, venue, modal),
            interaction.pressed,
            direct=bool(is_own),
            locale=profile.locale,
            rank=partial(rank_of, workspace, user, channel, direct=directory.is_direct(channel)),
            picked=picked,
            entered=interaction.entered,
            reply_only=is_own is False,
            between_two=is_own is False,
            board_locale=profile.locale if directory.is_direct(channel) else None,
            can_rewrite=interaction.pressed is not None,
            manages_server=partial(
                is_server_manager, workspace, user, between_people=between_people
            ),
        )

    def _reply(
        self, interaction: Interaction, workspace: Workspace, venue: Venue, modal: Modal | None
    ) -> SlackReply:
        user = interaction.sender.user
        parts = (
            *(interaction.response_url, interaction.pressed, user, venue),
            *(self._api, workspace, self._messages, self._editor),
            partial(self.outlet.post_ephemeral, venue, user),
            set(interaction.files),
        )
        if modal is None:
            return SlackReply(*parts)
        if interaction.view is None:
            return OpeningReply(*parts, modal=modal)
        return ViewReply(*parts, modal=modal, shown=interaction.view.modal)

    async def _picked(self, interaction: Interaction, workspace: Workspace) -> Account | None:
        if not (user := interaction.picked):
            return None
        return (await self._directory.profile(workspace, Account(user, user))).account

    async def _words(self, text: str, workspace: Workspace) -> list[Word]:
        typed = payloads.split(text)
        mentioned = list({w.user: w for w in typed if isinstance(w, Account)}.values())
        found = await asyncio.gather(
            *(self._directory.profile(workspace, each) for each in mentioned[:MOST_LOOK_UPS])
        )
        accounts = {each.account.user: each.account for each in found}
        return [accounts.get(w.user, w) if isinstance(w, Account) else w for w in typed]
