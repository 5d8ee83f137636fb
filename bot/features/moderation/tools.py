"""Moderators' tools. Every order is shown back to its moderator, who must confirm it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.actions import yes_no
from bot.chat.answers import Answer, Changed
from bot.chat.call import Call, bots_have_no_record, nobody_picked
from bot.chat.games.catalogue import ladder_title
from bot.chat.names import place_name
from bot.chat.navigation import pager, to_menu, yes_or_no
from bot.chat.platform import Account, Kind
from bot.chat.screen import Button, Screen, page
from bot.chat.text import Moment, Piece, Text, bold, joined, lines, say
from bot.features.ladder.history import summaries, summary
from bot.features.moderation import actions
from bot.features.moderation.actions import to_moderation
from bot.features.moderation.service.moderation import (
    UNDOABLE,
    Described,
    Moderation,
    not_a_server_manager,
)
from bot.features.moderation.service.orders import Moderator, Order
from bot.features.moderation.service.voiding import Voiding
from bot.games.catalogue import GAMES, VARIANTS
from bot.games.position import Variant
from bot.language import N_, _, plural, translate
from bot.service.game import Game
from bot.service.history import HistoryPage
from bot.service.refusals import Refusal
from storage.moderation import Measure
from storage.records import Place, Player

LOG = "log"
ACTIONS: dict[str, str] = {**{measure.value: measure for measure in Measure}, LOG: LOG}

_QUESTIONS = {
    Measure.BAN: N_(
        "Ban {name} from {where}? They can't start or join games, and are left off the "
        "leaderboards. They forfeit any tournament, but can finish their other games."
    ),
    Measure.UNBAN: N_("Let {name} play in {where} again?"),
    Measure.ABORT: N_(
        "Abort all of {name}'s games and offers in {where} ({games})? Your own rated games go on. "
        "**It can't be undone.**"
    ),
    Measure.VOID: N_(
        "Void all of {name}'s finished games in {where} ({games})? Ratings are worked out again "
        "without them. Games that you lost stay. It can be undone."
    ),
    Measure.RESET: N_(
        "Reset the {game} ratings of {where}? Everyone starts afresh. Games, seasons and stats "
        "stay. It can be undone."
    ),
}
_DEEDS = {
    Measure.BAN: N_("{moderator} banned {name} from {where}."),
    Measure.UNBAN: N_("{moderator} unbanned {name} in {where}."),
    Measure.ABORT: N_("{moderator} aborted {name}'s games in {where} ({games})."),
    Measure.VOID: N_("{moderator} voided {name}'s games in {where} ({games})."),
    Measure.RESET: N_("{moderator} reset the {game} ratings of {where}."),
    Measure.UNDO: N_("{moderator} undid entry {entry}."),
}
_YES = {
    Measure.BAN: N_("Yes, ban"),
    Measure.UNBAN: N_("Yes, unban"),
    Measure.ABORT: N_("Yes, abort"),
    Measure.VOID: N_("Yes, void"),
    Measure.RESET: N_("Yes, reset"),
    Measure.UNDO: N_("Yes, undo"),
}


async def moderate(
    call: Call,
    action: str = "",
    user: Account | None = None,
    number: int | None = None,
    game: Variant | None = None,
    scope: bool = False,
) -> Answer:
    """Handle the `moderate` command, asking by buttons for whatever the order lacks."""
    moderator = await _moderator(call)
    if scope and not moderator.of_server:
        raise not_a_server_manager()
    subject = await _met(call, user) if user else None
    if action == LOG or (action == Measure.UNDO and not number):
        return await log(call, 1)
    if action == Measure.RESET:
        ladder = (game or call.default_game).game
        return await ask(call, Order(Measure.RESET, scope, ladder=ladder))
    if number and action in {Measure.VOID, Measure.UNDO, ""}:
        return await ask(call, Order(Measure(action or Measure.VOID), number=number))
    if subject and action:
        return await ask(call, Order(Measure(action), scope, subject.id))
    if subject:
        return await person(call, subject.id, scope)
    if action == Measure.VOID:
        return await games(call, 1)
    return _overview(await call.use(Moderation).banned(call.visitor.place))


async def person(call: Call, player_id: int, server: bool) -> Answer:
    moderator, place = await _moderator(call), call.visitor.place
    if player_id:
        subject = await call.service.people.member(place, player_id)
    elif call.request.picked:
        subject = await _met(call, call.request.picked)
    else:
        raise nobody_picked()
    bans = await call.use(Moderation).bans_on(subject, place)
    return _person_screen(subject, bans, server=server, may_widen=moderator.of_server)


async def games(call: Call, page: int) -> Answer:
    await _moderator(call)
    return _games_screen(await call.service.history.of_channel(call.visitor, page))


async def ladders(call: Call, server: bool) -> Answer:
    return _ladders_screen(server=server, may_widen=(await _moderator(call)).of_server)


async def log(call: Call, page: int) -> Answer:
    page = max(1, page)
    entries, has_more = await call.use(Moderation).log(await _moderator(call), page)
    return _log_screen(entries, call.visitor.place, page, has_more=has_more)


async def ask(call: Call, order: Order) -> Answer:
    planned = await call.use(Moderation).preview(await _moderator(call), order)
    game = await call.service.games.game(planned.entry.game) if planned.entry.game else None
    return _confirmation(planned, order, call.visitor.place, game)


async def confirm(call: Call, order: Order) -> Answer:
    service, place = call.service, call.visitor.place
    entry_id, ended = await service.use(Moderation).give(await _moderator(call), order)
    await service.use(Voiding).catch_up_for_a_while(place.server_id)
    done = await service.use(Moderation).entry(entry_id)
    is_busy = place.server_id in await service.use(Voiding).servers_waiting()
    if game_id := (done.undoes or done).entry.game:
        ended.append(await service.games.game(game_id))
    receipt = _receipt(done, place, is_busy=is_busy)
    return Changed(tuple(ended), about_a_board=False, follow_up=receipt)


async def _moderator(call: Call) -> Moderator:
    if not await call.moderates():
        raise Refusal("Only this channel's moderators can do that.")
    return Moderator(call.visitor, await call.request.manages_server())


async def _met(call: Call, account: Account) -> Player:
    if account.kind is not Kind.PERSON:
        raise bots_have_no_record()
    return await call.meet(account)


def _overview(banned: Sequence[Player | None]) -> Screen:
    names = joined(_(", "), map(_name, banned))
    picker = actions.MODERATE.button(_("Pick a person"), 0, "no")
    return page(
        _("Moderation"),
        say("Pick a person to ban or unban them, or to abort or void their games."),
        say("Banned here: {names}", names=names) if banned else say("Nobody is banned here."),
        rows=(
            (replace(picker, picks_person=True),),
            (
                actions.MODERATE_GAMES.button(_("Void a game"), 1),
                actions.MODERATE_LADDERS.button(_("Reset ratings"), "no"),
            ),
            (actions.MODERATION_LOG.button(_("Log"), 1), to_menu()),
        ),
    )


def _person_screen(
    subject: Player, bans: tuple[bool, bool], *, server: bool, may_widen: bool
) -> Screen:
    def order(label: str, measure: Measure) -> Button:
        return actions.ASK_ORDER.button(label, str(Order(measure, server, subject.id)))

    ban = order(_("Unban"), Measure.UNBAN) if bans[server] else order(_("Ban"), Measure.BAN)
    other = actions.MODERATE.button(_scope(server=not server), subject.id, yes_no(not server))
    return page(
        _("Moderation"),
        joined(" · ", [bold(subject.name), _scope(server=server)]),
        say("They are banned from this channel.") if bans[0] else None,
        say("They are banned from all channels.") if bans[1] else None,
        rows=(
            (ban, order(_("Abort games"), Measure.ABORT), order(_("Void games"), Measure.VOID)),
            (*([other] if may_widen else []), to_moderation(_("Back"))),
        ),
    )


def _games_screen(found: HistoryPage) -> Screen:
    buttons = tuple(
        actions.ASK_ORDER.button(f"#{game.id}", str(Order(Measure.VOID, number=game.id)))
        for game in found.games
    )
    turning = pager(found.number, found.pages, actions.MODERATE_GAMES)
    rows = (buttons, (*turning, to_moderation(_("Back"))))
    return page(_("Void a game"), *summaries(found), rows=rows)


def _ladders_screen(*, server: bool, may_widen: bool) -> Screen:
    choices = tuple(
        actions.ASK_ORDER.button(ladder_title(game), str(Order(Measure.RESET, server, ladder=game)))
        for game in GAMES
        if VARIANTS[game].rated
    )
    other = actions.MODERATE_LADDERS.button(_scope(server=not server), yes_no(not server))
    rows = (choices, (*([other] if may_widen else []), to_moderation(_("Back"))))
    return page(_("Reset ratings"), _scope(server=server), rows=rows)


def _scope(*, server: bool) -> str:
    return _("All channels") if server else _("This channel")


def _confirmation(planned: Described, order: Order, here: Place, game: Game | None) -> Screen:
    if game:
        question = say("Void this game? Ratings are worked out again without it. It can be undone.")
        text = lines(summary(game), question)
    elif planned.undoes:
        text = lines(_deed(planned.undoes, here), say("Undo this? Ratings are worked out again."))
    else:
        text = say(_QUESTIONS[order.measure], **_facts(planned, here))
    yes = actions.ORDER.button(translate(_YES[order.measure]), str(order))
    return Screen(text, rows=yes_or_no(yes, _("No, leave it")))


def _receipt(done: Described, here: Place, *, is_busy: bool) -> Screen:
    wait = say("Ratings are still being worked out. That goes on by itself.") if is_busy else None
    buttons = (*_undo([done], _("Undo")), actions.MODERATION_LOG.button(_("Log"), 1))
    return page(
        _("Moderation"), _deed(done, here), wait, rows=[(*buttons, to_moderation(_("Back")))]
    )


def _log_screen(
    entries: Sequence[Described], here: Place, number: int, *, has_more: bool
) -> Screen:
    listed = [
        joined(
            " ",
            [
                bold(f"[{each.entry.id}]"),
                _deed(each, here),
                _("(undone)") if each.entry.undone else None,
                Moment(each.entry.at),
            ],
        )
        for each in entries
    ]
    turning = pager(number, number + has_more, actions.MODERATION_LOG)
    return page(
        _("Moderation log"),
        *(listed or [say("Nothing has been logged.")]),
        rows=(_undo(entries), (*turning, to_moderation(_("Back")))),
    )


def _undo(entries: Sequence[Described], label: str = "") -> tuple[Button, ...]:
    return tuple(
        actions.ASK_ORDER.button(
            label or _("Undo {entry}", entry=entry.id), str(Order(Measure.UNDO, number=entry.id))
        )
        for entry in (each.entry for each in entries)
        if entry.action in UNDOABLE and not entry.undone
    )


def _deed(done: Described, here: Place) -> Text:
    facts = _facts(done, here)
    if done.entry.game:
        return say("{moderator} voided game #{number}.", number=done.entry.game, **facts)
    return say(_DEEDS[done.entry.action], **facts)


def _facts(done: Described, here: Place) -> dict[str, Piece]:
    entry, place = done.entry, done.place
    where = place_name(place, here) if place.channel else _("all channels")
    return {
        "moderator": _name(done.moderator),
        "name": _name(done.subject),
        "where": _("this channel") if place.id == here.id else where,
        "games": plural("{count} game", "{count} games", entry.games),
        "game": ladder_title(entry.ladder) if entry.ladder else "",
        "entry": entry.undoes or 0,
    }


def _name(player: Player | None) -> Piece:
    return bold(player.name) if player else _("a former player")
