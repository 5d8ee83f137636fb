"""What controls can do, and their ids.

An id is `mancala/ACTION/FIELD/…`, and says all that is needed to act on it, so it works after a
restart. Ids stay in channels for ever: an action may be added, but never changed or removed.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar, TypeVarTuple, cast

from bot.ai.levels import Level
from bot.chat.screen import Button, Tone
from bot.games.catalogue import VARIANTS, current
from bot.games.position import Variant
from bot.games.sides import Side
from bot.pairing.event import Verdict
from bot.service.calendar import Period
from bot.service.game import Proposal
from bot.service.moderation.orders import Order
from bot.service.play.choices import Choices
from bot.service.refusals import MY_GAMES, Refusal
from bot.service.study.saved_lines import Bookmark
from bot.service.tournaments.plans import Plan

PREFIX = "mancala/"
PLACEHOLDER = f"{PREFIX}#"
LONGEST_ID = 100

Field = Callable[[str], object]
T = TypeVar("T")
Ts = TypeVarTuple("Ts")


@dataclass(frozen=True, slots=True)
class Action(Generic[*Ts]):
    """Declared as its id reads, `_action("move") / _game / …`, so mypy knows its fields' types."""

    name: str
    fields: tuple[Field, ...] = ()
    once: bool = False
    """Nothing in the database would stop a doubled press from acting twice."""
    opens: bool = False
    """It is answered with a private screen, which a platform may show as a dialog."""
    closes: bool = False
    """On a private screen, it does the deed, and leaves at most a receipt."""
    slow: bool = False
    """The answer may take seconds, so a platform should show that it is on its way."""
    has_form: bool = False
    """It may be answered with a form, which a platform can open only at once."""

    def __truediv__(self, field: Callable[[str], T]) -> "Action[*Ts, T]":
        return cast("Action[*Ts, T]", replace(self, fields=(*self.fields, field)))

    def button(self, label: str, *values: str | int, tone: Tone = Tone.PLAIN) -> Button:
        control = "/".join((PREFIX + self.name, *map(str, values)))
        assert len(values) == len(self.fields)
        assert len(control) <= LONGEST_ID
        return Button(control, label, tone)


AnyAction = Action[*tuple[Any, ...]]


def _action(name: str, **traits: bool) -> Action[()]:
    return Action(name, (), **traits)


def yes_no(value: bool) -> str:
    return "yes" if value else "no"


def placeholder(label: str, key: str = "") -> Button:
    """A button that does nothing just now. `key` tells apart two with the same label."""
    return Button(f"{PLACEHOLDER}{key or label}", label, enabled=False)


@dataclass(frozen=True, slots=True)
class Press:
    action: AnyAction
    values: tuple[object, ...]

    @classmethod
    def read(cls, control: str, known: Iterable[AnyAction]) -> "Press":
        """Ids are user input, like everything else."""
        if control.startswith(PLACEHOLDER):
            raise Refusal("That button does nothing just now.")
        name, *texts = control.split("/")[1:] or [""]
        action = next((each for each in known if each.name == name), None)
        if action is None or not control.startswith(PREFIX) or len(control) > LONGEST_ID:
            raise unknown_control()
        try:
            return cls(action, tuple(f(text) for f, text in zip(action.fields, texts, strict=True)))
        except (ValueError, KeyError):
            raise unknown_control() from None

    @property
    def game_id(self) -> int | None:
        first = self.values[0] if self.action.fields[:1] == (_game,) else None
        return first if isinstance(first, int) else None


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,15}", text):
        raise ValueError(text)
    return int(text)


def _game(text: str) -> int:
    return _number(text)


def _time(text: str) -> int:
    """Seconds since the Unix epoch, or 0 for no time."""
    if (seconds := _number(text)) >= 10**10:
        raise ValueError(text)
    return seconds


def _variant(text: str) -> Variant:
    return current(VARIANTS[text])


def _moves(text: str) -> tuple[str, ...]:
    return tuple(filter(None, text.split(".")))


_REVISION = _PAGE = _PLAYER = _INDEX = _DAY = _EVENT = _PUZZLE = _number
_ENTRY = str
"""A move or the start of one, as `Entry` sends it."""
LADDER_VIEWS = {
    "channel": (False, False),
    "server": (True, False),
    "channel-all": (False, True),
    "server-all": (True, True),
}
"""Whether it is server-wide, and whether idle players are shown."""
_view = LADDER_VIEWS.__getitem__
_yes = {"yes": True, "no": False}.__getitem__

