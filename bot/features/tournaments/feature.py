"""Tournaments' commands, buttons, setting and jobs."""

from bot.chat.delivery.scheduler import PlatformJob
from bot.chat.feature import Feature, Topic, route
from bot.chat.parsing.command import argument, command
from bot.chat.parsing.options import Choice, Flag, GameNumber, Title, When, Zone
from bot.chat.settings import Setting, among
from bot.features.play.arguments import CASUAL, CLOCK, FAIR, GAME, RULES
from bot.features.tournaments import actions, following, managing, planning, playing, start_time
from bot.features.tournaments.pairing.event import Format
from bot.features.tournaments.runner import due_cards, due_rounds
from bot.features.tournaments.service.listener import TournamentListener
from bot.language import N_, _

FEATURE = Feature(
    commands={
        Topic("tournaments", N_("Tournaments")): (
            command(
                "tournament new",
                N_("Set up a tournament"),
                planning.new,
                format=argument(
                    Choice(
                        "format",
                        N_("By default, the number of players picks one"),
                        {f.value: f for f in Format},
                    )
                ),
                game=GAME,
                fair=FAIR,
                single=argument(
                    Flag(
                        "single", N_("One game for each pairing, instead of two"), opposite="match"
                    )
                ),
                casual=CASUAL,
                clock=CLOCK,
                name=argument(Title("name", N_("What it is called"))),
                start=argument(
                    When("start", N_("When it starts, such as 18:00, friday 6pm or in 2h"))
                ),
                zone=argument(Zone("zone", N_("The start's time zone, if not the channel's"))),
                weekly=argument(Flag("weekly", N_("Hold it every week"))),
                rules=RULES,
            ),
            command(
                "tournament standings",
                N_("See how a tournament stands"),
                following.standings_of,
                number=argument(
                    GameNumber("number", N_("The tournament's number, if not the latest"))
                ),
            ),
            command(
                "tournament list", N_("List this channel's tournaments"), playing.listing
            ).as_page(),
        ),
    },
    routes=(
        route(actions.TOURNAMENTS, playing.listing),
        route(actions.ENTER, playing.enter),
        route(actions.ASK_LEAVE, playing.ask_leave),
        route(actions.LEAVE, playing.leave),
        route(actions.MY_GAME, playing.my_game),
        route(actions.HERE, playing.show_up),
        route(actions.EVENT_RULES, playing.rules),
        route(actions.STANDINGS, following.standings),
        route(actions.CROSSTABLE, following.crosstable),
        route(actions.BRACKET, following.knockout_bracket),
        route(actions.ASK_ZONE, start_time.ask_zone),
        route(actions.TYPE_ZONE, start_time.type_zone),
        route(actions.ROUND, following.round_page),
        route(actions.ENTRANT, following.entrant),
        route(actions.EXPORT_EVENT, following.export),
        route(actions.PLAN, planning.plan),
        route(actions.PLAN_START, start_time.plan_start),
        route(actions.CREATE, planning.create),
        route(actions.BEGIN, managing.begin),
        route(actions.ASK_CALL_OFF_EVENT, managing.ask_call_off),
        route(actions.CALL_OFF_EVENT, managing.call_off),
        route(actions.MANAGE, managing.manage),
        route(actions.PICK_START, start_time.pick_start),
        route(actions.RESCHEDULE, managing.reschedule),
        route(actions.ASK_START, start_time.ask_start),
        route(actions.TYPE_START, start_time.type_start),
        route(actions.ASK_RENAME, managing.ask_rename),
        route(actions.RENAME, managing.rename),
        route(actions.ASK_REMOVE, managing.ask_remove),
        route(actions.REMOVE, managing.remove),
        route(actions.ASK_CORRECT, managing.ask_correct),
        route(actions.CORRECT, managing.correct),
    ),
    groups={"tournament": N_("Play in a tournament, or hold one")},
    settings=(
        Setting(
            "tournaments",
            "anyone_organises",
            N_("Who creates tournaments"),
            N_("Anyone can play in one, whoever creates it."),
            ("everyone", "managers"),
            among({"everyone": True, "anyone": True, "managers": False, "admins": False}),
            lambda anyone: _("Everyone") if anyone else _("Managers"),
            needs_name=True,
        ),
    ),
    jobs=(PlatformJob("tournaments", due_rounds, most=None), PlatformJob("cards", due_cards)),
    listeners=(TournamentListener(),),
)
