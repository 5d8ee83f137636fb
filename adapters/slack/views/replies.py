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
        if not await self.modal.show(screen):
            await super().tell(screen)


@dataclass(eq=False, repr=False)
class ViewReply(SlackReply):
    """To a press in a modal or on the Home tab. It never edits the message behind the modal."""

    modal: Modal = field(kw_only=True)
    shown: Payload | None = field(kw_only=True)
    """The modal that was pressed, or None for the Home tab."""

    async def tell(self, screen: Screen) -> None:
        modal, shown = self.modal, self.shown
        if not await (modal.show_over(screen, shown) if shown else modal.show(screen)):
            await super().tell(screen)

    async def replace(self, screen: Screen) -> None:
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
