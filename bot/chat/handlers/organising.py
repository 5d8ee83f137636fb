"""Setting up a tournament, and what its organiser or a moderator can do to it."""

from dataclasses import replace
from datetime import datetime

from bot.chat.call import Answer, Call, CardChanged, nobody_picked
from bot.chat.handlers.tournaments import official, usual_plan
from bot.chat.parsing.moments import Start
from bot.chat.platform import Rank
from bot.chat.screen import Screen
from bot.chat.screens.tournaments import managing, planning, results
from bot.chat.text import say
from bot.games.position import Variant
from bot.pairing.event import Format, Verdict
from bot.service.calendar import zone_named
from bot.service.refusals import Refusal
from bot.service.tournaments.entering import wrong_stage
from bot.service.tournaments.organising import (
    cannot_correct,
    check_may_organise,
    check_not_started,
    corrections,
)
from bot.service.tournaments.plans import Plan
from storage.tournaments import Tournament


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
    local_start = _skipped_time(start, moment, zone) if start else None
    tournament = await _created(call, replace(asked, name=name, zone=zone, local_start=local_start))
    return CardChanged(tournament.id, managing.tools(tournament) if start else None, is_new=True)


def _skipped_time(start: Start, moment: float, zone: str) -> str | None:
    """The date and time that were typed, if the zone's clocks skip that time on that day."""
    actual = datetime.fromtimestamp(moment, zone_named(zone))
    typed = actual.replace(hour=0, minute=0, second=0, microsecond=0) + start.after
    is_skipped = typed.time() != actual.time() and typed.timestamp() == moment
    return typed.replace(tzinfo=None).isoformat() if is_skipped and start.day is not None else None


async def plan(call: Call, _choice: str, chosen: Plan) -> Answer:
    check_may_organise(call.visitor, manager=await _manages(call))
    return planning.plan(chosen, call.visitor.place.settings.zone)


async def plan_start(call: Call, _choice: str, chosen: Plan) -> Answer:
    return planning.start_time(chosen, call.visitor.place.settings.zone, call.service.clock())


async def create(call: Call, chosen: Plan) -> Answer:
    return CardChanged((await _created(call, chosen)).id, is_new=True)


async def _created(call: Call, chosen: Plan) -> Tournament:
    manager = await _manages(call)
    return await call.service.organising.create(
        call.visitor, chosen, call.board_language, manager=manager
    )


async def _manages(call: Call) -> bool:
    if call.request.direct or call.request.reply_only:
        raise Refusal("A tournament needs a channel that I'm in.")
    return await call.rank() >= Rank.MANAGER


async def begin(call: Call, tournament_id: int) -> Answer:
    await call.service.organising.start(tournament_id, await official(call))
    return CardChanged(tournament_id)


async def manage(call: Call, tournament_id: int) -> Answer:
    return managing.tools(
        await call.service.organising.managed(tournament_id, await official(call))
    )


async def pick_start(call: Call, tournament_id: int, _choice: str, starts_at: int) -> Answer:
    tournament = await call.service.organising.managed(tournament_id, await official(call))
    check_not_started(tournament)
    return planning.new_start_time(tournament, starts_at, call.service.clock())


async def reschedule(call: Call, tournament_id: int, starts_at: int) -> Answer:
    moved = await call.service.organising.reschedule(tournament_id, await official(call), starts_at)
    return CardChanged(tournament_id, managing.tools(moved))


async def ask_rename(call: Call, tournament_id: int) -> Answer:
    """Who may is checked afterwards: a form must open at once, and asking a platform takes time."""
    report = await call.service.reports.here(call.visitor, tournament_id)
    return managing.name_form(report.tournament)


async def rename(call: Call, tournament_id: int) -> Answer:
    if not (name := (call.request.entered or "").strip()):
        return await manage(call, tournament_id)
    renamed = await call.service.organising.rename(tournament_id, await official(call), name)
    return CardChanged(tournament_id, managing.tools(renamed))


async def ask_call_off(call: Call, tournament_id: int) -> Answer:
    tournament = await call.service.organising.managed(tournament_id, await official(call))
    if tournament.deadline is None:
        raise wrong_stage(tournament.stage)
    return managing.confirm_calling_off(tournament)


async def call_off(call: Call, tournament_id: int) -> Answer:
    await call.service.organising.call_off(tournament_id, await official(call))
    return CardChanged(tournament_id, Screen(say("The tournament is called off.")))


async def ask_remove(call: Call, tournament_id: int) -> Answer:
    if call.request.picked is None:
        raise nobody_picked()
    player = await call.meet(call.request.picked)
    await call.service.organising.check_remove(tournament_id, await official(call), player)
    return managing.confirm_removal(tournament_id, player)


async def remove(call: Call, tournament_id: int, player_id: int) -> Answer:
    player = await call.service.people.member(call.visitor.place, player_id)
    ended = await call.service.organising.remove(tournament_id, await official(call), player)
    return CardChanged(tournament_id, managing.removed(player), tuple(ended))


async def ask_correct(call: Call, tournament_id: int, pairing_id: int) -> Answer:
    await call.service.organising.managed(tournament_id, await official(call))
    report = await call.service.reports.here(call.visitor, tournament_id)
    pairing = next((each for each in report.pairings if each.id == pairing_id), None)
    if pairing is None or not corrections(report.tournament, pairing):
        raise cannot_correct()
    return managing.correction(report, pairing)


async def correct(call: Call, tournament_id: int, pairing_id: int, verdict: Verdict) -> Answer:
    ended = await call.service.organising.correct(
        tournament_id, await official(call), pairing_id, verdict
    )
    report = await call.service.reports.here(call.visitor, tournament_id)
    return CardChanged(tournament_id, results.round_with(report, pairing_id), tuple(ended))
