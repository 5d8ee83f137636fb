"""Setting up a tournament. Each control carries all the choices so far."""

from dataclasses import replace

from bot.chat.actions import placeholder
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.games.catalogue import title_of
from bot.chat.navigation import game_menu
from bot.chat.parsing.durations import clock_text
from bot.chat.parsing.moments import Start
from bot.chat.platform import Rank
from bot.chat.screen import Button, Menu, Screen, Tone, page
from bot.chat.text import bold, joined
from bot.features.tournaments import actions, managing
from bot.features.tournaments.actions import to_tournaments
from bot.features.tournaments.pairing.event import Format
from bot.features.tournaments.playing import usual_plan
from bot.features.tournaments.runner import first_card
from bot.features.tournaments.service.organising import Organising, check_may_organise
from bot.features.tournaments.service.plans import Plan
from bot.features.tournaments.start_time import skipped_time
from bot.features.tournaments.wording import format_name, games_name, start_text
from bot.games.fair import fair_starts
from bot.games.position import Variant
from bot.language import _
from bot.service.clocks import DAY, HOUR, MINUTE
from bot.service.play.terms import needs_fair_start
from bot.service.refusals import Refusal
from storage.tournaments import Tournament

CLOCKS = (MINUTE, 2 * MINUTE, 10 * MINUTE, 2 * HOUR, DAY, 3 * DAY)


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
) -> Answer:
    usual = usual_plan(call, game)
    if start and zone:
        start.check_zone(call.service.clock(), zone)
    zone = (start and start.zone) or zone or call.visitor.place.settings.zone
    moment = start.moment(call.service.clock(), zone) if start else 0
    asked = Plan(
        usual.variant,
        usual.clock if clock is None else clock,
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


async def plan(call: Call, _choice: str, chosen: Plan) -> Answer:
    check_may_organise(call.visitor, manager=await _manages(call))
    return _plan_screen(call, chosen)


async def create(call: Call, chosen: Plan) -> Answer:
    return await first_card(call, (await _created(call, chosen)).id)


async def _created(call: Call, chosen: Plan) -> Tournament:
    manager = await _manages(call)
    return await call.use(Organising).create(
        call.visitor, chosen, call.board_language, manager=manager
    )


async def _manages(call: Call) -> bool:
    if call.request.direct or call.request.reply_only:
        raise Refusal("A tournament needs a channel that I'm in.")
    return await call.rank() >= Rank.MANAGER


def _plan_screen(call: Call, chosen: Plan) -> Screen:
    def choice(label: str, what: str, changed: Plan) -> Button:
        return actions.PLAN.button(label, what, str(changed))

    def to_game(title: str, variant: Variant) -> Button:
        fair = chosen.fair and bool(fair_starts(variant))
        return choice(title, "game", replace(chosen, variant=variant, fair=fair))

    formats = (choice(format_name(f), "format", replace(chosen, format=f)) for f in (None, *Format))
    clocks = (
        choice(clock_text(c), "clock", replace(chosen, clock=c))
        for c in sorted({*CLOCKS, chosen.clock})
    )
    return page(
        _("New tournament"),
        joined(
            " · ",
            [
                bold(title_of(chosen.variant)),
                format_name(chosen.format),
                games_name(single=chosen.single),
                clock_text(chosen.clock),
            ],
        ),
        start_text(chosen.starts_at, call.visitor.place.settings.zone),
        rows=(
            game_menu(chosen.variant, call.default_game, to_game),
            Menu(format_name(chosen.format), tuple(formats)),
            Menu(_("Clock: {time}", time=clock_text(chosen.clock)), tuple(clocks)),
            _switches(chosen),
            (
                actions.PLAN_START.button(_("Start time"), "open", str(chosen)),
                actions.CREATE.button(_("Create"), str(chosen), tone=Tone.PRIMARY),
                to_tournaments(_("Back")),
            ),
        ),
    )


def _switches(chosen: Plan) -> tuple[Button, ...]:
    def switch(name: str, changed: Plan, *, is_on: bool, is_fixed: bool = False) -> Button:
        label = _("{setting}: {value}", setting=name, value=_("On") if is_on else _("Off"))
        return (
            placeholder(label) if is_fixed else actions.PLAN.button(label, "switch", str(changed))
        )

    variant = chosen.variant
    is_never_rated = not variant.can_be_rated(in_match=not chosen.single)
    return (
        switch(
            _("Fair"),
            replace(chosen, fair=not chosen.fair),
            is_on=chosen.fair or needs_fair_start(variant),
            is_fixed=needs_fair_start(variant) or not fair_starts(variant),
        ),
        switch(_("Match"), replace(chosen, single=not chosen.single), is_on=not chosen.single),
        switch(
            _("Casual"),
            replace(chosen, casual=not chosen.casual),
            is_on=chosen.casual or is_never_rated,
            is_fixed=is_never_rated,
        ),
        switch(_("Weekly"), replace(chosen, weekly=not chosen.weekly), is_on=chosen.weekly),
    )
