"""Turns any error in a call to Slack into a `Failure`, and that into an `Undeliverable`."""

import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from typing import Self

import aiohttp
from slack_sdk.errors import SlackApiError, SlackClientError
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from adapters.certificates import CURE, distrust
from bot.chat.platform import Undeliverable
from bot.service.delivery.boards import Obstacle

log = logging.getLogger(__name__)

USUAL_COOLDOWN = 60.0
UNTRUSTED = "untrusted:"

_TEMPORARY = frozenset(
    {
        "external_channel_migrating",
        "fatal_error",
        "internal_error",
        "message_limit_exceeded",
        "migration_in_progress",
        "org_login_required",
        "rate_limited",
        "ratelimited",
        "request_timeout",
        "service_unavailable",
        "streaming_state_conflict",
        "team_added_to_org",
        "update_failed",
    }
)

# Not `invalid_auth`, which Slack also gives for a good token sent from a disallowed address.
_REVOCATIONS = frozenset({"account_inactive", "token_revoked"})

# The bot keeps a response URL until Slack refuses it, so these are routine.
_SPENT_URL = frozenset({"expired_url", "used_url"})

_OBSTACLES = {
    **dict.fromkeys(_REVOCATIONS, Obstacle.NO_PERMISSION),
    "cant_update_message": Obstacle.MESSAGE_GONE,
    "edit_window_closed": Obstacle.MESSAGE_GONE,
    "message_not_found": Obstacle.MESSAGE_GONE,
    "channel_is_archived": Obstacle.CHANNEL_GONE,
    "is_archived": Obstacle.CHANNEL_GONE,
    "is_inactive": Obstacle.CHANNEL_GONE,
    # A private channel does not exist for a bot that is not in it.
    "channel_not_found": Obstacle.NOT_INVITED,
    "not_in_channel": Obstacle.NOT_INVITED,
    "access_denied": Obstacle.NO_PERMISSION,
    "cannot_dm_bot": Obstacle.NO_PERMISSION,
    "cant_delete_message": Obstacle.NO_PERMISSION,
    "compliance_exports_prevent_deletion": Obstacle.NO_PERMISSION,
    "ekm_access_denied": Obstacle.NO_PERMISSION,
    "invalid_user_combination": Obstacle.NO_PERMISSION,
    "messages_tab_disabled": Obstacle.NO_PERMISSION,
    "missing_scope": Obstacle.NO_PERMISSION,
    "no_permission": Obstacle.NO_PERMISSION,
    "posting_to_channel_denied": Obstacle.NO_PERMISSION,
    "posting_to_general_channel_denied": Obstacle.NO_PERMISSION,
    "restricted_action": Obstacle.NO_PERMISSION,
    "team_access_not_granted": Obstacle.NO_PERMISSION,
    "user_disabled": Obstacle.NO_PERMISSION,
    "user_not_found": Obstacle.NO_PERMISSION,
    "user_not_visible": Obstacle.NO_PERMISSION,
}


@dataclass
class Failure(Exception):
    """A failed call to Slack. It holds no token and no response URL, so it is safe to log."""

    code: str
    passing: bool
    """It is temporary: Slack was busy or unreachable, and did not refuse the request itself."""
    status: int | None = None
    retry_after: float = 0.0
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.code} {self.detail}".strip()

    @property
    def is_revocation(self) -> bool:
        return self.code in _REVOCATIONS

    @property
    def cooldown(self) -> float:
        """Seconds for which to make no such call again."""
        return self.retry_after or USUAL_COOLDOWN

    @classmethod
    def of_response(cls, status: int, headers: Mapping[str, str], body: object) -> Self:
        fields = body if isinstance(body, dict) else {}
        code = str(fields.get("error") or "")
        # An answer without one of Slack's codes comes from a proxy or a gateway.
        passing = (
            not code
            or code in _TEMPORARY
            or status == HTTPStatus.TOO_MANY_REQUESTS
            or status >= HTTPStatus.INTERNAL_SERVER_ERROR
        )
        wait = next((v for k, v in headers.items() if k.lower() == "retry-after"), "")
        detail = fields.get("errors") or fields.get("response_metadata") or fields.get("needed")
        seconds = float(wait) if wait.isdecimal() else 0.0
        return cls(code or f"HTTP {status}", passing, status, seconds, str(detail or ""))


@contextmanager
def calling_slack() -> Iterator[None]:
    """Turn every error of the SDK or the network inside the block into a `Failure`."""
    try:
        yield
    except SlackApiError as error:
        response = error.response
        if isinstance(response, AsyncSlackResponse):
            failure = Failure.of_response(response.status_code, response.headers, response.data)
            raise failure from None
        raise Failure("unreadable answer", passing=True) from None
    except (SlackClientError, aiohttp.ClientError, OSError, ValueError, AttributeError) as error:
        if why := distrust(error):
            raise Failure(UNTRUSTED, passing=True, detail=f"{why}; {CURE}") from None
        # The last two are how the SDK meets a body that is not a JSON object. Only the type is
        # kept, because an error's text may quote a secret URL.
        raise Failure(type(error).__name__, passing=True) from None


def undeliverable(failure: Failure, *, direct: bool) -> Undeliverable:
    """The failure as an `Undeliverable`. `direct`: the message was for a direct conversation."""
    if failure.passing:
        return Undeliverable(Obstacle.BUSY, failure.retry_after)
    code = re.sub("(?<=^restricted_action)_.*", "", failure.code)  # the rest says which restriction
    obstacle = _OBSTACLES.get(code, Obstacle.REJECTED)
    if code == "missing_scope" or (obstacle is Obstacle.REJECTED and code not in _SPENT_URL):
        log.warning("Slack rejected a message: %s", failure)
    if obstacle is Obstacle.NOT_INVITED and direct:
        return Undeliverable(Obstacle.OTHERS_DM)
    return Undeliverable(obstacle)
