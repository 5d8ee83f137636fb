"""Asks Slack who manages a channel, afresh each time, so that a demotion counts at once."""

import logging

from adapters.slack.directory import direct_channel, user_info
from adapters.slack.failures import Failure, calling_slack
from adapters.slack.workspaces import Workspace
from bot.chat.platform import Rank

log = logging.getLogger(__name__)


async def rank_of(workspace: Workspace, user: str, channel: str, *, direct: bool) -> Rank:
    try:
        if await _is_admin(workspace, user):
            return Rank.MANAGER
        if direct:
            is_theirs = channel == await direct_channel(workspace, user)
        else:
            is_theirs = user == await _creator(workspace, channel)
    except Failure as failure:
        log.warning("Could not learn who manages a Slack channel: %s", failure)
        return Rank.MEMBER
    return Rank.MANAGER if is_theirs else Rank.MEMBER


async def _is_admin(workspace: Workspace, user: str) -> bool:
    """Someone in a channel that is shared with another company may be an admin over there."""
    facts = await user_info(workspace, user)
    enterprise = (facts.get("enterprise_user") or {}).get("enterprise_id")
    is_ours = facts.get("team_id") == workspace.id or (
        enterprise is not None and enterprise == workspace.enterprise
    )
    return is_ours and bool(facts.get("is_admin") or facts.get("is_owner"))


async def _creator(workspace: Workspace, channel: str) -> object:
    with calling_slack():
        found = await workspace.client.conversations_info(channel=channel)
        return found["channel"].get("creator")
