"""Knows who is behind a user id, and which conversations are direct."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any

from cachetools import TTLCache

from adapters.slack.failures import Failure, calling_slack
from adapters.slack.workspaces import Workspace
from bot.chat.platform import Account, Kind, Rank, RankUnknown

log = logging.getLogger(__name__)

MOST_REMEMBERED = 2000
REMEMBERED_FOR = 900.0
LONGEST_LOOK_UP = 2.0
"""A move should not wait long for a name."""
MEMBERS_A_PAGE = 1000
MOST_MEMBER_PAGES = 5

_SLACKBOT = "USLACKBOT"  # whose `is_bot` is false

Member = tuple[str, str]
"""A workspace and a user."""


@dataclass(frozen=True, slots=True)
class Profile:
    account: Account
    locale: str | None = None


class Directory:
    def __init__(self) -> None:
        self._profiles = TTLCache[Member, Profile](MOST_REMEMBERED, REMEMBERED_FOR, monotonic)
        self._own_channels = TTLCache[Member, str](MOST_REMEMBERED, REMEMBERED_FOR, monotonic)
        self._groups = TTLCache[str, bool](MOST_REMEMBERED, REMEMBERED_FOR, monotonic)

    async def profile(self, workspace: Workspace, named: Account) -> Profile:
        """The user's profile, cached. If the look-up fails, it is `named`, from the payload."""
        if named.user == workspace.bot_user:
            return Profile(Account(named.user, named.name, Kind.THIS_BOT))
        if known := self._profiles.get((workspace.id, named.user)):
            return known
        try:
            profile = await _look_up(workspace, named)
        except Failure as failure:
            log.warning("Could not look up a Slack user: %s", failure)
            return Profile(replace(named, name_is_a_guess=True))
        self._profiles[workspace.id, named.user] = profile
        return profile

    def known_locale(self, workspace: Workspace, user: str) -> str | None:
        """The user's locale if it is cached. It makes no call to Slack."""
        known = self._profiles.get((workspace.id, user))
        return known.locale if known else None

    def note_own_channel(self, workspace: Workspace, user: str, channel: str) -> None:
        self._own_channels[workspace.id, user] = channel

    async def own_channel(self, workspace: Workspace, user: str) -> str:
        """The bot's own conversation with that person. Raises `Failure`."""
        if known := self._own_channels.get((workspace.id, user)):
            return known
        channel = await direct_channel(workspace, user)
        self.note_own_channel(workspace, user, channel)
        return channel

    async def is_own_channel(self, workspace: Workspace, user: str, channel: str) -> bool | None:
        """Whether a one-to-one conversation is with the bot. None if it isn't one, or is unknown.

        Payloads describe that conversation just as they do one between two people.
        """
        if not channel.startswith("D"):
            return None
        try:
            with calling_slack():
                async with asyncio.timeout(LONGEST_LOOK_UP):
                    return channel == await self.own_channel(workspace, user)
        except Failure as failure:
            log.warning("Could not learn whose a Slack conversation is: %s", failure)
            return None

    def note_channel(self, channel: str, name: str) -> None:
        """Remember the channel as a group conversation if its name says so. Its id can't tell."""
        if name.startswith("mpdm-"):
            self.note_group(channel)

    def note_group(self, channel: str) -> None:
        self._groups[channel] = True

    def is_direct(self, channel: str) -> bool:
        """Whether this is a direct or known group conversation, with or without the bot."""
        return channel.startswith("D") or channel in self._groups


async def user_info(workspace: Workspace, user: str) -> dict[str, Any]:
    with calling_slack():
        return (await workspace.client.users_info(user=user, include_locale=True))["user"] or {}


async def direct_channel(workspace: Workspace, user: str) -> str:
    """The bot's own conversation with that person."""
    return await conversation_with(workspace, [user])


async def conversation_with(workspace: Workspace, users: Sequence[str]) -> str:
    """The id of the bot's conversation with these people, which Slack starts if need be."""
    scope = "mpim:write" if len(users) > 1 else "im:write"
    if workspace.lacks(scope):
        raise Failure("missing_scope", passing=False, detail=scope)
    with calling_slack():
        opened = await workspace.client.conversations_open(users=",".join(users))
        return str(opened["channel"].get("id"))


async def is_outside(workspace: Workspace, user: str, channel: str) -> bool:
    """Whether the user isn't in the channel. False if it is too large to tell. Raises `Failure`."""
    cursor = None
    with calling_slack():
        async with asyncio.timeout(LONGEST_LOOK_UP):
            for _ in range(MOST_MEMBER_PAGES):
                page = await workspace.client.conversations_members(
                    channel=channel, limit=MEMBERS_A_PAGE, cursor=cursor
                )
                members = page.get("members")
                if not isinstance(members, list) or user in members:
                    return False
                if not (cursor := (page.get("response_metadata") or {}).get("next_cursor")):
                    return True
    return False


async def _look_up(workspace: Workspace, named: Account) -> Profile:
    with calling_slack():
        async with asyncio.timeout(LONGEST_LOOK_UP):
            user = await user_info(workspace, named.user)
    profile = user.get("profile") or {}
    name = profile.get("display_name") or profile.get("real_name") or user.get("name")
    kind = Kind.OTHER_BOT if user.get("is_bot") or named.user == _SLACKBOT else Kind.PERSON
    return Profile(Account(named.user, name or named.name, kind), user.get("locale"))


async def rank_of(workspace: Workspace, user: str, channel: str, *, direct: bool) -> Rank:
    """The user's rank in a channel: its creator and the workspace's admins are managers."""
    try:
        if direct:
            # Here even an admin manages only their own conversation with the bot.
            is_theirs = channel.startswith("D") and channel == await direct_channel(workspace, user)
        elif _is_admin(workspace, await user_info(workspace, user)):
            return Rank.MANAGER
        else:
            is_theirs = user == await _creator(workspace, channel)
    except Failure as failure:
        log.warning("Could not learn who manages a Slack channel: %s", failure)
        if failure.passing:
            raise RankUnknown from None
        return Rank.MEMBER
    return Rank.MANAGER if is_theirs else Rank.MEMBER


async def is_server_manager(workspace: Workspace, user: str, *, between_people: bool) -> bool:
    """Whether the user is an admin of the installation. False in a conversation between people."""
    if between_people:
        return False
    try:
        facts = await user_info(workspace, user)
    except Failure as failure:
        log.warning("Could not learn who manages a Slack workspace: %s", failure)
        if failure.passing:
            raise RankUnknown from None
        return False
    # Installed for a whole organisation, the server is more than one workspace's admin manages.
    is_org_wide = workspace.id == workspace.enterprise
    if is_org_wide and not _has_admin_role(facts.get("enterprise_user") or {}):
        return False
    return _is_admin(workspace, facts)


def _is_admin(workspace: Workspace, facts: dict[str, Any]) -> bool:
    """Whether the user is an admin here, and not of another company that shares a channel."""
    enterprise = (facts.get("enterprise_user") or {}).get("enterprise_id")
    is_ours = facts.get("team_id") == workspace.id or (
        enterprise is not None and enterprise == workspace.enterprise
    )
    return is_ours and _has_admin_role(facts)


def _has_admin_role(facts: dict[str, Any]) -> bool:
    return bool(facts.get("is_admin") or facts.get("is_owner"))


async def _creator(workspace: Workspace, channel: str) -> object:
    with calling_slack():
        found = await workspace.client.conversations_info(channel=channel)
        return found["channel"].get("creator")
