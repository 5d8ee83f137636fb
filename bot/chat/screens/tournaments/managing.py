"""An organiser's private screens."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.screen import Form, Screen, page
from bot.chat.screens.play.dialogs import yes_or_no
from bot.chat.screens.tournaments.wording import name_of, pairing_text, start_text, title
from bot.chat.text import bold, lines, say
from bot.language import _
from bot.pairing.event import Verdict
from bot.service.tournaments.organising import LONGEST_NAME, corrections
from bot.service.tournaments.reports import Report
from storage.records import Player
from storage.tournaments import PairingRecord, Stage, Tournament


def tools(tournament: Tournament) -> Screen:
    number, is_live = tournament.id, tournament.deadline is not None
    picker = replace(actions.ASK_REMOVE.button(_("Remove a player"), number), picks_person=True)
    if tournament.stage in {Stage.OPEN, Stage.CHECK_IN}:
        text = start_text(tournament.starts_at, tournament.time_zone)
        starts_at = int(tournament.starts_at or 0)
        changes = [actions.PICK_START.button(_("Change time"), number, "open", starts_at)]
    else:
        text = say("Nobody can decide a pairing that they play in.")
        correct = actions.ROUND.button(_("Correct a result"), number, tournament.round, 1)
        changes = [correct] if tournament.round else []
    call_off = [actions.ASK_CALL_OFF_EVENT.button(_("Call it off"), number)] if is_live else []
    rows = (
        (*changes, actions.ASK_RENAME.button(_("Rename"), number)),
        (picker,) if is_live else (),
        (*call_off, actions.STANDINGS.button(_("Back"), number, 1)),
    )
    return page(title(tournament), text, rows=rows)


def name_form(tournament: Tournament) -> Screen:
    submit = actions.RENAME.button(_("Rename"), tournament.id)
    form = Form(_("Name"), "", title(tournament), submit, room=LONGEST_NAME)
    return Screen(say("Type a new name for {name}.", name=bold(title(tournament))), form=form)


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
