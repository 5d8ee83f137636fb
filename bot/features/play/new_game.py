"""The one screen from which any game is started. Each control carries all the choices so far."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.ai.catalogue import levels_for
from bot.chat.actions import placeholder
from bot.chat.answers import Answer, Changed
from bot.chat.call import Call, nobody_picked
from bot.chat.games.catalogue import title_of
from bot.chat.games.presenter import side_name
from bot.chat.names import level_name
from bot.chat.navigation import to_menu
from bot.chat.parsing.durations import CLOCKS, WAITS, clock_text, duration, read_clock
from bot.chat.platform import Kind
from bot.chat.screen import Button, Menu, Row, Screen, Tone, page
from bot.chat.text import Text, bold, joined, lines, say
from bot.features.play import actions, starting
from bot.features.play.choices import Choices, Opponent
from bot.features.play.fairness import fairness_notes
from bot.features.play.offer import reply_only_note
from bot.features.play.starting import challenged_bot
from bot.games.catalogue import GAMES, VARIANTS
from bot.games.fair import fair_starts
from bot.games.position import Variant
from bot.games.sides import Side
from bot.language import _
from bot.service.play.challenges import challenged_self
from bot.service.play.terms import needs_fair_start
from storage.records import Player

T = TypeVar("T")

PICKED = "person"
"""The choice that a person picker makes."""


async def open_screen(call: Call, game: Variant | None = None) -> Answer:
    choices = Choices(call.default_game, clock=call.visitor.place.settings.default_clock)
    with suppress(ValueError, KeyError):  # there are none yet
        choices = Choices.read(call.visitor.player.preferences.last_choices or "")
    if choices.opponent is Opponent.FRIEND and not starting.can_challenge(call):
        choices = replace(choices, opponent=Opponent.COMPUTER)
    return await _show(call, choices.of_game(game or choices.variant))


async def choose(call: Call, what: str, choices: Choices) -> Answer:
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


async def _show(call: Call, choices: Choices) -> Answer:
    place = call.visitor.place
    friend = await call.service.people.member(place, choices.friend) if choices.friend else None
    options = Options(
        usual_game=call.default_game,
        usual_clock=place.settings.default_clock,
        usual_wait=call.service.tables.usual_wait(place),
        has_friends=starting.can_challenge(call),
        reply_only=call.request.reply_only,
        usually_fair=place.settings.fair,
    )
    return _screen(choices, friend, options)


async def start(call: Call, choices: Choices) -> Answer:
    """Start the game and remember the choices, except the friend, to avoid a stray challenge."""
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


@dataclass(frozen=True, slots=True)
class Options:
    """What can be chosen where the person is."""

    usual_game: Variant
    usual_clock: int
    usual_wait: int
    has_friends: bool
    reply_only: bool
    usually_fair: bool


def _screen(choices: Choices, friend: Player | None, options: Options) -> Screen:
    against_people = choices.opponent is not Opponent.COMPUTER
    rows: list[Row] = [(_picker(choices, friend),)] if options.has_friends else []
    rows += [(*_opponents(choices), *_formats(choices, options)), _games(choices, options)]
    if not against_people:
        rows.append(_levels(choices))
    elif not options.reply_only:
        rows.append(_clocks(choices, options))
    rows.append((*_switches(choices, options), _start(choices, friend), to_menu()))
    chosen = choices.terms(usually_fair=options.usually_fair)
    notes = fairness_notes(choices.variant, fair=chosen.fair, match=chosen.match)
    terms = _terms(choices, options) if against_people else None
    return page(_("New game"), _summary(choices, friend), terms, *notes, rows=rows)


def _terms(choices: Choices, options: Options) -> Text:
    stakes = _("Rated") if choices.variant.rated and not choices.casual else _("Casual")
    if options.reply_only:
        return lines(stakes, reply_only_note())
    return joined(" · ", [stakes, clock_text(choices.clock)])


def _summary(choices: Choices, friend: Player | None) -> Text:
    game = bold(title_of(choices.variant))
    if choices.opponent is Opponent.COMPUTER:
        computer = bold(_("Computer ({level})", level=level_name(choices.level)))
        return say("{game} against {name}.", game=game, name=computer)
    if choices.opponent is Opponent.ANYONE:
        return say("{game} against whoever joins your table first.", game=game)
    if friend is None:
        return say("{game} against a friend. Pick who.", game=game)
    return say("{game} against {name}.", game=game, name=bold(friend.name))


def _choice(label: str, what: str, choices: Choices) -> Button:
    return actions.SET_UP.button(label, what, str(choices))


def _picker(choices: Choices, friend: Player | None) -> Button:
    label = _("Friend: {name}", name=friend.name) if friend else _("Challenge a friend")
    return replace(_choice(label, PICKED, choices), picks_person=True)


def _opponents(choices: Choices) -> tuple[Button, ...]:
    def button(label: str, opponent: Opponent) -> Button:
        tick = " ✓" if choices.opponent is opponent else ""
        return _choice(label + tick, "who", replace(choices, opponent=opponent, friend=0))

    return button(_("Computer"), Opponent.COMPUTER), button(_("Anyone"), Opponent.ANYONE)


def _formats(choices: Choices, options: Options) -> list[Button]:
    def label(name: str, is_on: bool) -> str:
        return _("{setting}: {value}", setting=name, value=_("On") if is_on else _("Off"))

    is_fair = choices.terms(usually_fair=options.usually_fair).fair
    fair = _choice(label(_("Fair"), is_fair), "fair", replace(choices, fair=not is_fair))
    if needs_fair_start(choices.variant) or not fair_starts(choices.variant):
        fair = placeholder(fair.label, "fair")
    match = replace(choices, match=not choices.match)
    return [fair, _choice(label(_("Match"), choices.match), "match", match)]


def _games(choices: Choices, options: Options) -> Menu:
    ids = dict.fromkeys((*GAMES, options.usual_game.id, choices.variant.id))
    games = (_choice(title_of(VARIANTS[g]), "game", choices.of_game(VARIANTS[g])) for g in ids)
    return Menu(_("Game: {game}", game=title_of(choices.variant)), tuple(games))


def _levels(choices: Choices) -> Menu:
    levels = levels_for(choices.variant)
    buttons = (_choice(level_name(each), "level", replace(choices, level=each)) for each in levels)
    return Menu(_("Level: {level}", level=level_name(choices.level)), tuple(buttons))


def _clocks(choices: Choices, options: Options) -> Menu:
    times = sorted(_seconds(CLOCKS) | {options.usual_clock}, key=lambda time: (not time, time))
    buttons = (_choice(clock_text(time), "clock", replace(choices, clock=time)) for time in times)
    return Menu(_("Clock: {time}", time=clock_text(choices.clock)), tuple(buttons))


def _switches(choices: Choices, options: Options) -> list[Button]:
    """The side, casual and wait buttons. Each shows its value, and a press picks the next."""
    side = _("Side: {side}", side=side_name(choices.side) if choices.side else _("Random"))
    switches = [_choice(side, "side", replace(choices, side=_next([None, *Side], choices.side)))]
    if choices.opponent is not Opponent.COMPUTER:
        is_casual = choices.casual or not choices.variant.rated
        label = _("Casual: {state}", state=_("On") if is_casual else _("Off"))
        casual = _choice(label, "casual", replace(choices, casual=not choices.casual))
        switches.append(casual if choices.variant.rated else placeholder(label, "casual"))
    if choices.opponent is Opponent.ANYONE and not options.reply_only:
        wait = choices.wait or options.usual_wait
        longer = _next(sorted(_seconds(WAITS) | {options.usual_wait, wait}), wait)
        label = _("Wait: {time}", time=duration(wait))
        switches.append(_choice(label, "wait", replace(choices, wait=longer)))
    return switches


def _start(choices: Choices, friend: Player | None) -> Button:
    if choices.opponent is not Opponent.FRIEND:
        return actions.START.button(_("Start"), str(choices), tone=Tone.PRIMARY)
    if friend is None:
        return placeholder(_("Send challenge"), "start")
    return actions.START.button(_("Send challenge"), str(choices), tone=Tone.PRIMARY)


def _seconds(words: Sequence[str]) -> set[int]:
    return {read_clock(word) or 0 for word in words}


def _next(values: Sequence[T], current: T) -> T:
    return values[(values.index(current) + 1) % len(values)]
