"""What controls can do, and their ids.

An id is `mancala/ACTION/FIELD/…`, and says all that is needed to act on it, so it works after a
restart. Ids stay in channels for ever: an action may be added, but never changed or removed.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from bot.chat.mistakes import UnknownControl
from bot.chat.screen import Button, Tone
from bot.games.catalogue import VARIANTS

PREFIX = "mancala/"
LONGEST_ID = 100

Field = Callable[[str], object]


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    fields: tuple[Field, ...] = ()

    def button(self, label: str, *values: str | int, tone: Tone = Tone.PLAIN) -> Button:
        control = "/".join((PREFIX + self.name, *map(str, values)))
        assert len(values) == len(self.fields)
        assert len(control) <= LONGEST_ID
        return Button(control, label, tone)

    def read(self, texts: list[str]) -> list[object]:
        try:
            return [field(text) for field, text in zip(self.fields, texts, strict=True)]
        except (ValueError, KeyError):
            raise UnknownControl from None


def split(control: str) -> tuple[str, list[str]]:
    """An id's action name and fields. Ids are user input, like everything else."""
    if not control.startswith(PREFIX) or len(control) > LONGEST_ID:
        raise UnknownControl
    name, *fields = control.removeprefix(PREFIX).split("/")
    return name, fields


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,15}", text):
        raise ValueError(text)
    return int(text)


_GAME = _REVISION = _PAGE = _number
_variant = VARIANTS.__getitem__
_is_server = {"channel": False, "server": True}.__getitem__

ACCEPT = Action("accept", (_GAME,))
DECLINE = Action("decline", (_GAME,))
CANCEL = Action("cancel", (_GAME,))
MOVE = Action("move", (_GAME, _REVISION, str))
ASK_RESIGN = Action("ask-resign", (_GAME,))
RESIGN = Action("resign", (_GAME, _REVISION))
REMATCH = Action("rematch", (_GAME,))
BOARD = Action("board", (_GAME,))
GAMES = Action("games", (_PAGE,))
LADDER = Action("ladder", (_variant, _is_server, _PAGE))
SHARE_LADDER = Action("share-ladder", (_variant, _is_server, _PAGE))
RULES = Action("rules", (_variant, _PAGE))
RUN = Action("run", (str,))
DISMISS = Action("dismiss")
