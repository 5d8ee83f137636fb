"""What a handler is given: who asked, where, and the means to answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from bot.chat.answers import Answer, Shared
from bot.chat.delivery.scheduler import Scheduler
from bot.chat.feature import Features
from bot.chat.platform import Account, Outlet, Rank, RankUnknown, Request
from bot.chat.screen import Screen
from bot.chat.text import Text
from bot.games.catalogue import VARIANTS
from bot.games.position import Variant
from bot.language import language_of, speaking
from bot.service.people import Visitor
from bot.service.refusals import MENU, NEW_GAME, Refusal, Step
from bot.service.service import Service
from storage.records import Player

T = TypeVar("T")


@dataclass(slots=True)
class Call:
    service: Service
    features: Features
    scheduler: Scheduler
    request: Request
    visitor: Visitor
    rank_is_unknown: bool = False
    """`rank` had to guess, so the person is told to try again in place of any refusal."""

    def use(self, use_case: Callable[[Service], T]) -> T:
        """A use case of the handler's feature, or of one that it builds on."""
        return self.service.use(use_case)

    async def press(self, control: str) -> Answer:
        """Answer as if this control had been pressed."""
        press = self.features.read(control)
        return await self.features.routes[press.action](self, *press.values)

    @property
    def outlet(self) -> Outlet | None:
        return self.scheduler.outlets.get(self.request.venue.platform)

    @property
    def default_game(self) -> Variant:
        return VARIANTS[self.visitor.place.settings.default_game]

    @property
    def board_language(self) -> str | None:
        """The language for this request's public posts, if the server has none of its own."""
        locale = self.request.board_locale
        return language_of(self.visitor.player.preferences.own_language, locale) if locale else None

    async def rank(self) -> Rank:
        """The person's rank, or `MEMBER` if the platform can't say, so ordinary requests work."""
        try:
            return await self.request.rank()
        except RankUnknown:
            self.rank_is_unknown = True
            return Rank.MEMBER

    async def moderates(self) -> bool:
        """Whether the person is a moderator here. Nobody is in their own chat with the bot."""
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


def bots_have_no_record() -> Refusal:
    return Refusal(
        "Bots have no stats. Your own show how you fare against the computer.",
        Step("My stats", "stats"),
    )


def nobody_picked() -> Refusal:
    return Refusal("Pick a person first.", NEW_GAME, MENU)


async def share(call: Call, screen: Callable[[], Screen], receipt: Text | None = None) -> Answer:
    place = call.visitor.place
    async with call.service.games.reading(snapshot=False) as tx:
        await tx.check_not_banned(call.visitor.player, place)
    with speaking(language_of(place.settings.language, call.board_language, place.server_locale)):
        return Shared(screen(), receipt)
