"""What controls can do, and their ids.

An id is `mancala/ACTION/FIELD/…`, and says all that is needed to act on it, so it works after a
restart. Ids stay in channels for ever: an action may be added, but never changed or removed.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, TypeVarTuple

from bot.chat.input_errors import UnknownControl
from bot.chat.screen import Button, Tone
from bot.games.catalogue import VARIANTS
from bot.service.game import Proposal

PREFIX = "mancala/"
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

    def __truediv__(self, field: Callable[[str], T]) -> "Action[*Ts, T]":
        return Action(self.name, (*self.fields, field), self.once)

    def button(self, label: str, *values: str | int, tone: Tone = Tone.PLAIN) -> Button:
        control = "/".join((PREFIX + self.name, *map(str, values)))
        assert len(values) == len(self.fields)
        assert len(control) <= LONGEST_ID
        return Button(control, label, tone)


AnyAction = Action[*tuple[Any, ...]]


def _action(name: str, *, once: bool = False) -> Action[()]:
    return Action(name, once=once)


@dataclass(frozen=True, slots=True)
class Press:
    action: AnyAction
    values: tuple[object, ...]

    @classmethod
    def read(cls, control: str, known: Iterable[AnyAction]) -> "Press":
        """Ids are user input, like everything else."""
        name, *texts = control.split("/")[1:] or [""]
        action = next((each for each in known if each.name == name), None)
        if action is None or not control.startswith(PREFIX) or len(control) > LONGEST_ID:
            raise UnknownControl
        try:
            return cls(action, tuple(f(text) for f, text in zip(action.fields, texts, strict=True)))
        except (ValueError, KeyError):
            raise UnknownControl from None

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


_REVISION = _PAGE = _PLAYER = _INDEX = _DAY = _number
_variant = VARIANTS.__getitem__
LADDER_VIEWS = {
    "channel": (False, False),
    "server": (True, False),
    "channel-all": (False, True),
    "server-all": (True, True),
}
"""Whether it is server-wide, and whether idle players are shown."""
_view = LADDER_VIEWS.__getitem__

ACCEPT = _action("accept") / _game
DECLINE = _action("decline") / _game
CANCEL = _action("cancel") / _game
MOVE = _action("move") / _game / _REVISION / str
DRAFT = _action("draft") / _game / _REVISION / str
CONFIRM = _action("confirm") / _game / _REVISION / str
ASK_RESIGN = _action("ask-resign") / _game
RESIGN = _action("resign") / _game / _REVISION
REMATCH = _action("rematch") / _game
BOARD = _action("board", once=True) / _game
GAMES = _action("games") / _PAGE
LADDER = _action("ladder") / _variant / _view / _PAGE
SHARE_LADDER = _action("share-ladder", once=True) / _variant / _view / _PAGE
JOIN = _action("join") / _game
SEAT_COMPUTER = _action("seat-computer") / _game
MORE = _action("more") / _game
PROPOSE = _action("propose") / _game / _REVISION / Proposal
AGREE = _action("agree") / _game / _REVISION
DISAGREE = _action("disagree") / _game / _REVISION
ASK_ABORT = _action("ask-abort") / _game
ABORT = _action("abort") / _game
CHART = _action("chart") / _PLAYER / _variant
HISTORY = _action("history") / _PLAYER / _PAGE
PAST_GAME = _action("past-game") / _game / _PLAYER / _PAGE / _PAGE
SETTING = _action("setting") / str
SET = _action("set") / str / str
FORGET = _action("forget") / _PLAYER
HINT = _action("hint") / _game / _REVISION
REVIEW = _action("review") / _game
REVIEW_MOVE = _action("slip") / _game / _INDEX
STEP = _action("step") / _game / _INDEX
GIF = _action("gif") / _game
SOLVE = _action("solve") / _DAY / _variant / str
RULES = _action("rules") / _variant / _PAGE
MENU = _action("menu") / _variant
RUN = _action("run", once=True) / str
DISMISS = _action("dismiss")
