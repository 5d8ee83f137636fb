"""New game's Options: everything about a game but who plays it and which game it is."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.call import Call
from bot.chat.games.presenter import side_name
from bot.chat.parsing.durations import (
    CLOCKS,
    VOTE_TIMES,
    WAITS,
    clock_text,
    duration,
    read_clock,
    read_vote_time,
)
from bot.chat.screen import Button, Menu, Row, Screen, Tone, page
from bot.chat.text import Text, bold, say
from bot.features.play.actions import to_choice
from bot.features.play.choices import Choices, Opponent
from bot.games.catalogue import house_rules_of
from bot.games.fair import fair_starts
from bot.games.sides import Side
from bot.language import _
from bot.service.play.terms import needs_fair_start
from bot.service.play.votes import USUAL_VOTE

CHOICES = {"options", "casual", "fair", "match", "side", "clock", "wait", "together", "vote"}
"""The choices that are answered with this screen."""


def screen(call: Call, choices: Choices) -> Screen:
    switches = _switches(call, choices)
    rows: list[Row] = [tuple(button for button, _line in switches), _sides(choices)]
    if choices.opponent is not Opponent.COMPUTER and not call.request.reply_only:
        rows.append(_clocks(choices, call.visitor.place.settings.default_clock))
        if choices.opponent is Opponent.ANYONE:
            rows.append(_waits(choices, call.service.tables.usual_wait(call.visitor.place)))
    if choices.opponent is Opponent.COMPUTER and choices.vote:
        rows.append(_vote_times(choices))
    done = replace(to_choice(_("Done"), "done", choices), tone=Tone.PRIMARY)
    rules = (
        [to_choice(_("House rules"), "rules", choices)] if house_rules_of(choices.variant) else []
    )
    rows.append((done, *rules))
    told = [line for _button, line in switches]
    told += [about(_("House rules"), _("change how the game is played."))] * len(rules)
    return page(_("Options"), *told, rows=rows)


def about(name: str, meaning: str) -> Text:
    return say("{setting}: {value}", setting=bold(name), value=meaning)


def switch_label(name: str, *, is_on: bool) -> str:
    return f"{name} ✓" if is_on else name


def _switches(call: Call, choices: Choices) -> list[tuple[Button, Text]]:
    """Each switch that applies to the game, and a line that explains it."""

    def switch(what: str, name: str, meaning: str, changed: Choices) -> tuple[Button, Text]:
        is_on = choices.vote if what == "together" else getattr(chosen, what)
        return to_choice(switch_label(name, is_on=bool(is_on)), what, changed), about(name, meaning)

    variant, found = choices.variant, []
    chosen = choices.terms(usually_fair=call.visitor.place.settings.fair)
    if variant.can_be_rated(in_match=chosen.match) and choices.opponent is not Opponent.COMPUTER:
        changed = replace(choices, casual=not chosen.casual)
        found.append(switch("casual", _("Casual"), _("ratings don't change."), changed))
    if choices.opponent is Opponent.COMPUTER and not call.request.direct:
        changed = replace(choices, vote=0 if choices.vote else USUAL_VOTE)
        meaning = _("the whole channel votes on each move.")
        found.append(switch("together", _("Together"), meaning, changed))
    if fair_starts(variant) and not needs_fair_start(variant):
        changed = replace(choices, fair=not chosen.fair)
        found.append(switch("fair", _("Fair start"), _("neither side has the edge."), changed))
    changed = replace(choices, match=not chosen.match)
    return [*found, switch("match", _("Match"), _("two games, swapping sides."), changed)]


def _sides(choices: Choices) -> Menu:
    def name(side: Side | None) -> str:
        if side is choices.variant.start.turn and side:
            return _("{side}, who starts", side=side_name(side))
        return side_name(side) if side else _("Random")

    sides = (to_choice(name(side), "side", replace(choices, side=side)) for side in (None, *Side))
    return Menu(_("Your side: {side}", side=name(choices.side)), tuple(sides))


def _clocks(choices: Choices, usual: int) -> Menu:
    times = sorted({usual, *_seconds(CLOCKS)}, key=lambda time: (not time, time))
    buttons = (to_choice(clock_text(time), "clock", replace(choices, clock=time)) for time in times)
    return Menu(_("Clock: {time}", time=clock_text(choices.clock)), tuple(buttons))


def _waits(choices: Choices, usual: int) -> Menu:
    times = sorted({usual, *_seconds(WAITS)})
    buttons = (to_choice(duration(time), "wait", replace(choices, wait=time)) for time in times)
    prompt = _("The computer joins after {time}", time=duration(choices.wait or usual))
    return Menu(prompt, tuple(buttons))


def _vote_times(choices: Choices) -> Menu:
    times = (read_vote_time(word) or 0 for word in VOTE_TIMES)
    buttons = (to_choice(duration(time), "vote", replace(choices, vote=time)) for time in times)
    return Menu(_("Each vote: {time}", time=duration(choices.vote)), tuple(buttons))


def _seconds(words: Sequence[str]) -> list[int]:
    return [read_clock(word) or 0 for word in words]
