"""Setting up a tournament. Each control carries all the choices so far."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.games.catalogue import title_of
from bot.chat.navigation import game_menu
from bot.chat.parsing.durations import clock_text
from bot.chat.parsing.moments import Start
from bot.chat.platform import Rank
from bot.chat.screen import Button, Menu, Screen, Tone, page
from bot.chat.text import Text, bold, joined
from bot.features.play import house_rules
from bot.features.play.game_options import about, switch_label
from bot.features.play.starting import variant_with
from bot.features.tournaments import actions, managing
from bot.features.tournaments.actions import to_tournaments
from bot.features.tournaments.pairing.event import Format
from bot.features.tournaments.playing import usual_plan
from bot.features.tournaments.runner import first_card
from bot.features.tournaments.service.organising import Organising, check_may_organise
from bot.features.tournaments.service.plans import Plan
from bot.features.tournaments.start_time import skipped_time
from bot.features.tournaments.wording import format_name, games_name, start_text
from bot.games.catalogue import house_rules_of
from bot.games.fair import fair_starts
from bot.games.position import Variant
from bot.language import _
from bot.service.clocks import DAY, HOUR, MINUTE
from bot.service.play.terms import needs_fair_start
from bot.service.refusals import Refusal
from storage.tournaments import Tournament

CLOCKS = (
    *(n * MINUTE for n in (1, 2, 5, 10, 30)),
    HOUR,
    2 * HOUR,
    12 * HOUR,
    DAY,
    3 * DAY,
    7 * DAY,
)
_OPTIONS = {"options", "format", "clock", "switch"}
"""The choices that are answered with the Options screen."""


async def new(
    call: Call,
    format: Format | None = None,  # noqa: A002
    game: Variant | None = None,
    fair: bool | None = None,
    single: bool = False,
    casual: bool = False,
    clock: int | None = None,
    name: str = "",
    start: Start | None = None,
    zone: str | None = None,
    weekly: bool = False,
    rules: Sequence[str] = (),
) -> Answer:
    usual = usual_plan(call, variant_with(call, game, rules))
    if start and zone:
        start.check_zone(call.service.clock(), zone)
    zone = (start and start.zone) or zone or call.visitor.place.settings.zone
    moment = start.moment(call.service.clock(), zone) if start else 0
    asked = Plan(
        usual.variant,
        clock,
        format,
        round(moment),
        usual.fair if fair is None else fair,
        single,
        casual,
        weekly,
    )
    local_start = skipped_time(start, moment, zone) if start else None
    tournament = await _created(call, replace(asked, name=name, zone=zone, local_start=local_start))
    return await first_card(call, tournament.id, managing.tools(tournament) if start else None)


async def plan(call: Call, what: str, chosen: Plan) -> Answer:
    check_may_organise(call.visitor, manager=await _manages(call))
    if what in house_rules.CHOICES:
        return await house_rules.screen(call, what, chosen.variant, partial(_to_variant, chosen))
    return _options_screen(call, chosen) if what in _OPTIONS else _plan_screen(call, chosen)


async def create(call: Call, chosen: Plan) -> Answer:
    """Create it, and offer what has no room in a control's id: a name, and any time or zone."""
    tournament = await _created(call, chosen)
    return await first_card(call, tournament.id, managing.tools(tournament))


async def _created(call: Call, chosen: Plan) -> Tournament:
    manager = await _manages(call)
    return await call.use(Organising).create(
        call.visitor, chosen, call.board_language, manager=manager
    )


async def _manages(call: Call) -> bool:
    if call.request.direct or call.request.reply_only:
        raise Refusal("A tournament needs a channel that I'm in.")
    return await call.rank() >= Rank.MANAGER


def _to(label: str, what: str, chosen: Plan) -> Button:
    return actions.PLAN.button(label, what, str(chosen))


def _to_variant(chosen: Plan, label: str, what: str, variant: Variant) -> Button:
    fair = chosen.fair and bool(fair_starts(variant))
    return _to(label, what, replace(chosen, variant=variant, fair=fair))


def _plan_screen(call: Call, chosen: Plan) -> Screen:
    place = call.visitor.place
    terms = (
        format_name(chosen.format) if chosen.format else None,
        games_name(single=chosen.single),
        clock_text(chosen.clock_in(place)),
    )
    buttons = (
        actions.CREATE.button(_("Create"), str(chosen), tone=Tone.PRIMARY),
        actions.PLAN_START.button(_("Start time"), "open", str(chosen)),
        _to(_("Options"), "options", chosen),
        to_tournaments(_("Back")),
    )
    games = game_menu(
        chosen.variant,
        call.default_game,
        lambda title, each: _to_variant(chosen, title, "game", each),
    )
    return page(
        _("New tournament"),
        joined(" · ", [bold(title_of(chosen.variant)), *terms]),
        start_text(chosen.starts_at, place.settings.zone),
        rows=(buttons, games),
    )


def _options_screen(call: Call, chosen: Plan) -> Screen:
    switches, clock = _switches(chosen), chosen.clock_in(call.visitor.place)
    formats = (_to(format_name(f), "format", replace(chosen, format=f)) for f in (None, *Format))
    clocks = (
        _to(clock_text(c), "clock", replace(chosen, clock=c)) for c in sorted({*CLOCKS, clock})
    )
    rules = [_to(_("House rules"), "rules", chosen)] if house_rules_of(chosen.variant) else []
    return page(
        _("Options"),
        *(line for _button, line in switches),
        rows=(
            tuple(button for button, _line in switches),
            Menu(format_name(chosen.format), tuple(formats)),
            Menu(_("Clock: {time}", time=clock_text(clock)), tuple(clocks)),
            (replace(_to(_("Done"), "done", chosen), tone=Tone.PRIMARY), *rules),
        ),
    )


def _switches(chosen: Plan) -> list[tuple[Button, Text]]:
    """Each switch that applies, and a line that explains it."""

    def switch(name: str, meaning: str, changed: Plan, *, is_on: bool) -> tuple[Button, Text]:
        return _to(switch_label(name, is_on=is_on), "switch", changed), about(name, meaning)

    variant, changed = chosen.variant, replace(chosen, single=not chosen.single)
    found = [switch(_("Match"), _("two games, swapping sides."), changed, is_on=not chosen.single)]
    if variant.can_be_rated(in_match=not chosen.single):
        changed = replace(chosen, casual=not chosen.casual)
        found.append(switch(_("Casual"), _("ratings don't change."), changed, is_on=chosen.casual))
    if fair_starts(variant) and not needs_fair_start(variant):
        changed, meaning = replace(chosen, fair=not chosen.fair), _("neither side has the edge.")
        found.append(switch(_("Fair start"), meaning, changed, is_on=chosen.fair))
    changed, meaning = replace(chosen, weekly=not chosen.weekly), _("it is held every week.")
    return [*found, switch(_("Weekly"), meaning, changed, is_on=chosen.weekly)]
