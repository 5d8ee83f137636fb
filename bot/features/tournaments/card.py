"""A tournament's two public messages: its live card, and its result."""

from contextlib import AbstractContextManager

from bot.chat.screen import Button, Row, Screen, Tone
from bot.chat.text import Mention, Moment, Piece, SmallPrint, Text, bold, joined, lines, say
from bot.features.learn.actions import to_rules
from bot.features.tournaments import actions
from bot.features.tournaments.pairing.event import Format
from bot.features.tournaments.service.entering import takes_entries
from bot.features.tournaments.service.reports import Report
from bot.features.tournaments.service.stages import MOST_LAPSES, podium, ready
from bot.features.tournaments.service.timing import CHECK_IN, awaits_check_in
from bot.features.tournaments.wording import (
    MEDALS,
    figure,
    name_of,
    pairing_text,
    round_name,
    terms,
    title,
)
from bot.games.catalogue import VARIANTS
from bot.language import _, language_of, plural, speaking
from storage.tournament_posts import Post, PostKind
from storage.tournaments import Entry, Stage, Status, Tournament

NAMED = 8
MENTIONED = 50
"""As many as fit in a Discord message."""
LEADERS = 3
GAMES_LISTED = 8


def post_screen(post: Post, report: Report) -> Screen:
    with _in_its_language(report.tournament):
        return _result(report) if post.kind == PostKind.RESULT else _card(report)


def stub(tournament: Tournament) -> Screen:
    """The text that replaces an old card where it can't be deleted."""
    with _in_its_language(tournament):
        return Screen(say("This card of {name} is no longer in use.", name=title(tournament)))


def thread_title(tournament: Tournament) -> str:
    with _in_its_language(tournament):
        return title(tournament)


def _in_its_language(tournament: Tournament) -> AbstractContextManager[None]:
    place = tournament.place
    return speaking(
        language_of(place.settings.language, tournament.board_language, place.server_locale)
    )


def _card(report: Report) -> Screen:
    tournament = report.tournament
    if tournament.stage in {Stage.OPEN, Stage.CHECK_IN}:
        state, rows = before_the_start(report, calling=True), entry_buttons(tournament)
    elif tournament.stage is Stage.PLAYING:
        state, rows = _progress(report), _playing_buttons(tournament)
    else:
        state, rows = _ending(tournament), (_views(tournament),) if report.table else ()
    return Screen(
        lines(joined(" ", ["🏆", bold(title(tournament))]), terms(tournament), state), rows=rows
    )


