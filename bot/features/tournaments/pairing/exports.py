"""An event's results as files: CSV for spreadsheets, and FIDE's TRF for pairing programs."""

import csv
import io
import unicodedata
from dataclasses import replace

from bot.features.tournaments.pairing.event import Entrant, Event, Format
from bot.features.tournaments.pairing.results import Round, RoundKind
from bot.features.tournaments.pairing.standings import Standing, standings
from bot.features.tournaments.pairing.tie_breaks import TIE_BREAKS

_FORMULA_STARTS = ("=", "+", "-", "@")
# Control characters, lone surrogates, and line and paragraph separators.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}

_TRF_NAME_WIDTH = 33
_TRF_TOP_RATING = 9999
_TRF_SYSTEMS = {
    Format.ROUND_ROBIN: "BERGER_ROUNDROBIN",
    Format.SWISS: "FIDE_DUTCH",
    Format.KNOCKOUT: "CUSTOM_KNOCKOUT",
}
_TRF_RESULTS = {
    RoundKind.WON: "1",
    RoundKind.DRAWN: "=",
    RoundKind.LOST: "0",
    RoundKind.WON_BY_FORFEIT: "+",
    RoundKind.LOST_BY_FORFEIT: "-",
    RoundKind.NOT_PLAYED: "-",
}


def csv_of(event: Event) -> bytes:
    """The standings as CSV, with three columns a round. Opponents are given by number."""
    header = ["rank", "number", "name", "rating", "points", *TIE_BREAKS[event.format]]
    for number in range(1, event.rounds_paired + 1):
        header += [f"round {number} {column}" for column in ("opponent", "result", "points")]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    for standing in standings(event):
        entrant = standing.entrant
        row: list[object] = [standing.place, entrant.number, _as_text(entrant.name), entrant.rating]
        row += [standing.points, *standing.tie_breaks]
        for each in standing.rounds:
            row += [each.opponent, each.kind, each.points]
        writer.writerow(row + [None] * (len(header) - len(row)))
    # Excel reads a file as UTF-8 only if it starts with a byte order mark.
    return text.getvalue().encode("utf-8-sig")


def trf_of(event: Event, title: str) -> bytes:
    """The finished rounds as a TRF file, with South as White.

    Checkers refuse a game with no result. Some programs count columns in bytes and some in
    characters, so players' lines are ASCII, and a name that this changes is given in a comment.
    """
    unfinished = {pairing.round for pairing in event.pairings if pairing.verdict is None}
    finished = tuple(pairing for pairing in event.pairings if pairing.round not in unfinished)
    souths = {(pairing.round, pairing.south) for pairing in finished}
    table = standings(replace(event, pairings=finished))
    lines = [
        f"012 {_one_line(title)}",
        f"062 {len(event.entrants)}",
        f"142 {event.rounds}",
        "152 W",  # the top seed has South in the first round
        f"192 {_TRF_SYSTEMS[event.format]}",
    ]
    lines += [
        _trf_player(standing, souths)
        for standing in sorted(table, key=lambda standing: standing.entrant.number)
    ]
    lines += [
        f"### {entrant.number:4} {_one_line(entrant.name)}"
        for entrant in event.entrants
        if _trf_name(entrant) != entrant.name
    ]
    return "".join(f"{line}\r\n" for line in lines).encode()


def _one_line(text: str) -> str:
    spaced = "".join(" " if unicodedata.category(each) in _UNPRINTABLE else each for each in text)
    return spaced.strip()


def _as_text(name: str) -> str:
    """The name, escaped so that a spreadsheet won't run it as a formula, even in full width."""
    name = _one_line(name)
    return f"'{name}" if unicodedata.normalize("NFKC", name).startswith(_FORMULA_STARTS) else name


def _trf_name(entrant: Entrant) -> str:
    plain = unicodedata.normalize("NFKD", _one_line(entrant.name)).encode("ascii", "ignore")
    return plain.decode().strip()[:_TRF_NAME_WIDTH] or f"Player {entrant.number}"


def _trf_player(standing: Standing, souths: set[tuple[int, int]]) -> str:
    entrant = standing.entrant
    rating = min(max(entrant.rating, 0), _TRF_TOP_RATING)
    # The gaps are the columns for sex and title, and for federation, FIDE id and date of birth.
    return (
        f"001 {entrant.number:4}{'':6}{_trf_name(entrant):{_TRF_NAME_WIDTH}} {rating:4}{'':28}"
        f"{standing.points:4.1f} {standing.rank:4}"
    ) + "".join(
        _trf_round(each, is_south=(each.number, entrant.number) in souths)
        for each in standing.rounds
    )


def _trf_round(this: Round, *, is_south: bool) -> str:
    if this.opponent is None:
        return "  0000 - U" if this.points else "  0000 - Z"
    return f"  {this.opponent:4} {'w' if is_south else 'b'} {_TRF_RESULTS[this.kind]}"
