"""A tournament's results pages: standings, crosstable, each round, and each player's details."""

import math
from collections.abc import Sequence
from typing import TypeVar

from bot.chat import screen
from bot.chat.navigation import pager
from bot.chat.screen import Button, Menu, Screen
from bot.chat.text import Piece, SmallPrint, Table, joined, say
from bot.features.tournaments import actions
from bot.features.tournaments.actions import to_tournaments
from bot.features.tournaments.pairing.event import Format, Verdict
from bot.features.tournaments.pairing.results import RoundKind
from bot.features.tournaments.pairing.standings import Standing
from bot.features.tournaments.pairing.tie_breaks import TIE_BREAKS, TieBreak
from bot.features.tournaments.service.organising import corrections
from bot.features.tournaments.service.reports import Report
from bot.features.tournaments.wording import figure, name_of, pairing_text, round_name, title
from bot.language import N_, _, translate
from storage.records import Player
from storage.tournaments import PairingRecord, Ruling, Stage, Status

T = TypeVar("T")

ROWS_A_PAGE = 10
CROSSTABLE_ROWS = 16
LONGEST_LABEL = 75

_TIE_BREAKS = {
    TieBreak.BUCHHOLZ_CUT: (N_("BC"), N_("BC: your opponents' points, less the lowest")),
    TieBreak.BUCHHOLZ: (N_("BH"), N_("BH: all your opponents' points")),
    TieBreak.SONNEBORN_BERGER: (
        N_("SB"),
        N_("SB: the points of those you beat, and half for a draw"),
    ),
    TieBreak.DIRECT: (N_("DE"), N_("DE: your points against those level with you")),
    TieBreak.WINS: (N_("W"), N_("W: your wins")),
}
_KINDS = {
    RoundKind.WON: ("1", N_("beat {name}")),
    RoundKind.DRAWN: ("=", N_("drew with {name}")),
    RoundKind.LOST: ("0", N_("lost to {name}")),
    RoundKind.PLAYING: ("?", N_("is playing {name}")),
    RoundKind.WON_BY_FORFEIT: ("+", N_("won by forfeit against {name}")),
    RoundKind.LOST_BY_FORFEIT: ("-", N_("forfeited to {name}")),
    RoundKind.NOT_PLAYED: ("-", N_("had no result with {name}")),
    RoundKind.BYE: ("b", N_("had a bye")),
    RoundKind.NOT_YET_ENTERED: (".", N_("had not yet joined")),
    RoundKind.WITHDRAWN: (".", N_("had withdrawn")),
}


def _page_of(items: Sequence[T], page: int, size: int) -> tuple[Sequence[T], int, int]:
    pages = max(1, math.ceil(len(items) / size))
    page = max(1, min(page, pages))
    return items[(page - 1) * size : page * size], page, pages


def _name(report: Report, standing: Standing) -> str:
    entry = report.numbered[standing.entrant.number]
    return name_of(entry) if entry.status is Status.IN else f"({name_of(entry)})"


def _rank(standing: Standing) -> str:
    return str(standing.place or "–")


def _tie_breaks(report: Report) -> tuple[TieBreak, ...]:
    return TIE_BREAKS[Format(report.tournament.format or "")]


def standings(report: Report, page: int, asker: Player, *, runs_it: bool) -> Screen:
    tournament, own = report.tournament, report.entry_of(asker)
    listed, page, pages = _page_of(report.table, page, ROWS_A_PAGE)
    mine = [each for each in report.table if own and each.entrant.number == own.number]
    shown = [each for each in report.table if each in listed or each in mine]
    first = _tie_breaks(report)[:1]
    headings = ("#", _("Pts"), *(translate(_TIE_BREAKS[each][0]) for each in first), _("Player"))
    cells = tuple(
        (_rank(s), figure(s.points), *map(figure, s.tie_breaks[:1]), _name(report, s))
        for s in shown
    )
    table = Table(
        headings, cells, ">" * (len(headings) - 1) + "<", shown.index(mine[0]) if mine else None
    )
    people = tuple(
        actions.ENTRANT.button(f"{_rank(s)}. {_name(report, s)}", tournament.id, s.entrant.number)
        for s in shown
    )
    has_leavers = any(s.entrant.withdrawn for s in shown)
    unplaced = _("A dash is no place: they didn't show up, or have no result that earns one.")
    return screen.page(
        title(tournament),
        joined(" · ", [_stage(report), f"{page}/{pages}" if pages > 1 else None]),
        table,
        *(SmallPrint(translate(_TIE_BREAKS[each][1])) for each in first),
        SmallPrint(_("Names in brackets have withdrawn.")) if has_leavers else None,
        None if all(s.place for s in shown) else SmallPrint(unplaced),
        rows=(
            (*pager(page, pages, actions.STANDINGS, tournament.id), *_views(report)),
            Menu(_("One player's details"), people),
            (
                *_downloads(report),
                *([actions.MANAGE.button(_("Manage"), tournament.id)] if runs_it else []),
                to_tournaments(),
            ),
        ),
    )


def _stage(report: Report) -> str:
    tournament = report.tournament
    if tournament.stage is Stage.PLAYING:
        return round_name(tournament, max(1, tournament.round))
    return _("Final standings") if tournament.stage is Stage.FINISHED else _("called off")


def _views(report: Report) -> list[Button]:
    tournament = report.tournament
    if not tournament.round:
        return []
    if tournament.format == Format.KNOCKOUT:
        return [actions.BRACKET.button(_("Bracket"), tournament.id, 1)]
    return [
        actions.ROUND.button(_("Rounds"), tournament.id, tournament.round, 1),
        actions.CROSSTABLE.button(_("Crosstable"), tournament.id, 1),
    ]


