"""An organiser's private screens."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.language import _
from bot.chat.screen import Screen, page
from bot.chat.screens.play.dialogs import yes_or_no
from bot.chat.screens.tournaments.wording import name_of, pairing_text, title
from bot.chat.text import bold, lines, say
from bot.pairing.event import Verdict
from bot.service.tournaments.organising import corrections
from bot.service.tournaments.reports import Report
from storage.records import Player
from storage.tournaments import PairingRecord, Tournament


def tools(tournament: Tournament) -> Screen:
    picker = replace(
        actions.ASK_REMOVE.button(_("Remove a player"), tournament.id), picks_person=True
    )
    correct = actions.ROUND.button(_("Correct a result"), tournament.id, tournament.round, 1)
    call_off = actions.ASK_CALL_OFF_EVENT.button(_("Call it off"), tournament.id)
    is_live = tournament.deadline is not None
    rows = (
        (picker,) if is_live else (),
        (*([correct] if tournament.round else []), *([call_off] if is_live else [])),
        (actions.STANDINGS.button(_("Back"), tournament.id, 1),),
    )
    return page(title(tournament), say("Nobody can decide a pairing that they play in."), rows=rows)


def confirm_calling_off(tournament: Tournament) -> Screen:
    text = lines(
        say("Call off {name}? **It can't be undone.**", name=bold(title(tournament))),
        say("Its unfinished games are aborted, and it has no winner.")
        if tournament.round
        else None,
        say("It won't be held again next week.") if tournament.weekly else None,
    )
    yes = actions.CALL_OFF_EVENT.button(_("Yes, call it off"), tournament.id)
    return Screen(text, rows=yes_or_no(yes, _("No, leave it")))


def confirm_removal(tournament_id: int, player: Player) -> Screen:
    text = say(
        "Remove {name}? They forfeit any pairing that they are in, and can't come back.",
        name=bold(player.name),
    )
    yes = actions.REMOVE.button(_("Yes, remove"), tournament_id, player.id)
    return Screen(text, rows=yes_or_no(yes, _("No, leave it")))


def removed(player: Player) -> Screen:
    return Screen(say("{name} has been removed.", name=bold(player.name)))


def correction(report: Report, pairing: PairingRecord) -> Screen:
    tournament = report.tournament
    south, north = (
        name_of(report.numbered[number or 0]) for number in (pairing.south, pairing.north)
    )
    labels = {
        Verdict.SOUTH_WON: f"1–0 {south}",
        Verdict.DRAWN: _("½–½ a draw"),
        Verdict.NORTH_WON: f"0–1 {north}",
        Verdict.NOT_PLAYED: _("0–0 no result"),
    }
    buttons = tuple(
        actions.CORRECT.button(labels[verdict], tournament.id, pairing.id, verdict)
        for verdict in corrections(tournament, pairing)
    )
    return page(
        _("Correct a result"),
        pairing_text(report, pairing),
        say("It will be marked as corrected. Ratings don't change."),
        None if pairing.verdict else say("Its game, which is still being played, will be aborted."),
        rows=(buttons, (actions.ROUND.button(_("Back"), tournament.id, pairing.round, 1),)),
    )
