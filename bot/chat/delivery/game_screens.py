"""The screens that delivery needs for a game, which a feature supplies."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from bot.chat.screen import Screen
from bot.service.delivery.notices import DueNotice
from bot.service.game import Game
from storage.records import Place


class BoardScreen(Protocol):
    def __call__(
        self, game: Game, place: Place, now: float, mentions: Iterable[tuple[str, str]] = ()
    ) -> Screen: ...


@dataclass(frozen=True, slots=True)
class GameScreens:
    board: BoardScreen
    """A game's one message, in whatever phase it is."""
    thread_heading: Callable[[Game, Place], tuple[Screen, str]]
    """The message that starts a game's thread, and the thread's title."""
    moved: Callable[[int, Place], Screen]
    """What is left of a board, given its game's number, once a newer one is up."""
    notice: Callable[[DueNotice, float], Screen]
