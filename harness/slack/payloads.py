"""Commands and presses, as Slack sends them."""

import json
from dataclasses import dataclass
from urllib.parse import urlencode

from harness.slack.blocks import action_for
from harness.slack.workspace import Message


@dataclass
class Delivery:
    """One command or press, on its way to the bot or already there."""

    payload: dict
    user: str
    channel: str
    pressed: Message | None
    made_at: float
    uses: int = 0
    answer: object = None
    """What the acknowledgement carried, which Slack would show."""
    took: float | None = None
    """Seconds until the acknowledgement. Slack allows three."""

    @property
    def response_url(self):
        return self.payload["response_url"]


def form_of(delivery):
    payload = delivery.payload
    return urlencode({"payload": json.dumps(payload)} if delivery.pressed else payload).encode()


def command_payload(home, user, channel, text):
    return {
        "team_id": home.team,
        **({"enterprise_id": home.enterprise} if home.enterprise else {}),
        "channel_id": channel.id,
        "channel_name": channel.payload_name,
        "user_id": user.id,
        "user_name": user.handle,
        "command": "/mancala",
        "text": text,
        "is_enterprise_install": json.dumps(home.org_wide),
    }


def press_payload(home, user, message, action_id):
    channel = home.channels[message.channel]
    payload = {
        "type": "block_actions",
        "team": None if home.org_wide else {"id": home.team},
        "enterprise": home.enterprise and {"id": home.enterprise},
        "is_enterprise_install": home.org_wide,
        "user": {"id": user.id, "username": user.handle, "team_id": user.team},
        "channel": {"id": channel.id, "name": channel.payload_name},
        "container": {
            "type": "message",
            "message_ts": message.ts,
            "channel_id": channel.id,
            "is_ephemeral": message.private_to is not None,
            **({"thread_ts": message.thread} if message.thread else {}),
        },
        "actions": [{**action_for(message.blocks, action_id), "block_id": "made"}],
    }
    if message.private_to is None:
        payload["message"] = {"ts": message.ts, "text": message.text, "blocks": message.blocks}
    return payload
