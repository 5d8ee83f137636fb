"""What a handler is given, and what it gives back."""

from dataclasses import dataclass

from bot.chat.platform import Account, Outlet, Rank, RankUnknown, Request
from bot.chat.screen import Screen
from bot.chat.text import Text
from bot.games.catalogue import VARIANTS
from bot.games.position import Variant
from bot.language import language_of
from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.refusals import MENU, NEW_GAME, Refusal, Step
from bot.service.service import Service
from storage.records import Player


@dataclass(slots=True)
class Call:
    service: Service
    request: Request
    visitor: Visitor
    outlet: Outlet | None = None
    rank_is_unknown: bool = False
    """`rank` had to guess, so the person is told to try again in place of any refusal."""

    @property
    def default_game(self) -> Variant:
        return VARIANTS[self.visitor.place.settings.default_game]

    @property
    def board_language(self) -> str | None:
        """For what this request posts, where the server has no language of its own."""
        locale = self.request.board_locale
        return language_of(self.visitor.player.preferences.own_language, locale) if locale else None

    async def rank(self) -> Rank:
        """A member's if the platform can't say, so that whatever anyone may do still works."""
        try:
            return await self.request.rank()
        except RankUnknown:
            self.rank_is_unknown = True
            return Rank.MEMBER

    async def moderates(self) -> bool:
        """People may change the settings of their own conversation with the bot, but no more."""
        return not self.request.direct and await self.rank() >= Rank.MODERATOR

    async def meet(self, account: Account) -> Player:
        """The player behind someone whom the visitor mentioned."""
        return (await recognise(self.service, self.request, account)).player


async def recognise(service: Service, request: Request, account: Account) -> Visitor:
    rename = not account.name_is_a_guess
    return await service.people.meet(
        request.venue,
        account.user,
        account.name,
        rename=rename,
        locale=request.server_locale,
        is_present=account is request.account,
    )


@dataclass(frozen=True, slots=True)
class Changed:
    """These games changed, and their boards are the answer."""

    games: tuple[Game, ...]
    receipt: Text | None = None
    """What to say to someone who may not be looking at the board."""
    about_a_board: bool = True
    """If so, the receipt links to the last game's, and says if it could not be shown."""
    follow_up: Screen | None = None
    """Shown in private in place of a receipt, even to someone who is looking at the board."""


@dataclass(frozen=True, slots=True)
class CardChanged:
    """A tournament changed, and its card is the answer."""

    tournament_id: int
    follow_up: Screen | None = None
    """Shown in private."""
    ended: tuple[Game, ...] = ()
    is_new: bool = False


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


Answer = Revised | Screen | Changed | CardChanged | Shared | Download
"""A bare screen is private to the person who asked."""


def bots_have_no_record() -> Refusal:
    return Refusal(
        "Bots have no stats. Your own show how you fare against the computer.",
        Step("My stats", "stats"),
    )


def nobody_picked() -> Refusal:
    return Refusal("Pick a person first.", NEW_GAME, MENU)
