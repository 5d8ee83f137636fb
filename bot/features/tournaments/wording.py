"""How a tournament's terms, players and results are written, the same on every screen."""

from datetime import datetime

from babel.dates import format_skeleton

from bot.chat.games.catalogue import title_of
from bot.chat.parsing.durations import clock_text
from bot.chat.parsing.zones import zone_label
from bot.chat.text import Text, joined, say
from bot.features.play.fairness import half_points
from bot.features.tournaments.pairing.event import Format, Verdict
from bot.features.tournaments.service.reports import Report
from bot.games.catalogue import VARIANTS
from bot.language import N_, _, spoken_language, translate
from bot.service.calendar import zone_named
from storage.tournaments import Entry, PairingRecord, Tournament

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_FORMATS = {
    None: N_("Automatic format"),
    Format.ROUND_ROBIN: N_("Round robin"),
    Format.SWISS: N_("Swiss"),
    Format.KNOCKOUT: N_("Knockout"),
}
_SCORES: dict[str | None, str] = {
    Verdict.SOUTH_WON: "1–0",
    Verdict.DRAWN: "½–½",
    Verdict.NORTH_WON: "0–1",
    Verdict.SOUTH_BY_FORFEIT: "1–0",
    Verdict.NORTH_BY_FORFEIT: "0–1",
    Verdict.NOT_PLAYED: "0–0",
}


def title(tournament: Tournament) -> str:
    game = title_of(VARIANTS[tournament.variant])
    return tournament.name or _("{game} tournament #{number}", game=game, number=tournament.id)


def format_name(kind: str | None) -> str:
    return translate(_FORMATS[Format(kind) if kind else None])


def games_name(*, single: bool) -> str:
    return _("single games") if single else _("two-game matches")


def terms(tournament: Tournament) -> Text:
    return joined(
        " · ",
        [
            title_of(VARIANTS[tournament.variant]) if tournament.name else None,
            format_name(tournament.format) if tournament.format else None,
            games_name(single=tournament.single),
            _("Fair starts") if tournament.fair_starts else None,
            _("Casual") if tournament.casual else _("Rated"),
            clock_text(tournament.clock),
        ],
    )


def start_text(starts_at: float | None, zone: str) -> Text:
    """The start time for the organiser, with weekday and zone so that a mistake is seen."""
    if not starts_at:
        return say("It starts when you press Start.")
    start = datetime.fromtimestamp(starts_at, zone_named(zone))
    return say(
        "It starts {day}, {time} ({zone}).",
        day=day_text(start),
        time=start.strftime("%H:%M"),
        zone=zone_label(zone),
    )


def day_text(moment: datetime) -> str:
    return format_skeleton("MMMEd", moment.replace(tzinfo=None), locale=spoken_language())


def name_of(entry: Entry) -> str:
    return entry.player.name if entry.player else _("a former player")


def round_name(tournament: Tournament, number: int) -> str:
    to_come = tournament.rounds - number
    if tournament.format == Format.KNOCKOUT and to_come < 3:
        return (_("Final"), _("Semi-finals"), _("Quarter-finals"))[to_come]
    return _("Round {number} of {rounds}", number=number, rounds=tournament.rounds)


def pairing_text(report: Report, pairing: PairingRecord) -> str:
    south = name_of(report.numbered[pairing.south])
    if pairing.north is None:
        return _("{name} has a bye", name=south)
    north = name_of(report.numbered[pairing.north])
    if pairing.verdict is None:
        return _("{south} v {north}", south=south, north=north)
    return f"{south} {_SCORES[pairing.verdict]} {north}"


def figure(points: float) -> str:
    """Points as text, such as 2½, or 2.25 for a tie-break that comes to a quarter."""
    return half_points(points) if 2 * points % 1 == 0 else f"{points:g}"
