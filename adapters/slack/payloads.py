"""Reads the little that the bot needs from Slack's commands, presses and events."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self
from xml.sax.saxutils import unescape

from adapters.slack.view_state import ViewState
from bot.chat.platform import Account, Pressed, Word
from bot.chat.screen import run_together

Payload = Mapping[str, Any]

UNINSTALLED = "app_uninstalled"
REMOVAL_EVENTS = (UNINSTALLED, "tokens_revoked")
HOME_OPENED = "app_home_opened"
JOINED = "member_joined_channel"
MENTIONED, WRITTEN_TO = "app_mention", "message.im"
LONGEST_INPUT = 3000
USER_ID = re.compile("[UW][A-Z0-9]+")

_PART = re.compile(r"<(?P<target>[^<>|]+)(?:\|(?P<label>[^<>]*))?>|(?P<word>[^\s<]+)")


@dataclass(frozen=True, slots=True)
class Origin:
    team: str | None
    enterprise: str | None
    org_wide: bool
    """It is meant for an installation that covers a whole Enterprise Grid organisation."""

    @property
    def installation(self) -> str:
        return (self.enterprise if self.org_wide else self.team) or self.enterprise or ""


def _is_org_wide(fields: Payload) -> bool:
    # A command over HTTP is a form, in which everything is a string.
    return fields.get("is_enterprise_install") in {True, "true"}


def _origin_of_event(body: Payload) -> Origin:
    grant = (body.get("authorizations") or [{}])[0]
    enterprise = body.get("enterprise_id") or grant.get("enterprise_id")
    return Origin(body.get("team_id"), enterprise, _is_org_wide(grant))


@dataclass(frozen=True, slots=True, repr=False)
class PressedView:
    state: ViewState
    modal: Payload | None
    """As Slack showed it, or None if the view is the Home tab."""
    open_id: str | None
    """The modal's id, unless the press has closed it."""


@dataclass(frozen=True, slots=True, repr=False)
class Interaction:
    origin: Origin
    trigger: str
    """Unique to the command or press, however often it is delivered."""
    channel: str
    channel_name: str
    sender: Account
    response_url: str
    text: str
    """A command's text, or the id of the control that was pressed."""
    pressed: Pressed | None = None
    thread: str = ""
    picked: str | None = None
    """The user chosen in a person picker."""
    view: PressedView | None = None
    entered: str | None = None
    """The text of a form that was submitted."""
    files: frozenset[str] = frozenset()
    """Those on the message that was pressed."""
    is_message: bool = False
    """It mentions the bot or is written to it, so it has no response URL."""

    def command_for(self, bot_user: str) -> str:
        """The text, without the mention by which a channel's message calls the bot."""
        is_calling = self.is_message and (not self.channel.startswith("D") or self.text[:1] == "<")
        call = rf"<@{re.escape(bot_user)}(\|[^<>]*)?>[:,]?"
        return re.sub(call, "", self.text, count=1) if is_calling else self.text

    @classmethod
    def of_message(cls, body: Payload) -> Self | None:
        """None for what a bot wrote, and for an edit, which would make its move again."""
        event = body["event"]
        is_to_the_bot = event["type"] == MENTIONED or event.get("channel_type") == "im"
        is_plain = event.get("subtype") in {None, "thread_broadcast", "file_share"}
        if not (is_to_the_bot and is_plain) or event.keys() & {"bot_id", "edited"}:
            return None
        return cls(
            origin=_origin_of_event(body),
            # The same message may come as both kinds of event.
            trigger=f"{event['channel']}/{event['ts']}",
            channel=event["channel"],
            channel_name="",
            sender=Account(event["user"], event["user"]),
            response_url="",
            text=event.get("text", ""),
            thread=event.get("thread_ts", ""),
            is_message=True,
        )

    @classmethod
    def of_command(cls, body: Payload) -> Self:
        return cls(
            origin=Origin(body.get("team_id"), body.get("enterprise_id"), _is_org_wide(body)),
            trigger=body.get("trigger_id", ""),
            channel=body["channel_id"],
            channel_name=body.get("channel_name", ""),
            sender=Account(body["user_id"], body.get("user_name", "")),
            response_url=body.get("response_url", ""),
            text=body.get("text", ""),
        )

    @classmethod
    def of_press(cls, body: Payload) -> Self:
        if "view" in body:
            return cls._of_view(body)
        container, action = body["container"], body["actions"][0]
        message, thread = container["message_ts"], container.get("thread_ts", "")
        team, enterprise = body.get("team") or {}, body.get("enterprise") or {}
        return cls(
            origin=Origin(team.get("id"), enterprise.get("id"), _is_org_wide(body)),
            trigger=body.get("trigger_id", ""),
            channel=container["channel_id"],
            channel_name=(body.get("channel") or {}).get("name", ""),
            sender=_presser(body),
            response_url=body.get("response_url", ""),
            text=_control(action),
            pressed=Pressed(
                message,
                private=bool(container.get("is_ephemeral")),
                in_menu=_is_in_menu(action),
                has_replies=has_replies(body.get("message") or {}),
            ),
            # A message that has replies names itself as its thread.
            thread="" if thread == message else thread,
            picked=action.get("selected_user"),
            files=frozenset(files_in(body.get("message") or {})),
        )

    @classmethod
    def _of_view(cls, body: Payload) -> Self:
        """Read a press in a modal or on the Home tab, or a modal's submission."""
        view = body["view"]
        state = ViewState.read(view["private_metadata"])
        is_submitted = body["type"] == "view_submission"
        action = {"action_id": state.submit} if is_submitted else body["actions"][0]
        modal = view if view["type"] == "modal" else None
        return cls(
            # In a channel shared with another company, the payload's team may be theirs.
            origin=Origin(state.server, None, org_wide=False),
            trigger=body.get("trigger_id", ""),
            channel=state.channel,
            channel_name=state.channel_name,
            sender=_presser(body),
            response_url=state.response_url,
            text=_control(action),
            pressed=Pressed(state.screen, private=True, in_menu=_is_in_menu(action)),
            thread=state.thread,
            picked=action.get("selected_user"),
            view=PressedView(state, modal, view["id"] if modal and not is_submitted else None),
            entered=_entered(view) if is_submitted else None,
        )


