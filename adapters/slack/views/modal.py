"""Opens and updates the modal in which one request is answered."""

import logging
from collections.abc import Awaitable
from dataclasses import dataclass

from adapters.slack.failures import Failure, calling_slack
from adapters.slack.messages.blocks import Messages
from adapters.slack.messages.rich_text import Json
from adapters.slack.payloads import Payload
from adapters.slack.view_state import ViewState
from adapters.slack.views import layout
from adapters.slack.workspaces import Workspace
from bot.chat.screen import Screen
from bot.chat.screens import guide
from bot.chat.text import lines

log = logging.getLogger(__name__)

_CLOSED = "not_found"


@dataclass(eq=False, repr=False)
class Modal:
    """Each way of showing something says whether it worked, so that the caller can try another."""

    workspace: Workspace
    messages: Messages
    state: ViewState
    trigger: str
    """Good for opening one view, within three seconds of the press."""
    id: str | None = None
    """None while it isn't open."""
    is_waiting: bool = False
    """It says only that the answer is on its way."""

    async def open(self) -> bool:
        self.is_waiting = await self.show(Screen(lines(guide.working_label())))
        return self.is_waiting

    async def show(self, screen: Screen) -> bool:
        # Slack may take longer over a picture than the trigger lasts.
        if screen.figure and self.id is None and not await self.open():
            return False

        async def attempt(board: Json | None) -> None:
            await self._put(layout.modal(screen, self.state, self.workspace, board))

        return await self._tried(self.messages.with_picture(screen.figure, self.workspace, attempt))

    async def show_over(self, note: Screen, shown: Payload) -> bool:
        """Show a note without losing the view that was pressed, even if that has closed."""
        if self.id:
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