def before_the_start(report: Report, *, calling: bool) -> Text:
    tournament = report.tournament
    assert tournament.deadline is not None
    entered = [entry for entry in report.entries if entry.player and entry.status is Status.IN]
    if tournament.stage is Stage.CHECK_IN:
        missing = [entry for entry in entered if not entry.checked_in]
        return lines(
            say("Check in to play. It starts {when}.", when=Moment(tournament.deadline)),
            say("Checked in ({count}): {names}", **_listed(ready(tournament, entered))),
            say(
                "Waiting for {names}",
                names=_called(missing) if calling else _listed(missing)["names"],
            )
            if missing
            else None,
        )
    when = Moment(tournament.starts_at or tournament.deadline)
    organiser = bold(report.organiser.name) if report.organiser else _("a moderator")
    by_hand = say("It starts when {name} presses Start, or else {when}.", name=organiser, when=when)
    check_in = _("You will be asked to check in {count} minutes before.", count=CHECK_IN // 60)
    return lines(
        joined(
            " ",
            [
                say("It starts {when}.", when=when) if tournament.starts_at else by_hand,
                _("It is held every week.") if tournament.weekly else None,
            ],
        ),
        say("Players ({count}): {names}", **_listed(entered)),
        SmallPrint(check_in) if awaits_check_in(tournament) else None,
    )


def _listed(entries: list[Entry]) -> dict[str, Piece]:
    names = _some([bold(name_of(entry)) for entry in entries], NAMED) or _("nobody yet")
    return {"count": len(entries), "names": names}


def _called(entries: list[Entry]) -> Text:
    return _some([Mention(e.player.user, e.player.name) for e in entries if e.player], MENTIONED)


def _some(names: list[Piece], most: int) -> Text:
    more = len(names[most:])
    rest = plural("and {count} more", "and {count} more", more) if more else None
    return joined(_(", "), [*names[:most], rest])


def entry_buttons(tournament: Tournament) -> tuple[Row, ...]:
    label = _("Check in") if tournament.stage is Stage.CHECK_IN else _("Join")
    return (
        (
            actions.ENTER.button(label, tournament.id, tone=Tone.PRIMARY),
            actions.ASK_LEAVE.button(_("Leave"), tournament.id),
            actions.BEGIN.button(_("Start"), tournament.id),
            actions.MANAGE.button(_("Manage"), tournament.id),
        ),
        (to_format(tournament), to_rules(VARIANTS[tournament.variant])),
    )


def to_format(tournament: Tournament) -> Button:
    return actions.EVENT_RULES.button(_("How it works"), tournament.id)


def _progress(report: Report) -> Text:
    tournament = report.tournament
    assert tournament.deadline is not None
    if not tournament.round:
        return say("The first round is being paired…")
    games = [p for p in report.pairings if p.round == tournament.round and p.north]
    done = _(
        "{done} of {count} decided", done=sum(bool(p.verdict) for p in games), count=len(games)
    )
    leaders: list[Piece] = [
        joined(" ", [bold(name_of(report.numbered[each.entrant.number])), figure(each.points)])
        for each in report.table[:LEADERS]
        if each.points
    ]
    has_leaders = leaders and tournament.format != Format.KNOCKOUT
    return lines(
        joined(" · ", [bold(round_name(tournament, tournament.round)), done]),
        *(pairing_text(report, each) for each in games[:GAMES_LISTED]),
        plural("and {count} more", "and {count} more", more)
        if (more := len(games[GAMES_LISTED:]))
        else None,
        say("Its deadline is {when}.", when=Moment(tournament.deadline)),
        say("Leading: {names}", names=joined(_(", "), leaders)) if has_leaders else None,
    )


def _playing_buttons(tournament: Tournament) -> tuple[Row, ...]:
    late = [actions.ENTER.button(_("Join"), tournament.id)] if takes_entries(tournament) else []
    return (
        (
            actions.MY_GAME.button(_("My game"), tournament.id, tone=Tone.PRIMARY),
            *_views(tournament),
        ),
        (*late, actions.ASK_LEAVE.button(_("Leave"), tournament.id), to_format(tournament)),
    )


def _views(tournament: Tournament) -> tuple[Button, ...]:
    standings = actions.STANDINGS.button(_("Standings"), tournament.id, 1)
    if tournament.format == Format.KNOCKOUT:
        return actions.BRACKET.button(_("Bracket"), tournament.id, 1), standings
    return (standings,)


def _ending(tournament: Tournament) -> Text:
    if tournament.stage is Stage.FINISHED:
        return say("It is over.")
    if tournament.stage is Stage.CANCELLED:
        return say("It was called off.")
    stopped = tournament.weekly and tournament.lapses >= MOST_LAPSES
    return lines(
        say("It didn't start, because it had fewer than two players."),
        say("After {count} such weeks, it won't be repeated.", count=MOST_LAPSES)
        if stopped
        else None,
    )


def _result(report: Report) -> Screen:
    tournament, won = report.tournament, podium(report.tournament, report.table)
    places = []
    for rank, medal in MEDALS.items():
        if sharing := [each for each in won if each.place == rank]:
            entries = [report.numbered[each.entrant.number] for each in sharing]
            names: list[Piece] = [
                Mention(e.player.user, e.player.name)
                if e.player and e.player.preferences.notices
                else bold(name_of(e))
                for e in entries
            ]
            points = (
                None if tournament.format == Format.KNOCKOUT else f"({figure(sharing[0].points)})"
            )
            places.append(joined(" ", [medal, _some(names, NAMED), points]))
    if all(each.entrant.no_show for each in report.table):
        places = [say("Nobody played, so it has no winner.")]
    elif not (won and any(each.place == 1 for each in report.table)):
        places.insert(0, say("It has no winner."))
    text = lines(say("🏆 {name} is over.", name=bold(title(tournament))), *places)
    return Screen(text, rows=(_views(tournament),))
