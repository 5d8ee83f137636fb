"""Setting up a tournament, and what its organiser or a moderator can do to it."""

from dataclasses import replace

from bot.chat.call import Answer, Call, CardChanged
from bot.chat.handlers.tournaments import official, usual_plan
from bot.chat.input_errors import NobodyPicked
from bot.chat.parsing.moments import Start
from bot.chat.platform import Rank
from bot.chat.screen import Screen
from bot.chat.screens.tournaments import managing, planning, results
from bot.chat.text import say
from bot.games.position import Variant
from bot.pairing.event import Format, Verdict
from bot.service.tournaments import refusals
from bot.service.tournaments.organising import check_may_organise, corrections
from bot.service.tournaments.plans import Plan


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
    moment = (
        start.moment(call.service.clock(), zone or call.visitor.place.settings.zone) if start else 0
    )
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
    return await create(call, replace(asked, name=name, zone=zone))


async def plan(call: Call, _choice: str, chosen: Plan) -> Answer:
    check_may_organise(call.visitor, manager=await _manages(call))
    return planning.plan(chosen, call.visitor.place.settings.zone)


async def plan_start(call: Call, _choice: str, chosen: Plan) -> Answer:
    return planning.start_time(chosen, call.visitor.place.settings.zone, call.service.clock())


async def create(call: Call, chosen: Plan) -> Answer:
    manager = await _manages(call)
    tournament = await call.service.organising.create(
        call.visitor, chosen, call.board_language, manager=manager
    )
    return CardChanged(tournament.id, is_new=True)


async def _manages(call: Call) -> bool:
    if call.request.direct or call.request.reply_only:
        raise refusals.NeedsAChannel
    return await call.rank() >= Rank.MANAGER


async def begin(call: Call, tournament_id: int) -> Answer:
    await call.service.organising.start(tournament_id, await official(call))
    return CardChanged(tournament_id)


async def manage(call: Call, tournament_id: int) -> Answer:
    return managing.tools(
        await call.service.organising.managed(tournament_id, await official(call))
    )


async def ask_call_off(call: Call, tournament_id: int) -> Answer:
    tournament = await call.service.organising.managed(tournament_id, await official(call))
    if tournament.deadline is None:
        raise refusals.WrongStage(tournament.stage)
    return managing.confirm_calling_off(tournament)


async def call_off(call: Call, tournament_id: int) -> Answer:
    await call.service.organising.call_off(tournament_id, await official(call))
    return CardChanged(tournament_id, Screen(say("The tournament is called off.")))


async def ask_remove(call: Call, tournament_id: int) -> Answer:
    if call.request.picked is None:
        raise NobodyPicked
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
        raise refusals.CannotCorrect
    return managing.correction(report, pairing)


async def correct(call: Call, tournament_id: int, pairing_id: int, verdict: Verdict) -> Answer:
    ended = await call.service.organising.correct(
        tournament_id, await official(call), pairing_id, verdict
    )
    report = await call.service.reports.here(call.visitor, tournament_id)
    return CardChanged(tournament_id, results.round_with(report, pairing_id), tuple(ended))
