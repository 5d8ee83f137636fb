"""What a tournament's organiser or a moderator can do to it."""

from dataclasses import replace

from bot.chat.answers import Answer
from bot.chat.call import Call, nobody_picked
from bot.chat.navigation import yes_or_no
from bot.chat.screen import Form, Screen, page
from bot.chat.text import bold, lines, say
from bot.features.tournaments import actions, results
from bot.features.tournaments.following import official
from bot.features.tournaments.pairing.event import Verdict
from bot.features.tournaments.runner import card_changed
from bot.features.tournaments.service.entering import wrong_stage
from bot.features.tournaments.service.organising import (
    LONGEST_NAME,
    Organising,
    cannot_correct,
    corrections,
)
from bot.features.tournaments.service.reports import Report, Reports
from bot.features.tournaments.wording import name_of, pairing_text, start_text, title
from bot.language import _
from storage.records import Player
from storage.tournaments import PairingRecord, Stage, Tournament


async def begin(call: Call, tournament_id: int) -> Answer:
    await call.use(Organising).start(tournament_id, await official(call))
    return card_changed(call, tournament_id)


async def manage(call: Call, tournament_id: int) -> Answer:
    return tools(await call.use(Organising).managed(tournament_id, await official(call)))


async def reschedule(call: Call, tournament_id: int, starts_at: int) -> Answer:
    moved = await call.use(Organising).reschedule(tournament_id, await official(call), starts_at)
    return card_changed(call, tournament_id, tools(moved))


async def ask_rename(call: Call, tournament_id: int) -> Answer:
    """Open the form for a new name. `rename` checks permission, as a form must open at once."""
    report = await call.use(Reports).here(call.visitor, tournament_id)
    return name_form(report.tournament)


async def rename(call: Call, tournament_id: int) -> Answer:
    if not (name := (call.request.entered or "").strip()):
        return await manage(call, tournament_id)
    renamed = await call.use(Organising).rename(tournament_id, await official(call), name)
    return card_changed(call, tournament_id, tools(renamed))


async def ask_call_off(call: Call, tournament_id: int) -> Answer:
    tournament = await call.use(Organising).managed(tournament_id, await official(call))
    if tournament.deadline is None:
        raise wrong_stage(tournament.stage)
    return confirm_calling_off(tournament)


async def call_off(call: Call, tournament_id: int) -> Answer:
    await call.use(Organising).call_off(tournament_id, await official(call))
    return card_changed(call, tournament_id, Screen(say("The tournament is called off.")))


async def ask_remove(call: Call, tournament_id: int) -> Answer:
    if call.request.picked is None:
        raise nobody_picked()
    player = await call.meet(call.request.picked)
    await call.use(Organising).check_remove(tournament_id, await official(call), player)
    return confirm_removal(tournament_id, player)


async def remove(call: Call, tournament_id: int, player_id: int) -> Answer:
    player = await call.service.people.member(call.visitor.place, player_id)
    ended = await call.use(Organising).remove(tournament_id, await official(call), player)
    return card_changed(call, tournament_id, removed(player), ended)


async def ask_correct(call: Call, tournament_id: int, pairing_id: int) -> Answer:
    await call.use(Organising).managed(tournament_id, await official(call))
    report = await call.use(Reports).here(call.visitor, tournament_id)
    pairing = next((each for each in report.pairings if each.id == pairing_id), None)
    if pairing is None or not corrections(report.tournament, pairing):
        raise cannot_correct()
    return correction(report, pairing)


async def correct(call: Call, tournament_id: int, pairing_id: int, verdict: Verdict) -> Answer:
    ended = await call.use(Organising).correct(
        tournament_id, await official(call), pairing_id, verdict
    )
    report = await call.use(Reports).here(call.visitor, tournament_id)
    return card_changed(call, tournament_id, results.round_with(report, pairing_id), ended)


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
