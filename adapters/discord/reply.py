"""Answers one command or press with that interaction's own token."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord

from adapters.discord.forms import modal_of
from adapters.discord.messages import MessageBuilder, Payload, mentions_in, plain, with_file
from adapters.discord.places import is_reply_only
from adapters.discord.waiting import WaitNotice
from adapters.discord.webhook import InteractionWebhook
from bot.chat.labels import working_label
from bot.chat.platform import Pressed, Published, Undeliverable
from bot.chat.screen import Form, Screen
from bot.chat.text import Text
from bot.language import language_of, speaking
from bot.service.delivery.boards import Obstacle

T = TypeVar("T")


class DiscordReply:
    """The "original response" is a command's thinking notice, or the message that was pressed."""

    def __init__(self, interaction: discord.Interaction, builder: MessageBuilder) -> None:
        self._interaction = interaction
        self._builder = builder
        self._webhook = InteractionWebhook(interaction)
        message = interaction.message
        in_menu = "values" in (interaction.data or {})
        self.pressed = (
            Pressed(str(message.id), message.flags.ephemeral, in_menu, message.flags.has_thread)
            if message
            else None
        )
        self.thinking = False
        """A command's notice is up, and holds no answer yet."""
        self._deferred = False
        """That notice is still Discord's own, which a follow-up would take over."""
        self._original_lock = asyncio.Lock()
        self._wait: WaitNotice | None = None
        self._may_open_modal = False
        self._shows_choice = in_menu and message is not None and message.flags.ephemeral
        """A private message's select still shows the choice, and won't send it again."""

    def hold_for_form(self) -> None:
        """Put off acknowledging, because a modal must be the first response."""
        self._may_open_modal = True

    async def _opened(self, form: Form | None) -> bool:
        """Open the form if one was held for, and say so. Otherwise acknowledge a held press."""
        is_held, self._may_open_modal = self._may_open_modal, False
        if is_held and form:
            with suppress(Undeliverable):
                await self._webhook.open_modal(modal_of(form))
                return True
        if is_held:
            await self.acknowledge()
        return False

    async def acknowledge(self) -> None:
        is_command = self.pressed is None
        try:
            await self._webhook.defer(thinking=is_command)
        except Undeliverable as failure:
            # The notice may be up even though Discord's answer was lost.
            self.thinking = is_command and failure.obstacle is Obstacle.BUSY
            raise
        self.thinking = self._deferred = is_command

    def show_wait(self) -> None:
        """Show a notice if a press is slow to answer. A command has its thinking notice."""
        self._wait = WaitNotice(self._webhook, self._working())

    async def finish(self) -> None:
        """Remove any notice that no answer has replaced, and reset a select that was refused."""
        with suppress(Undeliverable):
            await self._opened(None)
        if self._wait:
            await self._wait.remove()
        if self.thinking:
            with suppress(Undeliverable):
                await self.dismiss()
        if self._shows_choice:
            with suppress(Undeliverable):
                await self._webhook.reset_controls()

    async def tell(self, screen: Screen) -> None:
        if not await self._opened(screen.form):
            await self._deliver(screen, self._send_privately)

    async def replace(self, screen: Screen) -> None:
        message = self._interaction.message
        hides_embeds = message is not None and message.flags.suppress_embeds
        await self._deliver(screen, self._rewrite, hides_embeds=hides_embeds)

    async def confirm(self, screen: Screen) -> None:
        await self.tell(screen)

    async def send_file(self, text: Text, name: str, content: bytes) -> None:
        if not self._allowed().attach_files:
            raise Undeliverable(Obstacle.NO_PERMISSION)
        payload = await with_file(text, name, content, self._interaction.filesize_limit)
        await self._send_privately(payload)

    async def dismiss(self) -> None:
        if self._deferred and is_reply_only(self._interaction):
            await self._end_deferral()  # a board may yet have to be published
        async with self._original_lock:
            if self.thinking or (self.pressed and self.pressed.private):
                await self._webhook.delete()
                self.thinking = self._deferred = self._shows_choice = False

    async def publish(self, screen: Screen) -> Published:
        await self._end_deferral()
        send = partial(self._webhook.send_publicly, mentions=mentions_in(screen))
        message = await self._deliver(screen, send)
        if message.flags.ephemeral:
            # Without Use External Apps, Discord makes it private rather than refuse it.
            with suppress(Undeliverable):
                await self._webhook.delete(message.id)
            raise Undeliverable(Obstacle.NO_PERMISSION)
        edit = partial(self._webhook.edit, message=message.id)
        replace = partial(self._deliver, send=edit, hides_embeds=message.flags.suppress_embeds)
        delete = partial(self._webhook.delete, message.id)
        return Published(str(message.id), _PublishedReply(self, replace, delete))

    async def delete(self) -> None:
        await self._webhook.delete()

    async def _deliver(
        self, screen: Screen, send: Callable[[Payload], Awaitable[T]], *, hides_embeds: bool = False
    ) -> T:
        channel, allowed = self._interaction.channel_id or 0, self._allowed()
        may_embed = allowed.embed_links and not hides_embeds
        return await self._builder.deliver(screen, send, channel, allowed.attach_files, may_embed)

    def _allowed(self) -> discord.Permissions:
        if self._interaction.guild_id is None:
            return discord.Permissions(attach_files=True, embed_links=True)
        return self._interaction.app_permissions

    async def _send_privately(self, payload: Payload) -> None:
        if self.thinking:
            await self._rewrite(payload)
        elif not (self._wait and await self._wait.become(payload)):
            await self._webhook.send_privately(payload)

    async def _rewrite(self, payload: Payload) -> None:
        async with self._original_lock:
            await self._webhook.edit(payload)
            self.thinking = self._deferred = self._shows_choice = False

    async def _end_deferral(self) -> None:
        """End Discord's thinking notice, or the next follow-up would replace it, privately."""
        # Boards are published from another task, and this must not overwrite an answer.
        async with self._original_lock:
            if self._deferred:
                await self._webhook.edit(self._working())
                self._deferred = False

    def _working(self) -> Payload:
        with speaking(language_of(self._interaction.locale.value)):
            return plain(working_label())


class _PublishedReply:
    """Acts as if a public follow-up had been pressed."""

    def __init__(
        self,
        origin: DiscordReply,
        replace: Callable[[Screen], Awaitable[None]],
        delete: Callable[[], Awaitable[None]],
    ) -> None:
        self._origin = origin
        self._replace = replace
        self._delete = delete

    async def replace(self, screen: Screen) -> None:
        await self._replace(screen)

    async def delete(self) -> None:
        await self._delete()

    async def dismiss(self) -> None:
        """Do nothing, as a public message is never dismissed."""

    async def tell(self, screen: Screen) -> None:
        await self._origin.tell(screen)

    async def confirm(self, screen: Screen) -> None:
        await self._origin.confirm(screen)

    async def send_file(self, text: Text, name: str, content: bytes) -> None:
        await self._origin.send_file(text, name, content)

    async def publish(self, screen: Screen) -> Published:
        return await self._origin.publish(screen)