def pressed_button(body: Payload) -> tuple[str, str, str] | None:
    """The user, message and control, if this is the press of a button on a message."""
    match body:
        case {
            "type": "block_actions",
            "user": {"id": str(user)},
            "container": {"message_ts": str(message)},
            "actions": [{"type": "button", "action_id": str(control)}],
        }:
            return user, message, control
    return None


def has_replies(message: Payload) -> bool:
    """Whether the message has replies: by its count, or else by naming itself as its thread."""
    heads_thread = "ts" in message and message.get("thread_ts") == message["ts"]
    return bool(message.get("reply_count", heads_thread))


def files_in(message: Payload) -> set[str]:
    """The files that a message shows. A deleted one stays in its list, as a tombstone."""
    return {each["id"] for each in message.get("files") or () if each.get("mode") != "tombstone"}


def _entered(view: Payload) -> str | None:
    values = view.get("state", {}).get("values", {})
    boxes = [
        values[block]["text"].get("value") or ""
        for block in sorted(values)
        if "text" in values[block]
    ]
    return run_together(boxes, LONGEST_INPUT) if boxes else None


def _presser(body: Payload) -> Account:
    user = body["user"]
    return Account(user["id"], user.get("username") or user.get("name", ""))


def _control(action: Payload) -> str:
    return str((action.get("selected_option") or {}).get("value", action["action_id"]))


def _is_in_menu(action: Payload) -> bool:
    return "selected_option" in action or "selected_user" in action


@dataclass(frozen=True, slots=True)
class HomeOpened:
    origin: Origin
    trigger: str
    """Unique to the event, however often it is delivered."""
    user: str
    channel: str
    """Their own conversation with the bot."""
    on_home: bool
    """Otherwise they opened the Messages tab."""

    @classmethod
    def of_event(cls, body: Payload) -> Self:
        event, trigger = body["event"], body.get("event_id", "")
        on_home = event.get("tab") == "home"
        return cls(_origin_of_event(body), trigger, event["user"], event["channel"], on_home)


@dataclass(frozen=True, slots=True)
class Joined:
    """Someone, who may be the bot, has joined a channel that the bot is in."""

    origin: Origin
    trigger: str
    user: str
    channel: str
    is_invited: bool

    @classmethod
    def of_event(cls, body: Payload) -> Self:
        event, trigger = body["event"], body.get("event_id", "")
        is_invited = bool(event.get("inviter"))
        return cls(_origin_of_event(body), trigger, event["user"], event["channel"], is_invited)


@dataclass(frozen=True, slots=True)
class Removal:
    origin: Origin
    at: int | None
    """When it happened, in whole seconds. Slack may deliver an event minutes later."""
    revoked_bots: tuple[str, ...] | None
    """The bot users whose tokens were revoked, or None if the whole app was uninstalled."""

    @classmethod
    def of_event(cls, body: Payload) -> Self:
        event = body["event"]
        bots = None if event["type"] == UNINSTALLED else tuple(event["tokens"].get("bot") or ())
        return cls(_origin_of_event(body), body.get("event_time"), bots)

    def removes(self, bot_user: str) -> bool:
        return self.revoked_bots is None or bot_user in self.revoked_bots


Incoming = Interaction | HomeOpened | Joined | Removal


def split(text: str) -> list[Word]:
    """Split a command's text into words. A mention becomes a person's account, with no look-up."""
    return [
        unescape(part["word"]) if part["word"] else _bracketed(part["target"], part["label"] or "")
        for part in _PART.finditer(text)
    ]


def _bracketed(target: str, label: str) -> Word:
    """Read `<target|label>` as an account, or else as what was typed, for a refusal to quote."""
    sigil, name, label = target[0], unescape(target[1:]), unescape(label)
    if sigil == "@" and USER_ID.fullmatch(name):
        return Account(name, label or name)
    if sigil in "@!":
        return "@" + (label or name).removeprefix("@")
    if sigil == "#":
        return "#" + (label or name)
    return label or unescape(target)
