"""What a message holds, on any platform."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.chat.text import MessageLink, Piece, Text, bold, lines
from bot.render.scenes import Scene
from bot.render.turn import Turn
from storage.records import Place

FORM_ROOM = 20_000


class Tone(Enum):
    PLAIN = auto()
    PRIMARY = auto()
    DANGER = auto()


@dataclass(frozen=True, slots=True)
class Button:
    id: str
    """At most 100 characters, and unique within its screen."""
    label: str
    tone: Tone = Tone.PLAIN
    aliases: tuple[str, ...] = ()
    """Other words for it, where controls are pressed by typing."""
    enabled: bool = True
    """If not, it holds its place. Where it can't be greyed out, the bot answers its press."""
    picks_person: bool = False
    """It opens a list of people, and has a row to itself. `Request.picked` is the one chosen."""
    link: MessageLink | None = None
    """A message that the press also opens, on a home page."""
    note: str = ""
    """A few words under its label, when it is a choice in a menu."""


@dataclass(frozen=True, slots=True)
class Menu:
    """Up to 25 buttons folded into a list. Choosing one presses it."""

    prompt: str
    choices: tuple[Button, ...]


Row = tuple[Button, ...] | Menu


@dataclass(frozen=True, slots=True)
class Figure:
    """A picture. Where it can't be sent, adapters show `text_of(scene)` instead."""

    scene: Scene
    alt: str
    as_text: bool = False
    """The channel prefers the text form."""
    turn: Turn | None = None
    """The moves that led to the scene, for an adapter that can play them."""


@dataclass(frozen=True, slots=True)
class Form:
    """A box for text. Submitting it presses `submit`, with the text as `Request.entered`."""

    label: str
    more_label: str
    """For the further boxes of a platform whose one box is too small."""
    example: str
    submit: Button
    room: int = FORM_ROOM
    """Characters that it must hold."""


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Screen:
    text: Text
    figure: Figure | None = None
    rows: tuple[Row, ...] = ()
    """An adapter may wrap a row that is too long for its platform. It skips empty ones."""
    position: str | None = None
    """The position text, if this is a game's live or final board."""
    live: bool = False
    """It shows a game in play."""
    title: str = ""
    """Set on a page, such as the leaderboard. The text's first line repeats it."""
    game: int | None = None
    """The number of the game that it is about."""
    players: tuple[str, str] | None = None
    """On a board, South's name and North's."""
    form: Form | None = None
    """Only in answer to an action that `has_form`. The text must do where none can be shown."""
    attachment: Attachment | None = None
    """Only on a new public message, which then has no figure and no controls."""
    idea: str | None = None
    """The key of the idea that it explains a move by."""

    @property
    def body(self) -> Text:
        """The text without its title, for a platform that shows titles in their own place."""
        return Text(self.text.spans[2:]) if self.title else self.text

    @property
    def buttons(self) -> list[Button]:
        """The buttons that can be pressed, in reading order, with the choices of every menu."""
        return [button for row in self.rows for button in pressable(row)]


def pressable(row: Row) -> tuple[Button, ...]:
    return row.choices if isinstance(row, Menu) else tuple(each for each in row if each.enabled)


def run_together(boxes: Iterable[str], room: int) -> str:
    """Join a form's boxes with line breaks, except after a full one, which was cut in mid-word."""
    return "".join(text if len(text) >= room else f"{text}\n" for text in boxes).strip()


def page(
    title: str, *body: Piece | None, figure: Figure | None = None, rows: Iterable[Row] = ()
) -> Screen:
    return Screen(lines(bold(title), *body), figure, tuple(rows), title=title)


def styled(screen: Screen, place: Place) -> Screen:
    """The screen with its figure in the channel's style: animated, a picture or text."""
    pictures, animated = place.settings.pictures, place.settings.animated
    if screen.figure is None or (pictures and animated):
        return screen
    return replace(screen, figure=replace(screen.figure, as_text=not pictures, turn=None))


@dataclass(frozen=True, slots=True)
class Home:
    sections: tuple[Screen, ...]
    welcome: Screen | None
    """A message for someone who has not had it yet."""
