"""Answers in a modal, or with an ephemeral message if Slack won't show one."""

from dataclasses import dataclass, field

from adapters.slack.messages.reply import SlackReply
from adapters.slack.payloads import Payload
from adapters.slack.views.modal import Modal
from bot.chat.platform import Undeliverable
from bot.chat.screen import Screen


@dataclass(eq=False, repr=False)
class OpeningReply(SlackReply):
    """To a press on a public message, which `replace` and `delete` still act on."""

    modal: Modal = field(kw_only=True)

    async def tell(self, screen: Screen) -> None:
        """One line isn't worth a modal, unless one is open already."""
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
    """To a press in a modal or on the Home tab. It never edits the message behind the modal."""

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
