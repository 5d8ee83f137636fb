"""Playing in a tournament, and following one."""

import asyncio
from functools import partial

from bot.chat.actions import unknown_control
from bot.chat.call import Answer, Call, CardChanged, Changed, Download
from bot.chat.screen import Screen
from bot.chat.screens.tournaments import playing, results
from bot.chat.screens.tournaments.wording import title
from bot.chat.text import say
from bot.games.fair import fair_starts
from bot.games.position import Variant
from bot.language import _
from bot.pairing.event import Format
from bot.pairing.exports import csv_of, trf_of
from bot.service.clocks import DAY
from bot.service.tournaments.entering import not_entered, wrong_stage
from bot.service.tournaments.organising import Official
from bot.service.tournaments.plans import Plan
from bot.service.tournaments.reports import Report
from storage.tournaments import Stage

CLOCK_IF_NONE = 3 * DAY


def usual_plan(call: Call, game: Variant | None = None) -> Plan:
    settings, variant = call.visitor.place.settings, game or call.default_game
    fair = settings.fair and bool(fair_starts(variant))
    return Plan(variant, settings.default_clock or CLOCK_IF_NONE, fair=fair)


async def official(call: Call) -> Official:
    return Official(call.visitor, await call.moderates())


async def listing(call: Call, page: int = 1) -> Answer:
    listed, has_more = await call.service.reports.listing(call.visitor, max(1, page))
    return playing.listing(listed, max(1, page), usual_plan(call), has_more=has_more)


async def enter(call: Call, tournament_id: int) -> Answer:
    tournament = await call.service.entering.join(tournament_id, call.visitor)
    return CardChanged(tournament_id, playing.entered(tournament))


async def ask_leave(call: Call, tournament_id: int) -> Answer:
    tournament = await call.service.entering.check_leave(tournament_id, call.visitor)
    if tournament.stage is Stage.PLAYING:
        return playing.confirm_leaving(tournament)
    return await leave(call, tournament_id)


async def leave(call: Call, tournament_id: int) -> Answer:
    ended = await call.service.entering.leave(tournament_id, call.visitor)
    return CardChanged(tournament_id, Screen(say("You have left the tournament.")), tuple(ended))


async def my_game(call: Call, tournament_id: int) -> Answer:
    report = await call.service.reports.here(call.visitor, tournament_id)
    if (entry := report.entry_of(call.visitor.player)) is None:
        raise not_entered(call.visitor.player)
    board = await call.service.reports.board_of(report, report.current_pairing(entry))
    return playing.my_game(report, entry, board)


async def show_up(call: Call, game_id: int) -> Answer:
    game = await call.service.moves.show_up(game_id, call.visitor)
    if game.turn is game.side_of(call.visitor):
        return Screen(say("It is your turn, so make a move."))
    return Changed((game,))


async def standings_of(call: Call, number: int | None = None) -> Answer:
    return await _standings(call, await call.service.reports.here(call.visitor, number), 1)


async def standings(call: Call, tournament_id: int, page: int) -> Answer:
    return await _standings(
        call, await call.service.reports.here(call.visitor, tournament_id), page
    )


async def _standings(call: Call, report: Report, page: int) -> Answer:
    if not report.table:
        return playing.entry_list(report)
    runs_it = (await official(call)).runs(report.tournament)
    return results.standings(report, page, call.visitor.player, runs_it=runs_it)


async def crosstable(call: Call, tournament_id: int, page: int) -> Answer:
    return results.crosstable(await _begun(call, tournament_id), page)


async def round_page(call: Call, tournament_id: int, number: int, page: int) -> Answer:
    report = await _begun(call, tournament_id)
    return results.round_page(
        report, number, page, runs_it=(await official(call)).runs(report.tournament)
    )


async def entrant(call: Call, tournament_id: int, number: int) -> Answer:
    report = await _begun(call, tournament_id)
    if number not in report.numbered:
        raise unknown_control()
    return results.entrant(report, number)


async def rules(call: Call, tournament_id: int) -> Answer:
    return playing.rules((await call.service.reports.here(call.visitor, tournament_id)).tournament)


async def export(call: Call, tournament_id: int, kind: str) -> Answer:
    report = await _begun(call, tournament_id)
    event, name = report.event(_("a former player")), title(report.tournament)
    if kind == "trf" and event.format is not Format.SWISS:
        raise unknown_control()
    content = await asyncio.to_thread(
        partial(trf_of, event, name) if kind == "trf" else partial(csv_of, event)
    )
    text = say("Here are the results of {name}.", name=name)
    return Download(text, f"mancala-tournament-{tournament_id}.{kind}", content)


async def _begun(call: Call, tournament_id: int) -> Report:
    report = await call.service.reports.here(call.visitor, tournament_id)
    if not report.table:
        raise wrong_stage(report.tournament.stage)
    return report
