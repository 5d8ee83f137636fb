"""Knows who is behind a user id, and which conversations are direct."""

import asyncio
import logging
from dataclasses import replace

from adapters.slack.failures import Failure, calling_slack
from adapters.slack.recent import Recent
from adapters.slack.workspaces import Workspace
from bot.chat.platform import Account, Kind

log = logging.getLogger(__name__)

MOST_REMEMBERED = 2000
REMEMBERED_FOR = 900.0
LONGEST_LOOK_UP = 2.0
"""A move should not wait long for a name."""

_SLACKBOT = "USLACKBOT"  # whose `is_bot` is false


class Directory:
    def __init__(self) -> None:
        self._accounts = Recent[Account](MOST_REMEMBERED, REMEMBERED_FOR)
        self._groups = Recent[bool](MOST_REMEMBERED, REMEMBERED_FOR)

    async def account(self, workspace: Workspace, named: Account) -> Account:
        """`named` is as a payload gave it, and stands if Slack won't say more."""
        if named.user == workspace.bot_user:
            return Account(named.user, named.name, Kind.THIS_BOT)
        if known := self._accounts.get((workspace.id, named.user)):
            return known
        try:
            account = await _look_up(workspace, named)
        except Failure as failure:
            log.warning("Could not look up a Slack user: %s", failure)
            return replace(named, name_is_a_guess=True)
        self._accounts.put((workspace.id, named.user), account)
        return account

    def note_channel(self, channel: str, name: str) -> None:
        """A group conversation has an id like a channel's. Only its name gives it away."""
        if name.startswith("mpdm-"):
            self._groups.put(channel, True)

    def is_direct(self, channel: str) -> bool:
        return channel.startswith("D") or bool(self._groups.get(channel))


async def _look_up(workspace: Workspace, named: Account) -> Account:
    with calling_slack():
        async with asyncio.timeout(LONGEST_LOOK_UP):
            user = (await workspace.client.users_info(user=named.user))["user"] or {}
    profile = user.get("profile") or {}
    name = profile.get("display_name") or profile.get("real_name") or user.get("name")
    is_bot = user.get("is_bot") or named.user == _SLACKBOT
    return Account(named.user, name or named.name, Kind.OTHER_BOT if is_bot else Kind.PERSON)
