"""Answers a request in a modal, or with an ephemeral message if Slack won't show one."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from adapters.slack.failures import Failure, calling_slack
from adapters.slack.messages.block_kit import Messages
from adapters.slack.messages.reply import SlackReply
from adapters.slack.messages.rich_text import Json
from adapters.slack.payloads import Payload
from adapters.slack.view_state import ViewState
from adapters.slack.views import layout
from adapters.slack.workspaces import Workspace
from bot.chat import labels
from bot.chat.platform import Undeliverable
from bot.chat.screen import Screen
from bot.chat.text import lines

log = logging.getLogger(__name__)

PATIENCE: float | None = 1.0
"""Seconds for an answer to come before a modal says that it is on its way."""

_CLOSED = "not_found"


@dataclass(eq=False, repr=False)
class Modal:
    """One request's modal. `open`, `show` and `show_over` return False if Slack won't show it."""

    workspace: Workspace
    messages: Messages
    state: ViewState
    trigger: str
    """Good for opening one view, within three seconds of the press."""
    id: str | None = None
    """None while it isn't open."""
    is_waiting: bool = False
    """It says only that the answer is on its way."""
    _is_answered: asyncio.Event = field(default_factory=asyncio.Event)
    _opening: asyncio.Task[None] | None = None

    async def open(self) -> bool:
        """Open the modal with a note that the answer is on its way."""
        working = Screen(lines(labels.working_label()))
        view = layout.modal(working, self.state, self.workspace, None)
        self.is_waiting = await self._tried(self._put(view))
        return self.is_waiting

    @asynccontextmanager
    async def opening_if_late(self) -> AsyncIterator[None]:
        """Open the modal if the block takes so long to answer that the trigger might expire."""
        self._opening = asyncio.create_task(self._open_if_late())
        try:
            yield
            await self.note_answer()
        finally:
            self._opening.cancel()

    async def _open_if_late(self) -> None:
        try:
            await asyncio.wait_for(self._is_answered.wait(), PATIENCE)
        except TimeoutError:
            await self.open()

    async def note_answer(self) -> None:
        """Stop the modal from opening by itself. Afterwards, `id` says whether it had."""
        self._is_answered.set()
        if self._opening:
            await self._opening

    async def show(self, screen: Screen) -> bool:
        screen = await self.messages.channels.named(screen, self.workspace)
        await self.note_answer()
        # Slack may take longer over a picture than the trigger lasts.
        if screen.figure and self.id is None and not await self.open():
            return False

        async def attempt(board: Json | None) -> None:
            await self._put(layout.modal(screen, self.state, self.workspace, board))

        return await self._tried(self.messages.with_picture(screen.figure, self.workspace, attempt))

    async def show_over(self, note: Screen, shown: Payload, *, in_menu: bool) -> bool:
        """Show a note without losing the view that was pressed, even if that has closed.

        After a choice `in_menu`, that view is redrawn, or the menu wouldn't send the choice again.
        """
        note = await self.messages.channels.named(note, self.workspace)
        await self.note_answer()
        if self.id and not in_menu:
            view = layout.modal(note, self.state, self.workspace, None)
            if await self._tried(self._use_trigger("views.push", view)):
                return True
        return await self._tried(self._put(layout.with_note(shown, note, self.workspace)))

    async def show_done(self) -> None:
        if self.id:
            await self._tried(self._put(layout.done(self.state, self.workspace)))

    async def _put(self, view: Json) -> None:
        if self.id:
            await self._call("views.update", {"view_id": self.id, "view": view})
        else:
            self.id = await self._use_trigger("views.open", view)
        self.is_waiting = False

    async def _use_trigger(self, method: str, view: Json) -> str:
        trigger, self.trigger = self.trigger, ""
        if not trigger:
            raise Failure("exchanged_trigger_id", passing=False)
        return await self._call(method, {"trigger_id": trigger, "view": view})

    async def _call(self, method: str, arguments: Json) -> str:
        with calling_slack():
            answer = await self.workspace.client.api_call(method, json=arguments)
            return str(answer["view"].get("id"))

    async def _tried(self, attempt: Awaitable[object]) -> bool:
        try:
            await attempt
        except Failure as failure:
            if failure.code == _CLOSED:
                # To open another would overrule the person who closed it.
                self.id, self.trigger, self.is_waiting = None, "", False
            else:
                log.warning("Slack would not show a modal: %s", failure)
            return False
        return True


@dataclass(eq=False, repr=False)
class OpeningReply(SlackReply):
    """Answers a press on a message in a new modal. `replace` and `delete` act on the message."""

    modal: Modal = field(kw_only=True)

    async def tell(self, screen: Screen) -> None:
        # One line isn't worth a modal, unless one is open already.
        if _is_one_line(screen):
            await self.modal.note_answer()
            if self.modal.id is None:
                await super().tell(screen)
                return
        if not await self.modal.show(screen):
            await super().tell(screen)


def _is_one_line(screen: Screen) -> bool:
    return not (any(screen.rows) or screen.figure or screen.form or "\n" in str(screen.text))


@dataclass(eq=False, repr=False)
class ViewReply(SlackReply):
    """Answers a press in a modal or on the Home tab. It never edits the message behind a modal."""

    modal: Modal = field(kw_only=True)
    shown: Payload | None = field(kw_only=True)
    """The modal that was pressed, or None for the Home tab."""

    async def tell(self, screen: Screen) -> None:
        modal, shown = self.modal, self.shown
        in_menu = self.pressed is not None and self.pressed.in_menu
        showing = modal.show_over(screen, shown, in_menu=in_menu) if shown else modal.show(screen)
        if not await showing:
            await super().tell(screen)

    async def replace(self, screen: Screen) -> None:
        await self.modal.note_answer()
        is_receipt = not (screen.rows or screen.figure)
        if is_receipt and self.modal.id is None and not self.modal.state.from_home:
            # They have just closed the modal, and another would hide the board again.
            try:
                await super().tell(screen)
            except Undeliverable:
                if not await self.modal.show(screen):
                    raise
        elif not await self.modal.show(screen):
            await super().tell(screen)

    async def dismiss(self) -> None:
        await self.modal.show_done()
