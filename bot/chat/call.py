"""What a handler is given, and what it gives back."""

from dataclasses import dataclass

from bot.chat.platform import Account, Request
from bot.chat.screen import Screen
from bot.chat.text import Text
from bot.service.game import Game
from bot.service.people import Venue, Visitor
from bot.service.service import Service
from storage.records import Player


@dataclass(frozen=True, slots=True)
class Call:
    service: Service
    request: Request
    visitor: Visitor

    async def meet(self, account: Account) -> Player:
        """The player behind someone whom the visitor mentioned."""
        return (await recognise(self.service, self.request.venue, account)).player


async def recognise(service: Service, venue: Venue, account: Account) -> Visitor:
    rename = not account.name_is_a_guess
    return await service.people.meet(venue, account.user, account.name, rename=rename)


@dataclass(frozen=True, slots=True)
class Changed:
    """These games changed, and their boards are the answer."""

    games: tuple[Game, ...]
    receipt: Text | None = None
    """What to say to someone who may not be looking at the board."""


@dataclass(frozen=True, slots=True)
class Shared:
    """A screen for the whole channel."""

    screen: Screen


Answer = Screen | Changed | Shared
"""A bare screen is private to the person who asked."""
