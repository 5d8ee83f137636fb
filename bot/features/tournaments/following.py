"""Following a tournament: fetches its standings, rounds and exports."""

import asyncio
from functools import partial

from bot.chat.actions import unknown_control
from bot.chat.answers import Answer, Download
from bot.chat.call import Call
from bot.chat.text import say
from bot.features.tournaments import playing, results
from bot.features.tournaments.bracket import bracket
from bot.features.tournaments.pairing.event import Format
from bot.features.tournaments.pairing.exports import csv_of, trf_of
from bot.features.tournaments.service.entering import wrong_stage
from bot.features.tournaments.service.organising import Official
from bot.features.tournaments.service.reports import Report, Reports
from bot.features.tournaments.wording import title
from bot.language import _


async def official(call: Call) -> Official:
    return Official(call.visitor, await call.moderates())


async def standings_of(call: Call, number: int | None = None) -> Answer:
    return await _standings(call, await call.use(Reports).here(call.visitor, number), 1)


async def standings(call: Call, tournament_id: int, page: int) -> Answer:
    return await _standings(call, await call.use(Reports).here(call.visitor, tournament_id), page)


async def _standings(call: Call, report: Report, page: int) -> Answer:
    if not report.table:
        return playing.entry_list(report)
    runs_it = (await official(call)).runs(report.tournament)
    return results.standings(report, page, call.visitor.player, runs_it=runs_it)


async def crosstable(call: Call, tournament_id: int, page: int) -> Answer:
    return results.crosstable(await _begun(call, tournament_id), page)


async def knockout_bracket(call: Call, tournament_id: int, page: int) -> Answer:
    report = await _begun(call, tournament_id)
    if report.tournament.format != Format.KNOCKOUT:
        raise unknown_control()
    return bracket(report, page)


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
    report = await call.use(Reports).here(call.visitor, tournament_id)
    if not report.table:
        raise wrong_stage(report.tournament.stage)
    return report
