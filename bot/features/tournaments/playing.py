"""Playing in a tournament: the list of them, entering one, and a person's game in it."""

from collections.abc import Sequence

from bot.chat.answers import Answer, Changed
from bot.chat.call import Call
from bot.chat.navigation import link_to, pager, to_menu, yes_or_no
from bot.chat.parsing.durations import duration
from bot.chat.screen import Screen, Tone, page
from bot.chat.text import Moment, Piece, Text, bold, joined, say
from bot.features.play.actions import BOARD
from bot.features.tournaments import actions
from bot.features.tournaments.actions import to_tournaments
from bot.features.tournaments.card import before_the_start, entry_buttons
from bot.features.tournaments.pairing.event import Format
from bot.features.tournaments.runner import card_changed
from bot.features.tournaments.service.entering import Entering, not_entered, wrong_stage
from bot.features.tournaments.service.plans import Plan
from bot.features.tournaments.service.reports import Report, Reports
from bot.features.tournaments.service.timing import CHECK_IN, awaits_check_in, round_length
from bot.features.tournaments.wording import MEDALS, name_of, pairing_text, round_name, terms, title
from bot.games.fair import fair_starts
from bot.games.position import Variant
from bot.language import N_, _, plural
from bot.service.clocks import MINUTE
from storage.records import Board
from storage.tournaments import Entry, Stage, Status, Tournament

TROPHIES_NAMED = 3
_HOW_PAIRED: dict[str | None, str] = {
    None: N_("Under eight players, everyone meets everyone. With more, it is a Swiss."),
    Format.ROUND_ROBIN: N_("Everyone meets everyone."),
    Format.SWISS: N_("Each round you meet someone new, with about as many points as you."),
    Format.KNOCKOUT: N_(
        "Lose, and you are out. If a pairing is level, one more game decides it: the higher seed "
        "has South, and must win."
    ),
}
_OUT = {
    Status.LEFT: N_("You have left the tournament."),
    Status.NO_SHOW: N_("You were withdrawn, because you missed your first game or two in a row."),
    Status.REMOVED: N_("You were removed from the tournament."),
}


async def listing(call: Call, page: int = 1) -> Answer:
    listed, has_more = await call.use(Reports).listing(call.visitor, max(1, page))
    return _listing_screen(listed, max(1, page), usual_plan(call), has_more=has_more)


async def enter(call: Call, tournament_id: int) -> Answer:
    tournament = await call.use(Entering).join(tournament_id, call.visitor)
    return card_changed(call, tournament_id, entered(tournament))


async def ask_leave(call: Call, tournament_id: int) -> Answer:
    tournament = await call.use(Entering).check_leave(tournament_id, call.visitor)
    if tournament.stage is Stage.PLAYING:
        return confirm_leaving(tournament)
    return await leave(call, tournament_id)


async def leave(call: Call, tournament_id: int) -> Answer:
    ended = await call.use(Entering).leave(tournament_id, call.visitor)
    return card_changed(call, tournament_id, Screen(say("You have left the tournament.")), ended)


async def my_game(call: Call, tournament_id: int) -> Answer:
    report = await call.use(Reports).here(call.visitor, tournament_id)
    if (entry := report.entry_of(call.visitor.player)) is None:
        raise not_entered(call.visitor.player)
    board = await call.use(Reports).board_of(report, report.current_pairing(entry))
    return _my_game_screen(report, entry, board)


async def show_up(call: Call, game_id: int) -> Answer:
    game = await call.service.moves.show_up(game_id, call.visitor)
    if game.turn is game.side_of(call.visitor):
        return Screen(say("It is your turn, so make a move."))
    return Changed((game,))


async def rules(call: Call, tournament_id: int) -> Answer:
    return _rules_screen((await call.use(Reports).here(call.visitor, tournament_id)).tournament)


def _listing_screen(
    listed: Sequence[tuple[Tournament, int]], number: int, usual: Plan, *, has_more: bool
) -> Screen:
    text = [
        joined(
            " · ",
            [
                joined(" ", [f"#{each.id}" if each.name else None, bold(title(each))]),
                plural("{count} player", "{count} players", count),
                _state(each),
            ],
        )
        for each, count in listed
    ]
    new = actions.PLAN.button(_("New tournament"), "new", str(usual))
    return page(
        _("Tournaments"),
        *(text or [say("This channel has had no tournament yet.")]),
        rows=(
            tuple(actions.STANDINGS.button(f"#{each.id}", each.id, 1) for each, _count in listed),
            (*pager(number, number + has_more, actions.TOURNAMENTS), new, to_menu()),
        ),
    )


