"""Tells someone that the answer to their press is on its way."""

import asyncio
from contextlib import suppress

from adapters.discord.messages import Payload
from adapters.discord.webhook import InteractionWebhook
from bot.chat.platform import Undeliverable

DELAY = 0.5
"""Seconds without an answer before the notice appears, so that a quick one doesn't flicker."""


class WaitNotice:
    """A private follow-up, which the answer can take over.

    Discord's own thinking notice would cost the token its hold on the message that was pressed,
    and greying that message out would leave it dead after a crash.
    """

    def __init__(self, webhook: InteractionWebhook, payload: Payload) -> None:
        self._webhook = webhook
        self._answered = asyncio.Event()
        self._message: int | None = None
        self._showing = asyncio.create_task(self._show(payload))

    async def become(self, answer: Payload) -> bool:
        """Turn the notice into the answer. False if no notice is up."""
        await self._stop()
        if self._message is None:
            return False
        await self._webhook.edit(answer, self._message)
        self._message = None
        return True

    async def remove(self) -> None:
        await self._stop()
        if self._message is not None:
            with suppress(Undeliverable):
                await self._webhook.delete(self._message)
                self._message = None

    async def _stop(self) -> None:
        """Stop the notice from appearing. One being sent is waited for, to learn its id."""
        self._answered.set()
        await asyncio.shield(self._showing)

    async def _show(self, payload: Payload) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._answered.wait(), DELAY)
        if not self._answered.is_set():
            with suppress(Undeliverable):
                self._message = await self._webhook.send_privately(payload)
