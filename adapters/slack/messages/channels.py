"""Keeps direct and group conversations from being mentioned as if they were channels."""

import asyncio
from dataclasses import replace

from cachetools import TTLCache

from adapters.slack.directory import LONGEST_LOOK_UP, MOST_REMEMBERED
from adapters.slack.failures import Failure, calling_slack
from adapters.slack.workspaces import PLATFORM, Workspace
from bot.chat.screen import Screen
from bot.chat.text import ChannelLink, MessageLink, Span, Text
from bot.service.people import Venue

REMEMBERED_FOR = 24 * 3600.0


class Channels:
    def __init__(self) -> None:
        self._direct: TTLCache[tuple[str, str], bool] = TTLCache(MOST_REMEMBERED, REMEMBERED_FOR)

    async def named(self, screen: Screen, workspace: Workspace) -> Screen:
        """The screen with a labelled link in place of each mention of a direct conversation."""
        spans = screen.text.spans
        ids = list({s.channel for s in spans if isinstance(s, ChannelLink) and s.if_direct})
        if not ids:
            return screen
        found = await asyncio.gather(*(self._is_direct(workspace, each) for each in ids))
        direct = {each for each, is_direct in zip(ids, found, strict=True) if is_direct}

        def written(span: Span) -> Span:
            if isinstance(span, ChannelLink) and span.channel in direct:
                return MessageLink(span.if_direct, Venue(PLATFORM, workspace.id, span.channel), "")
            return span

        return replace(screen, text=Text(tuple(map(written, spans))))

    async def _is_direct(self, workspace: Workspace, channel: str) -> bool:
        """Whether this is a direct or group conversation. A group's id looks like a channel's."""
        if channel.startswith("D"):
            return True
        if (known := self._direct.get((workspace.id, channel))) is not None:
            return known
        try:
            with calling_slack():
                async with asyncio.timeout(LONGEST_LOOK_UP):
                    answer = await workspace.client.conversations_info(channel=channel)
                is_direct = bool(answer["channel"].get("is_mpim"))
        except Failure as failure:
            if failure.code != "missing_scope":
                # The bot is not in it, so it is private, and may be a group conversation.
                return failure.code == "channel_not_found"
            # The bot may read every kind of channel, but asks for no scope to read a group.
            is_direct = not (workspace.lacks("channels:read") or workspace.lacks("groups:read"))
        self._direct[workspace.id, channel] = is_direct
        return is_direct
