"""Commands and presses, as Slack sends them."""

import json
from dataclasses import dataclass
from urllib.parse import urlencode

from harness.slack.blocks import action_for
from harness.slack.workspace import Message, View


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
    view: View | None = None
    """The modal or Home tab that was pressed or submitted."""
    is_exchanged: bool = False
    """Its trigger has opened a view."""

    @property
    def trigger(self):
        return self.payload["trigger_id"]

    @property
    def is_command(self):
        return "command" in self.payload

    @property
    def response_url(self):
        return self.payload["response_url"]


def form_of(delivery):
    payload = delivery.payload
    return urlencode(payload if delivery.is_command else {"payload": json.dumps(payload)}).encode()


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


def _interaction(kind, home, user):
    return {
        "type": kind,
        "team": None if home.org_wide else {"id": home.team},
        "enterprise": home.enterprise and {"id": home.enterprise},
        "is_enterprise_install": home.org_wide,
        "user": {"id": user.id, "username": user.handle, "team_id": user.team},
    }


def submission_payload(home, user, view, text=""):
    """`text` fills the view's inputs in turn."""
    values = {}
    for block in (each for each in view.blocks if each["type"] == "input"):
        box = block["element"]
        value, text = text[: box["max_length"]], text[box["max_length"] :]
        values[block["block_id"]] = {
            box["action_id"]: {"type": box["type"], "value": value or None}
        }
    assert not text, "it doesn't fit"
    filled = view.payload | {"state": {"values": values}}
    return {**_interaction("view_submission", home, user), "view": filled}


def view_press_payload(home, user, view, action_id, picked=None):
    return {
        **_interaction("block_actions", home, user),
        "container": {"type": "view", "view_id": view.id},
        "view": view.payload,
        "actions": [{**action_for(view.blocks, action_id, picked), "block_id": "made"}],
    }


def press_payload(home, user, message, action_id, picked=None):
    channel = home.channels[message.channel]
    payload = {
        **_interaction("block_actions", home, user),
        "channel": {"id": channel.id, "name": channel.payload_name},
        "container": {
            "type": "message",
            "message_ts": message.ts,
            "channel_id": channel.id,
            "is_ephemeral": message.private_to is not None,
            **({"thread_ts": message.thread} if message.thread else {}),
        },
        "actions": [{**action_for(message.blocks, action_id, picked), "block_id": "made"}],
    }
    if message.private_to is None:
        payload["message"] = home.wire(message)
    return payload
