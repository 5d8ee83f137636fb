"""The New game screen: opening it, changing a choice, and starting the game."""

from contextlib import suppress
from dataclasses import replace

from bot.chat.call import Answer, Call, Changed, nobody_picked
from bot.chat.handlers import starting
from bot.chat.handlers.starting import challenged_bot
from bot.chat.platform import Kind
from bot.chat.screens.play import new_game as screens
from bot.games.position import Variant
from bot.service.play.challenges import challenged_self
from bot.service.play.choices import Choices, Opponent


async def open_screen(call: Call, game: Variant | None = None) -> Answer:
    choices = Choices(call.default_game, clock=call.visitor.place.settings.default_clock)
    with suppress(ValueError, KeyError):  # there are none yet
        choices = Choices.read(call.visitor.player.preferences.last_choices or "")
    if choices.opponent is Opponent.FRIEND and not starting.can_challenge(call):
        choices = replace(choices, opponent=Opponent.COMPUTER)
    return await _show(call, choices.of_game(game or choices.variant))


async def choose(call: Call, what: str, choices: Choices) -> Answer:
    return await _show(call, await _with_pick(call, choices) if what == screens.PICKED else choices)


async def _with_pick(call: Call, choices: Choices) -> Choices:
    picked = call.request.picked
    if picked is None:
        raise nobody_picked()
    if picked.kind is Kind.THIS_BOT:
        return replace(choices, opponent=Opponent.COMPUTER, friend=0)
    if picked.kind is Kind.OTHER_BOT:
        raise challenged_bot()
    if picked.user == call.request.account.user:
        raise challenged_self()
    return replace(choices, opponent=Opponent.FRIEND, friend=(await call.meet(picked)).id)


async def _show(call: Call, choices: Choices) -> Answer:
    place = call.visitor.place
    friend = await call.service.people.member(place, choices.friend) if choices.friend else None
    options = screens.Options(
        usual_game=call.default_game,
        usual_clock=place.settings.default_clock,
        usual_wait=call.service.tables.usual_wait(place),
        has_friends=starting.can_challenge(call),
        reply_only=call.request.reply_only,
        usually_fair=place.settings.fair,
    )
    return screens.new_game(choices, friend, options)


async def start(call: Call, choices: Choices) -> Answer:
    """The friend isn't remembered, so that nobody is challenged by a slip of the thumb."""
    service, visitor = call.service, call.visitor
    terms = choices.terms(usually_fair=visitor.place.settings.fair)
    terms = replace(terms, language=call.board_language)
    await service.settings.change_own(visitor, {"last_choices": str(replace(choices, friend=0))})
    if choices.opponent is Opponent.COMPUTER:
        return await starting.play(
            call, choices.level, terms.variant, terms.side, terms.fair, terms.match
        )
    if choices.opponent is Opponent.ANYONE:
        return Changed((await service.tables.open(visitor, terms),))
    return await starting.offer(
        call, await service.people.member(visitor.place, choices.friend), terms
    )
