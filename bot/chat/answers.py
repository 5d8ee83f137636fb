"""What a handler gives back."""

import asyncio
from dataclasses import dataclass

from bot.chat.screen import Screen
from bot.chat.text import Text
from bot.service.game import Game


@dataclass(frozen=True, slots=True)
class Changed:
    """An answer that these games changed, so their boards must be updated."""

    games: tuple[Game, ...]
    receipt: Text | None = None
    """What to say to someone who may not be looking at the board."""
    about_a_board: bool = True
    """If so, the receipt links to the last game's, and says if it could not be shown."""
    follow_up: Screen | None = None
    """Shown in private in place of a receipt, even to someone who is looking at the board."""
    showing: asyncio.Task[None] | None = None
    """The delivery of some other message that shows the change, which the request waits for."""
    taken_from: int | None = None
    """The game whose pressed board the last of `games` has taken over."""


@dataclass(frozen=True, slots=True)
class Shared:
    """A screen for the whole channel."""

    screen: Screen
    receipt: Text | None = None
    """If set, the private screen that it was shared from stays, and this is said too."""


@dataclass(frozen=True, slots=True)
class Download:
    text: Text
    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Revised:
    """A screen to take the place of a private one that this request has already shown."""

    screen: Screen


Answer = Revised | Screen | Changed | Shared | Download
"""A bare screen is private to the person who asked."""