ACCEPT = _action("accept") / _game
DECLINE = _action("decline") / _game
CANCEL = _action("cancel") / _game
MOVE = _action("move") / _game / _REVISION / str
DRAFT = _action("draft", opens=True) / _game / _REVISION / str
CONFIRM = _action("confirm", closes=True) / _game / _REVISION / str
ASK_RESIGN = _action("ask-resign", opens=True) / _game
RESIGN = _action("resign", closes=True) / _game / _REVISION
REMATCH = _action("rematch") / _game
BOARD = _action("board", once=True, closes=True) / _game
GAMES = _action("games", opens=True) / _PAGE
LADDER = _action("ladder", opens=True) / _variant / _view / _PAGE
SHARE_LADDER = _action("share-ladder", once=True, closes=True) / _variant / _view / _PAGE
JOIN = _action("join", closes=True) / _game
SEAT_COMPUTER = _action("seat-computer") / _game
MORE = _action("more", opens=True) / _game
PROPOSE = _action("propose", closes=True) / _game / _REVISION / Proposal
AGREE = _action("agree") / _game / _REVISION
DISAGREE = _action("disagree") / _game / _REVISION
ASK_ABORT = _action("ask-abort", opens=True) / _game
ABORT = _action("abort", closes=True) / _game
CHART = _action("chart", opens=True) / _PLAYER / _variant
HISTORY = _action("history", opens=True) / _PLAYER / _PAGE
"""With 0 for the player, it is the whole channel's."""
PAST_GAME = _action("past-game", opens=True) / _game / _PLAYER / _PAGE / _PAGE
SETTING = _action("setting", opens=True) / str
SET = _action("set", opens=True) / str / str
FORGET = _action("forget", closes=True) / _PLAYER
HINT = _action("hint", opens=True, slow=True) / _game / _REVISION
REVIEW = _action("review", opens=True, slow=True) / _game
REVIEW_MOVE = _action("slip", opens=True, slow=True) / _game / _INDEX
STEP = _action("step", opens=True) / _game / _INDEX
GIF = _action("gif", slow=True) / _game
SOLVE = _action("solve", opens=True) / _DAY / _variant / str
RULES = _action("rules", opens=True) / _variant / _PAGE
MENU = _action("menu", opens=True) / _variant
RUN = _action("run", once=True, closes=True) / str
GO = _action("go", opens=True) / str
"""Unlike `RUN`, it only opens a page, so it can be pressed again and again."""
PUZZLE = _action("puzzle", opens=True, slow=True) / _variant
HELP = _action("help", opens=True) / str
STATS = _action("stats", opens=True) / _PLAYER
CAREER = _action("career", opens=True) / _PLAYER / _variant
NEW_GAME = _action("new-game", opens=True)
SET_UP = _action("set-up", opens=True) / str / Choices.read
"""The first field names the choice that was made, which keeps each id on the screen unique."""
START = _action("start", once=True, closes=True) / Choices.read
CHALLENGE_HOST = _action("challenge-host", once=True, closes=True) / _game
ANSWER = _action("answer", closes=True) / _game / _yes
TABLES = _action("tables", opens=True)
BLOCKED = _action("blocked", opens=True)
BLOCK = _action("block", opens=True) / _PLAYER
"""Its field is 0 on a person picker."""
UNBLOCK = _action("unblock", opens=True) / _PLAYER
MY_DATA = _action("my-data", opens=True)
CALL_OFF = _action("call-off", closes=True) / _game
SEASON = _action("season", opens=True) / _variant / Period / _yes / _PAGE
"""Its third field says whether it is server-wide."""
SHARE_SEASON = _action("share-season", once=True, closes=True) / _variant / Period / _yes / _PAGE
CHAMPIONS = _action("champions", opens=True) / _variant / Period
CHANNEL_GAMES = _action("channel-games", opens=True) / _PAGE
MODERATE = _action("moderate", opens=True) / _PLAYER / _yes
"""A person's page, or with 0 on a person picker, that of whoever is picked."""
MODERATE_GAMES = _action("moderate-games", opens=True) / _PAGE
MODERATE_LADDERS = _action("moderate-ladders", opens=True) / _yes
MODERATION_LOG = _action("moderation-log", opens=True) / _PAGE
ASK_ORDER = _action("ask-order", opens=True) / Order.read
ORDER = _action("order", opens=True, slow=True) / Order.read
TOURNAMENTS = _action("tournaments", opens=True) / _PAGE
PLAN = _action("plan", opens=True) / str / Plan.read
"""As in `SET_UP`, the first field keeps each id on the screen unique."""
PLAN_START = _action("plan-start", opens=True) / str / Plan.read
CREATE = _action("create", once=True, closes=True) / Plan.read
ENTER = _action("enter", opens=True) / _EVENT
ASK_LEAVE = _action("ask-leave", opens=True) / _EVENT
LEAVE = _action("leave", closes=True) / _EVENT
BEGIN = _action("begin", closes=True) / _EVENT
ASK_CALL_OFF_EVENT = _action("ask-end-event", opens=True) / _EVENT
CALL_OFF_EVENT = _action("end-event", closes=True) / _EVENT
MY_GAME = _action("my-game", opens=True) / _EVENT
STANDINGS = _action("standings", opens=True) / _EVENT / _PAGE
CROSSTABLE = _action("crosstable", opens=True) / _EVENT / _PAGE
ROUND = _action("round", opens=True) / _EVENT / _INDEX / _PAGE
ENTRANT = _action("entrant", opens=True) / _EVENT / _INDEX
EVENT_RULES = _action("event-rules", opens=True) / _EVENT
EXPORT_EVENT = (
    _action("export-event", slow=True) / _EVENT / {"csv": "csv", "trf": "trf"}.__getitem__
)
MANAGE = _action("manage", opens=True) / _EVENT
PICK_START = _action("pick-start", opens=True) / _EVENT / str / _time
"""As in `SET_UP`, the second field keeps each id on the screen unique."""
RESCHEDULE = _action("reschedule", opens=True) / _EVENT / _time
ASK_RENAME = _action("ask-rename", opens=True, has_form=True) / _EVENT
RENAME = _action("rename", opens=True) / _EVENT
HERE = _action("here") / _game
ASK_REMOVE = _action("ask-remove", opens=True) / _EVENT
REMOVE = _action("remove", closes=True) / _EVENT / _PLAYER
ASK_CORRECT = _action("ask-correct", opens=True) / _EVENT / _INDEX
CORRECT = _action("correct", opens=True) / _EVENT / _INDEX / Verdict
LESSONS = _action("lessons", opens=True) / _variant
LESSON = _action("lesson", opens=True) / _variant / str / _moves / _ENTRY
NEXT_LESSON = _action("next-lesson", opens=True) / _variant
LESSON_ANSWER = _action("lesson-answer", opens=True) / _variant / str
PRACTISE = _action("practise", once=True, closes=True) / _variant
LINE = _action("line", opens=True) / Bookmark.read
ANALYSE = _action("analyse", opens=True, slow=True) / _variant
EXPLORE = _action("explore", opens=True, slow=True) / Bookmark.read / _ENTRY
TRY_GAME = _action("try", opens=True, slow=True) / _game / _INDEX
PASTE = _action("paste", opens=True, has_form=True) / _variant
READ_RECORD = _action("read", opens=True, slow=True) / _variant
PLAY_ON = _action("play-on", opens=True) / Bookmark.read / Side
PLAY_FROM = _action("play-from", once=True, closes=True, slow=True) / Bookmark.read / Side / Level
NEXT_PUZZLE = _action("next-puzzle", opens=True, slow=True) / _variant
RATED_PUZZLE = _action("rated", opens=True, slow=True) / _PUZZLE / _moves / _ENTRY
GIVE_UP = _action("give-up", opens=True, slow=True) / _PUZZLE / _moves / _ENTRY
"""Its last field is the wrong move that was tried, if any."""
DAILY = _action("daily", opens=True) / _DAY / _variant
MISTAKE = _action("mistake", opens=True, slow=True) / _game / _INDEX / _ENTRY
LAST_TURN = _action("last-turn", opens=True) / _game
TURN = _action("turn", opens=True) / _game / _INDEX / _INDEX
"""How many moves came before it, and how many of its steps are shown."""
TURN_GIF = _action("turn-gif", slow=True) / _game / _INDEX
RECORD = _action("record", opens=True) / _game
RECORD_FILE = _action("record-file", slow=True) / _game
SHARE_GIF = _action("share-gif", once=True, slow=True) / _game
SHARE_REVIEW = _action("share-review", once=True, slow=True) / _game
SHARE_POSITION = _action("share-position", once=True) / Bookmark.read
SHARE_DAILY = _action("share-daily", once=True) / _DAY / _variant
SHARE_PUZZLE = _action("share-puzzle", once=True) / _PUZZLE
DISMISS = _action("dismiss")


def unknown_control() -> Refusal:
    return Refusal("I don't know that button. `/mancala games` lists your games.", MY_GAMES)
