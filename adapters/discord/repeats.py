"""Acknowledges a repeated press before discord.py reads it, which is most of what it would cost."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord

from adapters.discord.places import PLATFORM
from adapters.discord.webhook import defer_update
from bot.chat.chat import Chat
from bot.chat.platform import Undeliverable

_EVENT = "INTERACTION_CREATE"


class RepeatFilter:
    def __init__(self, client: discord.Client, chat: Chat, track: Callable[[], None]) -> None:
        """`track` is called in each task that this starts."""
        self._client, self._chat, self._track = client, chat, track
        parsers = client._connection.parsers
        self._parse, parsers[_EVENT] = parsers[_EVENT], self._receive

    def _receive(self, event: Any) -> None:  # noqa: ANN401
        control = event.get("data", {}).get("custom_id")
        if control and "message" in event:
            user = event.get("member", event)["user"]["id"]
            if self._chat.is_repeat(PLATFORM, user, event["message"]["id"], control):
                asyncio.create_task(self._acknowledge(event["id"], event["token"]))  # noqa: RUF006
                return
        self._parse(event)

    async def _acknowledge(self, interaction: int, token: str) -> None:
        self._track()
        with suppress(Undeliverable):
            await defer_update(self._client, interaction, token)
