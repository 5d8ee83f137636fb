"""Actions, which are what controls do, and their ids.

An id is `mancala/ACTION/FIELD/…`, and says all that is needed to act on it, so it works after a
restart. Ids stay in channels for ever: an action may be added, but never changed or removed.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar, TypeVarTuple, cast

from bot.chat.screen import Button, Tone
from bot.games.catalogue import VARIANTS, current
from bot.games.position import Variant
from bot.service.refusals import MY_GAMES, Refusal

PREFIX = "mancala/"
PLACEHOLDER = f"{PREFIX}#"
LONGEST_ID = 100

Field = Callable[[str], object]
T = TypeVar("T")
Ts = TypeVarTuple("Ts")


@dataclass(frozen=True, slots=True)
class Action(Generic[*Ts]):
    """A kind of control, declared as its id reads: `action("move") / GAME_ID / REVISION / str`."""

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


def action(name: str, **traits: bool) -> Action[()]:
    return Action(name, (), **traits)


def yes_no(value: bool) -> str:
    return "yes" if value else "no"


def placeholder(label: str, key: str = "") -> Button:
    """A disabled button that holds a place. `key` tells apart two with the same label."""
    return Button(f"{PLACEHOLDER}{key or label}", label, enabled=False)


@dataclass(frozen=True, slots=True)
class Press:
    action: AnyAction
    values: tuple[object, ...]

    @classmethod
    def read(cls, control: str, known: Mapping[str, AnyAction]) -> "Press":
        """The action and values in a control's id, which is checked like any other input."""
        if control.startswith(PLACEHOLDER):
            raise Refusal("That button does nothing just now.")
        name, *texts = control.split("/")[1:] or [""]
        action = known.get(name)
        if action is None or not control.startswith(PREFIX) or len(control) > LONGEST_ID:
            raise unknown_control()
        try:
            return cls(action, tuple(f(text) for f, text in zip(action.fields, texts, strict=True)))
        except (ValueError, KeyError):
            raise unknown_control() from None

    @property
    def game_id(self) -> int | None:
        first = self.values[0] if self.action.fields[:1] == (GAME_ID,) else None
        return first if isinstance(first, int) else None


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,15}", text):
        raise ValueError(text)
    return int(text)


def _variant(text: str) -> Variant:
    return current(VARIANTS[text])


# Fields: each reads one part of an id, or raises `ValueError` or `KeyError`.
GAME_ID = partial(_number)
"""As an action's first field, it lets a press on a game's board mend that board."""
NUMBER = REVISION = PAGE = PLAYER_ID = INDEX = _number
VARIANT = _variant
YES_NO = {"yes": True, "no": False}.__getitem__

# The actions that the framework itself uses. The rest are in each feature's `actions`.
MOVE = action("move") / GAME_ID / REVISION / str
DRAFT = action("draft", opens=True) / GAME_ID / REVISION / str
CONFIRM = action("confirm", closes=True) / GAME_ID / REVISION / str
RUN = action("run", once=True, closes=True) / str
"""Runs a command, as it would be typed."""
GO = action("go", opens=True) / str
"""Runs a command that only opens a page, so it can be pressed again and again."""
DISMISS = action("dismiss")


def unknown_control() -> Refusal:
    return Refusal("I don't know that button.", MY_GAMES)
