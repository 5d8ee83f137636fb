"""What tournaments' buttons do. Other features may import this, for a link."""

from bot.chat.actions import GAME_ID, INDEX, NUMBER, PAGE, PLAYER_ID, action
from bot.chat.screen import Button
from bot.features.tournaments.pairing.event import Verdict
from bot.features.tournaments.service.plans import Plan
from bot.language import _


def _time(text: str) -> int:
    """Seconds since the Unix epoch, or 0 for no time."""
    if (seconds := NUMBER(text)) >= 10**10:
        raise ValueError(text)
    return seconds


_EVENT = NUMBER

TOURNAMENTS = action("tournaments", opens=True) / PAGE
PLAN = action("plan", opens=True) / str / Plan.read
"""As in `SET_UP`, the first field keeps each id on the screen unique."""
PLAN_START = action("plan-start", opens=True) / str / Plan.read
CREATE = action("create", once=True, closes=True) / Plan.read
ENTER = action("enter", opens=True) / _EVENT
ASK_LEAVE = action("ask-leave", opens=True) / _EVENT
LEAVE = action("leave", closes=True) / _EVENT
BEGIN = action("begin", closes=True) / _EVENT
ASK_CALL_OFF_EVENT = action("ask-end-event", opens=True) / _EVENT
CALL_OFF_EVENT = action("end-event", closes=True) / _EVENT
MY_GAME = action("my-game", opens=True) / _EVENT
STANDINGS = action("standings", opens=True) / _EVENT / PAGE
CROSSTABLE = action("crosstable", opens=True) / _EVENT / PAGE
BRACKET = action("bracket", opens=True) / _EVENT / PAGE
ASK_ZONE = action("ask-zone", opens=True, has_form=True) / _EVENT
TYPE_ZONE = action("type-zone", opens=True) / _EVENT
ROUND = action("round", opens=True) / _EVENT / INDEX / PAGE
ENTRANT = action("entrant", opens=True) / _EVENT / INDEX
EVENT_RULES = action("event-rules", opens=True) / _EVENT
EXPORT_EVENT = action("export-event", slow=True) / _EVENT / {"csv": "csv", "trf": "trf"}.__getitem__
MANAGE = action("manage", opens=True) / _EVENT
PICK_START = action("pick-start", opens=True) / _EVENT / str / _time
"""As in `SET_UP`, the second field keeps each id on the screen unique."""
RESCHEDULE = action("reschedule", opens=True) / _EVENT / _time
ASK_START = action("ask-start", opens=True, has_form=True) / _EVENT
TYPE_START = action("type-start", opens=True) / _EVENT
ASK_RENAME = action("ask-rename", opens=True, has_form=True) / _EVENT
RENAME = action("rename", opens=True) / _EVENT
HERE = action("here") / GAME_ID
ASK_REMOVE = action("ask-remove", opens=True) / _EVENT
REMOVE = action("remove", closes=True) / _EVENT / PLAYER_ID
ASK_CORRECT = action("ask-correct", opens=True) / _EVENT / INDEX
CORRECT = action("correct", opens=True) / _EVENT / INDEX / Verdict


def to_tournaments(label: str = "") -> Button:
    return TOURNAMENTS.button(label or _("Tournaments"), 1)
