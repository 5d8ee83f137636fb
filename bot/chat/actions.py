"""What controls can do, and their ids.

An id is `mancala/ACTION/FIELD/…`, and says all that is needed to act on it, so it works after a
restart. Ids stay in channels for ever: an action may be added, but never changed or removed.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.chat.mistakes import UnknownControl
from bot.chat.screen import Button, Tone
from bot.games.catalogue import VARIANTS
from bot.service.game import Proposal

PREFIX = "mancala/"
LONGEST_ID = 100

Field = Callable[[str], object]


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    fields: tuple[Field, ...] = ()
    once: bool = False
    """Nothing in the database would stop a doubled press from acting twice."""

    def button(self, label: str, *values: str | int, tone: Tone = Tone.PLAIN) -> Button:
        control = "/".join((PREFIX + self.name, *map(str, values)))
        assert len(values) == len(self.fields)
        assert len(control) <= LONGEST_ID
        return Button(control, label, tone)


@dataclass(frozen=True, slots=True)
class Press:
    action: Action
    values: tuple[object, ...]

    @classmethod
    def read(cls, control: str, known: Iterable[Action]) -> "Press":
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

ACCEPT = Action("accept", (_game,))
DECLINE = Action("decline", (_game,))
CANCEL = Action("cancel", (_game,))
MOVE = Action("move", (_game, _REVISION, str))
DRAFT = Action("draft", (_game, _REVISION, str))
CONFIRM = Action("confirm", (_game, _REVISION, str))
ASK_RESIGN = Action("ask-resign", (_game,))
RESIGN = Action("resign", (_game, _REVISION))
REMATCH = Action("rematch", (_game,))
BOARD = Action("board", (_game,), once=True)
GAMES = Action("games", (_PAGE,))
LADDER = Action("ladder", (_variant, _view, _PAGE))
SHARE_LADDER = Action("share-ladder", (_variant, _view, _PAGE), once=True)
JOIN = Action("join", (_game,))
SEAT_COMPUTER = Action("seat-computer", (_game,))
MORE = Action("more", (_game,))
PROPOSE = Action("propose", (_game, _REVISION, Proposal))
AGREE = Action("agree", (_game, _REVISION))
DISAGREE = Action("disagree", (_game, _REVISION))
ASK_ABORT = Action("ask-abort", (_game,))
ABORT = Action("abort", (_game,))
CHART = Action("chart", (_PLAYER, _variant))
HISTORY = Action("history", (_PLAYER, _PAGE))
PAST_GAME = Action("past-game", (_game, _PLAYER, _PAGE, _PAGE))
SETTING = Action("setting", (str,))
SET = Action("set", (str, str))
FORGET = Action("forget", (_PLAYER,))
HINT = Action("hint", (_game, _REVISION))
REVIEW = Action("review", (_game,))
SLIP = Action("slip", (_game, _INDEX))
STEP = Action("step", (_game, _INDEX))
GIF = Action("gif", (_game,))
SOLVE = Action("solve", (_DAY, _variant, str))
RULES = Action("rules", (_variant, _PAGE))
MENU = Action("menu", (_variant,))
RUN = Action("run", (str,), once=True)
DISMISS = Action("dismiss")
