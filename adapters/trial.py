"""What `mancala doctor --post` tries on a real platform, with a board that belongs to no game."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from adapters.errors import OperatorError
from bot.chat.games.catalogue import presenter_of
from bot.chat.screen import Screen
from bot.chat.text import lines
from bot.games.catalogue import DEFAULT


class Trial(Protocol):
    """One message. Each step says what happened, or raises `OperatorError` with the cure."""

    async def post(self, screen: Screen) -> str: ...

    async def edit(self, screen: Screen) -> str: ...

    async def show_pictures(self, first: Screen, second: Screen) -> str:
        """Show one picture and then the other in its place, and check that it took."""

    async def remove(self) -> str: ...


Report = Callable[[str, bool, str], None]
"""Takes a step's name, whether it worked, and a sentence."""


async def run_trial(trial: Trial, report: Report) -> bool:
    """Try every step, and say whether all worked. Whatever was posted is removed if it can be."""

    async def step(name: str, attempt: Awaitable[str]) -> bool:
        try:
            report(name, True, await attempt)
        except OperatorError as failure:
            report(name, False, str(failure))
            return False
        return True

    if not await step("Post", trial.post(_board(""))):
        return False
    try:
        is_edited = await step("Edit", trial.edit(_board("C")))
        has_taken = await step("Picture", trial.show_pictures(_board("C"), _board("CF")))
    finally:
        is_removed = await step("Remove", trial.remove())
    return is_edited and has_taken and is_removed


def _board(moves: str) -> Screen:
    figure = presenter_of(DEFAULT).animation(DEFAULT.start, DEFAULT.replay(moves))
    return Screen(lines("A test by the bot's operator. It goes in a moment."), figure)