def _downloads(report: Report) -> list[Button]:
    kinds = ("csv", "trf") if report.tournament.format == Format.SWISS else ("csv",)
    return [actions.EXPORT_EVENT.button(kind.upper(), report.tournament.id, kind) for kind in kinds]


def _back(report: Report) -> Button:
    return actions.STANDINGS.button(_("Standings"), report.tournament.id, 1)


def crosstable(report: Report, page: int) -> Screen:
    """A page of the crosstable, one character a result so that sixteen fit across a phone."""
    tournament = report.tournament
    listed, page, pages = _page_of(report.table, page, CROSSTABLE_ROWS)
    if tournament.format == Format.ROUND_ROBIN:
        columns, key = len(report.table), _("Each column is the player in that row, from the top.")
        marks = [_against_each(report, standing) for standing in listed]
    else:
        columns, key = tournament.round, _("Each column is a round.")
        marks = ["".join(_KINDS[each.kind][0] for each in s.rounds) for s in listed]
    ruler = "".join(str(number % 10) for number in range(1, columns + 1))
    first = (page - 1) * CROSSTABLE_ROWS + 1
    cells = tuple(
        (str(row), line, _name(report, standing))
        for row, (standing, line) in enumerate(zip(listed, marks, strict=True), first)
    )
    return screen.page(
        title(tournament),
        Table(("", ruler, _("Player")), cells, "><<"),
        SmallPrint(key),
        SmallPrint(_("1 won, = drew, 0 lost, + and - forfeits, ? playing, b bye")),
        rows=[(*pager(page, pages, actions.CROSSTABLE, tournament.id), _back(report))],
    )


def _against_each(report: Report, standing: Standing) -> str:
    marks = {each.opponent: _KINDS[each.kind][0] for each in standing.rounds}
    marks[standing.entrant.number] = "x"
    return "".join(marks.get(other.entrant.number, ".") for other in report.table)


def round_with(report: Report, pairing_id: int) -> Screen:
    [pairing] = (each for each in report.pairings if each.id == pairing_id)
    place = [each for each in report.pairings if each.round == pairing.round].index(pairing)
    return round_page(report, pairing.round, place // ROWS_A_PAGE + 1, runs_it=True)


def round_page(report: Report, number: int, page: int, *, runs_it: bool) -> Screen:
    tournament = report.tournament
    number = max(1, min(number, tournament.round))
    pairings = [each for each in report.pairings if each.round == number]
    listed, page, pages = _page_of(pairings, page, ROWS_A_PAGE)
    rounds = tuple(
        actions.ROUND.button(round_name(tournament, other), tournament.id, other, 1)
        for other in range(1, tournament.round + 1)
        if other != number
    )
    correctable = tuple(
        actions.ASK_CORRECT.button(pairing_text(report, p)[:LONGEST_LABEL], tournament.id, p.id)
        for p in listed
        if runs_it and corrections(tournament, p)
    )
    return screen.page(
        title(tournament),
        joined(" · ", [round_name(tournament, number), f"{page}/{pages}" if pages > 1 else None]),
        *(_pairing_line(report, each) for each in listed),
        rows=(
            Menu(_("Another round"), rounds) if rounds else (),
            Menu(_("Correct a result"), correctable) if correctable else (),
            (*pager(page, pages, actions.ROUND, tournament.id, number), _back(report)),
        ),
    )


def _pairing_line(report: Report, pairing: PairingRecord) -> Piece:
    notes = {
        _("forfeit"): pairing.verdict in {Verdict.SOUTH_BY_FORFEIT, Verdict.NORTH_BY_FORFEIT},
        _("decider"): pairing.decider,
        _("corrected"): pairing.ruling == Ruling.CORRECTION,
    }
    return joined(" ", [pairing_text(report, pairing), *(f"({n})" for n in notes if notes[n])])


def _place(standing: Standing, event: str) -> Piece:
    if standing.place:
        return say("Place {rank} in {name}", rank=standing.place, name=event)
    if standing.entrant.no_show:
        return say("They didn't play in {name}.", name=event)
    return say("They have no place in {name}, as no result of theirs earns one.", name=event)


def entrant(report: Report, number: int) -> Screen:
    [standing] = (each for each in report.table if each.entrant.number == number)
    story = [
        f"{each.number}. "
        + _(
            _KINDS[each.kind][1],
            name=name_of(report.numbered[each.opponent]) if each.opponent else "",
        )
        for each in standing.rounds
    ]
    kinds = _tie_breaks(report)
    sums = (
        *((str(r.number), figure(r.points), *map(figure, r.parts)) for r in standing.rounds),
        ("=", figure(standing.points), *map(figure, standing.tie_breaks)),
    )
    headings = ("", _("Pts"), *(translate(_TIE_BREAKS[each][0]) for each in kinds))
    has_gaps = any(_KINDS[each.kind][0] in "+-b." for each in standing.rounds)
    is_swiss = report.tournament.format == Format.SWISS
    unplayed = _("An unplayed round counts as a game against someone with about your own points.")
    return screen.page(
        name_of(report.numbered[number]),
        _place(standing, title(report.tournament)),
        *story,
        Table(headings, sums, ">" * len(headings)) if kinds else None,
        *(SmallPrint(translate(_TIE_BREAKS[each][1])) for each in kinds),
        SmallPrint(unplayed) if has_gaps and is_swiss else None,
        rows=[(_back(report),)],
    )
