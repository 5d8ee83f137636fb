"""New game, which asks who and which game. Each control carries all the choices so far."""

from contextlib import suppress
from dataclasses import replace

from bot.ai.catalogue import levels_for
from bot.ai.levels import Level
from bot.chat.animals import ANIMALS
from bot.chat.answers import Answer, Changed
from bot.chat.call import Call, nobody_picked
from bot.chat.games.catalogue import title_of
from bot.chat.games.presenter import side_name
from bot.chat.names import level_name
from bot.chat.navigation import game_menu
from bot.chat.parsing.durations import clock_text
from bot.chat.platform import Kind
from bot.chat.screen import Button, Menu, Row, Screen, Tone, page
from bot.chat.text import Text, bold, joined, say
from bot.features.play import actions, game_options, house_rules, starting
from bot.features.play.actions import to_choice
from bot.features.play.choices import Choices, Opponent
from bot.features.play.offer import formats
from bot.features.play.starting import challenged_bot
from bot.games.position import Variant
from bot.language import _
from bot.service.play.challenges import challenged_self

PICKED = "person"
"""The choice that a person picker makes."""


async def open_screen(call: Call, game: Variant | None = None) -> Answer:
    choices, opponent = _remembered(call), Opponent.COMPUTER
    if call.request.between_two:
        opponent = Opponent.ANYONE  # only the other person can join
    elif starting.can_challenge(call):
        opponent = Opponent.FRIEND
    return await _show(call, replace(choices, opponent=opponent).of_game(game or choices.variant))


async def against_computer(call: Call) -> Answer:
    return await _show(call, replace(_remembered(call), opponent=Opponent.COMPUTER))


def _remembered(call: Call) -> Choices:
    with suppress(ValueError, KeyError):  # there are none yet
        last = Choices.read(call.visitor.player.preferences.last_choices or "")
        # Someone who last played the plain game is offered this channel's way of playing it.
        return (
            last.of_game(call.default_game) if last.variant.id == call.default_game.game else last
        )
    return Choices(call.default_game, clock=call.visitor.place.settings.default_clock)


async def choose(call: Call, what: str, choices: Choices) -> Answer:
    if what in game_options.CHOICES:
        return game_options.screen(call, choices)
    if what in house_rules.CHOICES:
        return await house_rules.screen(
            call,
            what,
            choices.variant,
            lambda label, topic, variant: to_choice(label, topic, choices.of_game(variant)),
        )
    return await _show(call, await _with_pick(call, choices) if what == PICKED else choices)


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


async def _show(call: Call, choices: Choices) -> Screen:
    """Asks who and which game. The first row is whatever comes next."""
    game, rows = bold(title_of(choices.variant)), list[Row]()
    if choices.opponent is Opponent.COMPUTER:
        summary = say("{game} against the computer. Pick a level.", game=game)
        summary = joined(" ", [summary, say("Rival matches your strength.")])
        rows.append(_levels(choices))
    elif choices.opponent is Opponent.ANYONE and call.request.between_two:
        summary = say("{game} between the two of you.", game=game)
        rows.append((_start(_("Send challenge"), choices),))
    elif choices.opponent is Opponent.ANYONE:
        summary = say("{game} against whoever joins first.", game=game)
        rows.append((_start(_("Open a table"), choices),))
    elif choices.friend:
        friend = await call.service.people.member(call.visitor.place, choices.friend)
        summary = say("{game} against {name}.", game=game, name=bold(friend.name))
        rows += (_start(_("Send challenge"), choices),), (_picker(_("Someone else"), choices),)
    else:
        summary = say("Who do you want to play at {game}?", game=game)
        rows.append((_picker(_("Challenge a friend"), choices),))
    options = to_choice(_("Options"), "options", choices)
    rows += _games(call, choices), (*_other_opponents(call, choices), options)
    return page(_("New game"), summary, _terms(call, choices), rows=rows)


async def start(call: Call, choices: Choices) -> Answer:
    """Start the game and remember the choices, except the friend, to avoid a stray challenge."""
    service, visitor = call.service, call.visitor
    terms = choices.terms(usually_fair=visitor.place.settings.fair)
    terms = replace(terms, language=call.board_language)
    await service.settings.change_own(
        visitor, {"last_choices": str(replace(choices, friend=0, vote=0))}
    )
    if choices.opponent is Opponent.COMPUTER:
        return await starting.play(
            call,
            choices.level,
            terms.variant,
            terms.side,
            terms.fair,
            terms.match,
            vote=choices.vote,
        )
    if choices.opponent is Opponent.ANYONE:
        return Changed((await service.tables.open(visitor, terms),))
    return await starting.offer(
        call, await service.people.member(visitor.place, choices.friend), terms
    )


def _terms(call: Call, choices: Choices) -> Text:
    terms = choices.terms(usually_fair=call.visitor.place.settings.fair)
    stakes = _("Rated") if terms.is_rated else _("Casual")
    clock = clock_text(0 if call.request.reply_only else choices.clock)
    between_people = [stakes, clock]
    if choices.opponent is Opponent.COMPUTER:
        between_people = [_("Together")] if choices.vote else []
    side = _("You are {side}", side=side_name(choices.side)) if choices.side else None
    return joined(" · ", [*between_people, *formats(fair=terms.fair, match=terms.match), side])


def _start(label: str, choices: Choices) -> Button:
    return actions.START.button(label, str(choices), tone=Tone.PRIMARY)


def _levels(choices: Choices) -> tuple[Button, ...]:
    return tuple(
        _start(f"{level_name(level)} {ANIMALS[level].face}", replace(choices, level=level))
        for level in (*levels_for(choices.variant), Level.RIVAL)
    )


def _picker(label: str, choices: Choices) -> Button:
    return replace(to_choice(label, PICKED, choices), picks_person=True)


def _other_opponents(call: Call, choices: Choices) -> list[Button]:
    labels = {
        Opponent.FRIEND: _("A friend"),
        Opponent.COMPUTER: _("Computer"),
        Opponent.ANYONE: _("Anyone"),
    }
    if call.request.between_two:
        labels[Opponent.ANYONE] = labels.pop(Opponent.FRIEND)
    return [
        to_choice(label, "who", replace(choices, opponent=opponent, friend=0))
        for opponent, label in labels.items()
        if opponent is not choices.opponent
        and (opponent is not Opponent.FRIEND or starting.can_challenge(call))
    ]


def _games(call: Call, choices: Choices) -> Menu:
    return game_menu(
        choices.variant,
        call.default_game,
        lambda title, variant: to_choice(title, "game", choices.of_game(variant)),
    )
