"""Choosing when a tournament starts, by buttons or by typing."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.parsing import moments
from bot.chat.parsing.moments import Start, read_start, unknown_time
from bot.chat.parsing.zones import read_zone, unknown_zone
from bot.chat.screen import Button, Form, Menu, Screen, Tone, page
from bot.chat.text import bold, say
from bot.features.tournaments import actions, managing
from bot.features.tournaments.following import official
from bot.features.tournaments.runner import card_changed
from bot.features.tournaments.service.organising import Organising, check_not_started
from bot.features.tournaments.service.plans import Plan
from bot.features.tournaments.service.reports import Reports
from bot.features.tournaments.wording import day_text, start_text, title
from bot.language import _
from bot.service.calendar import zone_named
from storage.tournaments import Tournament

DAYS_OFFERED = 14


def skipped_time(start: Start, moment: float, zone: str) -> str | None:
    """The date and time that were typed, if the zone's clocks skip that time on that day."""
    actual = datetime.fromtimestamp(moment, zone_named(zone))
    typed = actual.replace(hour=0, minute=0, second=0, microsecond=0) + start.after % timedelta(1)
    is_skipped = typed.time() != actual.time() and typed.timestamp() == moment
    return typed.replace(tzinfo=None).isoformat() if is_skipped and start.day is not None else None


async def plan_start(call: Call, _choice: str, chosen: Plan) -> Answer:
    return _start_screen(chosen, call.visitor.place.settings.zone, call.service.clock())


def _start_screen(chosen: Plan, zone: str, now: float) -> Screen:
    def choice(label: str, what: str, at: int) -> Button:
        action = actions.PLAN if what in {"none", "done"} else actions.PLAN_START
        return action.button(label, what, str(replace(chosen, starts_at=at)))

    return _time_picker(chosen.starts_at, zone, now, choice)


async def ask_start(call: Call, tournament_id: int) -> Answer:
    tournament = (await call.use(Reports).here(call.visitor, tournament_id)).tournament
    submit = actions.TYPE_START.button(_("Change time"), tournament.id)
    form = Form(_("Start time"), "", _("friday 18:15"), submit, room=moments.LONGEST)
    return Screen(say("Type a new start for {name}.", name=bold(title(tournament))), form=form)


async def type_start(call: Call, tournament_id: int) -> Answer:
    organising, organiser = call.use(Organising), await official(call)
    tournament = await organising.managed(tournament_id, organiser)
    if not (typed := (call.request.entered or "").strip()):
        return managing.tools(tournament)
    if (start := read_start(typed)) is None:
        raise unknown_time(typed)
    moment = start.moment(call.service.clock(), tournament.time_zone)
    skipped = skipped_time(start, moment, tournament.time_zone)
    moved = await organising.reschedule(tournament_id, organiser, round(moment), skipped)
    return card_changed(call, tournament_id, managing.tools(moved))


async def ask_zone(call: Call, tournament_id: int) -> Answer:
    tournament = (await call.use(Reports).here(call.visitor, tournament_id)).tournament
    submit = actions.TYPE_ZONE.button(_("Time zone"), tournament.id)
    form = Form(_("Time zone"), "", "Europe/Paris", submit, room=moments.LONGEST)
    return Screen(
        say("Type a city or a time zone for {name}.", name=bold(title(tournament))), form=form
    )


async def type_zone(call: Call, tournament_id: int) -> Answer:
    if not (typed := (call.request.entered or "").strip()):
        return await managing.manage(call, tournament_id)
    if (zone := read_zone(typed)) is None:
        raise unknown_zone(typed)
    changed = await call.use(Organising).set_zone(tournament_id, await official(call), zone)
    return _new_start_screen(changed, int(changed.starts_at or 0), call.service.clock())


def _new_start_screen(tournament: Tournament, starts_at: int, now: float) -> Screen:
    def choice(label: str, what: str, at: int) -> Button:
        if what in {"none", "done"}:
            return actions.RESCHEDULE.button(label, tournament.id, at)
        return actions.PICK_START.button(label, tournament.id, what, at)

    picker = _time_picker(starts_at, tournament.time_zone, now, choice)
    typing = actions.ASK_START.button(_("Type a time"), tournament.id)
    back = actions.MANAGE.button(_("Back"), tournament.id)
    return replace(
        picker,
        rows=(*picker.rows, (typing, actions.ASK_ZONE.button(_("Time zone"), tournament.id), back)),
    )


def _time_picker(
    starts_at: int, zone: str, now: float, button: Callable[[str, str, int], Button]
) -> Screen:
    """`button` makes a control from its label, the name of what it picks, and the start."""

    def choice(label: str, what: str, start: datetime) -> Button:
        return button(label, what, int(start.timestamp()))

    clocks = zone_named(zone)
    today = datetime.fromtimestamp(now, clocks)
    next_hour = (today + timedelta(hours=1)).replace(minute=0, second=0, microsecond=0)
    start = datetime.fromtimestamp(starts_at, clocks) if starts_at else next_hour
    first = max(today.date(), start.date() - timedelta(DAYS_OFFERED // 2))
    days = (datetime.combine(first + timedelta(n), start.timetz()) for n in range(DAYS_OFFERED))
    # By moment, since an hour that the clocks skip is the same as the next.
    hours = {start.replace(hour=hour).timestamp(): start.replace(hour=hour) for hour in range(24)}
    half = start.replace(minute=0 if start.minute else 30)
    return page(
        _("Start time"),
        start_text(start.timestamp(), zone),
        rows=(
            Menu(day_text(start), tuple(choice(day_text(day), "day", day) for day in days)),
            Menu(f"{start:%H:%M}", tuple(choice(f"{h:%H:%M}", "hour", h) for h in hours.values())),
            (
                choice(_("On the hour") if start.minute else _("Half past"), "half", half),
                button(_("No set time"), "none", 0),
                replace(choice(_("Done"), "done", start), tone=Tone.PRIMARY),
            ),
        ),
    )


async def pick_start(call: Call, tournament_id: int, _choice: str, starts_at: int) -> Answer:
    tournament = await call.use(Organising).managed(tournament_id, await official(call))
    check_not_started(tournament)
    return _new_start_screen(tournament, starts_at, call.service.clock())
