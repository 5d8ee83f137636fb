"""A board's buttons, typed as words. Each finds the game that is meant, and asks if it can't."""

from bot.chat.actions import RUN
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.platform import Account
from bot.features.play import actions, ending, starting
from bot.features.play.lobby import which
from bot.language import N_
from bot.service.clocks import questions
from bot.service.game import Game, Proposal
from bot.service.play.proposals import check_none_waiting
from bot.service.refusals import NEW_GAME, Refusal
from storage.records import Phase


class NothingToAnswer(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("No challenge here is waiting for your answer."), NEW_GAME)


async def accept(
    call: Call,
    what: Proposal | Phase | None = None,
    user: Account | None = None,
    number: int | None = None,
) -> Answer:
    """Accept a challenge, a proposal or else a rematch. `what` is `Phase.OFFERED` for the first."""
    try:
        return await _answer(call, await _asking(call, what, user, number), agreed=True)
    except NothingToAnswer:
        latest = (await call.service.history.page(call.visitor, call.visitor.player, 1)).games[:1]
        if what or user or number or not (latest and questions(latest[0])):
            raise
        return await starting.rematch(call, latest[0].id)


async def decline(
    call: Call,
    what: Proposal | Phase | None = None,
    user: Account | None = None,
    number: int | None = None,
) -> Answer:
    return await _answer(call, await _asking(call, what, user, number), agreed=False)


async def _here(call: Call, user: Account | None, number: int | None) -> list[Game]:
    games = [
        each.game
        for each in await call.service.lobby.open_games(call.visitor)
        if each.place.id == call.visitor.place.id
    ]
    other = await call.meet(user) if user else call.visitor.player
    return [game for game in games if number in {None, game.id} and game.side_held_by(other)]


async def _asking(
    call: Call, what: Proposal | Phase | None, user: Account | None, number: int | None
) -> list[Game]:
    """The challenges and proposals that wait for the person's answer."""

    def asks(game: Game) -> bool:
        if what and what is not (game.proposal[0] if game.proposal else game.phase):
            return False
        side = game.side_held_by(call.visitor.player)
        is_challenged = game.phase is Phase.OFFERED and side is not game.host
        return is_challenged or any(asked is side for _kind, asked in questions(game))

    here = await _here(call, user, number)
    if not (games := list(filter(asks, here))):
        for game in here if what is not Phase.OFFERED else ():
            check_none_waiting(game, game.side_held_by(call.visitor.player))
        raise NothingToAnswer
    return games


async def _answer(call: Call, games: list[Game], *, agreed: bool) -> Answer:
    verb = "accept" if agreed else "decline"
    if len(games) > 1:
        return which(call, games, lambda label, game: RUN.button(label, f"{verb} #{game.id}"))
    [game] = games
    if game.phase is Phase.OFFERED:
        return await starting.answer(call, game.id, agreed)
    return await (ending.agree if agreed else ending.disagree)(call, game.id, game.revision)


async def cancel(call: Call, user: Account | None = None, number: int | None = None) -> Answer:
    offers = [
        game
        for game in await _here(call, user, number)
        if game.phase is not Phase.PLAYING and game.side_held_by(call.visitor.player) is game.host
    ]
    if not offers:
        raise Refusal("You have no challenge or table open here.", NEW_GAME)
    if len(offers) > 1:
        return which(call, offers, lambda label, game: actions.CANCEL.button(label, game.id))
    return await starting.cancel(call, offers[0].id)


async def rematch(call: Call, number: int | None = None) -> Answer:
    if number is None:
        latest = (await call.service.history.page(call.visitor, call.visitor.player, 1)).games
        if not latest:
            raise Refusal("You haven't finished a game here to play again.", NEW_GAME)
        number = latest[0].id
    return await starting.rematch(call, number)