def _state(tournament: Tournament) -> Piece:
    if tournament.stage is Stage.PLAYING:
        return round_name(tournament, max(1, tournament.round))
    if tournament.deadline is None:
        return _("finished") if tournament.stage is Stage.FINISHED else _("called off")
    when = tournament.starts_at
    return say("starts {when}", when=Moment(when)) if when else _("open to join")


def entry_list(report: Report) -> Screen:
    """The page of a tournament that hasn't started: its terms and who has entered."""
    tournament = report.tournament
    if tournament.deadline is None:
        raise wrong_stage(tournament.stage)
    rows = (*entry_buttons(tournament), (to_tournaments(_("Back")),))
    return page(
        title(tournament), terms(tournament), before_the_start(report, calling=False), rows=rows
    )


def entered(tournament: Tournament) -> Screen:
    if awaits_check_in(tournament):
        check_in = say(
            "You are in. To play, check in when I ask, {count} minutes before the start.",
            count=CHECK_IN // MINUTE,
        )
        return Screen(check_in)
    if tournament.stage is Stage.PLAYING:
        news = say("You are in, from round {number}.", number=tournament.round + 1)
    else:
        news = (
            say("You are checked in.") if tournament.stage is Stage.CHECK_IN else say("You are in.")
        )
    limit = duration(tournament.clock)
    told = say("I'll tell you when your game is ready. You then have {time} to move.", time=limit)
    return Screen(joined(" ", [news, told]))


def confirm_leaving(tournament: Tournament) -> Screen:
    text = say(
        "Leave {name}? You resign any game that you have in it, and can't come back.",
        name=bold(title(tournament)),
    )
    return Screen(
        text,
        rows=yes_or_no(actions.LEAVE.button(_("Yes, leave"), tournament.id), _("No, keep playing")),
    )


def _my_game_screen(report: Report, entry: Entry, board: Board | None) -> Screen:
    tournament = report.tournament
    buttons = [actions.STANDINGS.button(_("Standings"), tournament.id, 1)]
    if entry.number:
        buttons.append(actions.ENTRANT.button(_("My results"), tournament.id, entry.number))
    pairing = report.current_pairing(entry)
    if board and pairing and not pairing.verdict:
        show = BOARD.button(_("Show the board"), board.game_id, tone=Tone.PRIMARY)
        buttons.insert(0, show)
    return page(title(tournament), _situation(report, entry, board), rows=[tuple(buttons)])


def _situation(report: Report, entry: Entry, board: Board | None) -> Text:
    tournament, pairing = report.tournament, report.current_pairing(entry)
    if entry.status in _OUT:
        return say(_OUT[entry.status])
    if tournament.deadline is None:
        return say("It is over.")
    if pairing is None:
        is_out = tournament.format == Format.KNOCKOUT and tournament.round
        return say("You have been knocked out.") if is_out else say("You play from the next round.")
    if pairing.verdict or pairing.north is None:
        rest = say("The round goes on until its other games are over.")
        return joined("\n", [pairing_text(report, pairing), rest])
    other = pairing.north if pairing.south == entry.number else pairing.south
    name = bold(name_of(report.numbered[other]))
    if board is None:
        return say("You play {name}. Your board is on its way.", name=name)
    link = link_to(board, _("game #{number}", number=board.game_id))
    return say("You are playing {name} in {game}.", name=name, game=link)


def _rules_screen(tournament: Tournament) -> Screen:
    one = say("A pairing is one game. A win is a point, and a draw is half.")
    two = say(
        "A pairing is two games with sides swapped. Whoever is ahead over both gets the point."
    )
    length = round_length(tournament.clock, single=tournament.single)
    return page(
        _("How it works"),
        say(_HOW_PAIRED[tournament.format]),
        one if tournament.single else two,
        say(
            "Show up to each game within {time}, or you forfeit it. Miss your first game, or two "
            "in a row, and you are withdrawn.",
            time=duration(tournament.clock),
        ),
        say(
            "A round lasts at most {time}. Whoever has taken over two thirds of the time then "
            "loses; otherwise the score decides.",
            time=duration(length),
        ),
        say("Someone who leaves or is removed forfeits their pairing. Earlier results stand."),
        rows=[(actions.STANDINGS.button(_("Standings"), tournament.id, 1), to_menu())],
    )


def trophies(won: Sequence[tuple[Tournament, int]]) -> list[Piece]:
    """Lines that name a person's trophies, for their stats."""
    named: list[Piece] = [f"{MEDALS[rank]} {title(each)}" for each, rank in won[:TROPHIES_NAMED]]
    if more := len(won[TROPHIES_NAMED:]):
        named.append(plural("and {count} more trophy", "and {count} more trophies", more))
    return named


def usual_plan(call: Call, game: Variant | None = None) -> Plan:
    settings, variant = call.visitor.place.settings, game or call.default_game
    fair = settings.fair and bool(fair_starts(variant))
    return Plan(variant, fair=fair)
