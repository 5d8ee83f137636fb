"""Moderation's command, buttons and job."""

from functools import partial

from bot.chat.delivery.scheduler import Items, Job, Scheduler
from bot.chat.feature import Feature, route
from bot.chat.parsing.command import argument, command
from bot.chat.parsing.options import Choice, GameNumber, Person
from bot.features.account.feature import YOU
from bot.features.moderation import actions, tools
from bot.features.moderation.service.voiding import Voiding
from bot.features.play.arguments import GAME
from bot.language import N_

_MEASURE = argument(Choice("action", N_("What to do"), tools.ACTIONS))
_REACH = argument(Choice("scope", N_("Where it applies"), {"channel": False, "server": True}))
_MODERATED = argument(Person("user", N_("The person concerned")))
_VOIDED = argument(GameNumber("number", N_("The game to void, or the entry of the log to undo")))


async def _unfinished_orders(scheduler: Scheduler) -> Items:
    voiding = scheduler.service.use(Voiding)
    servers = await voiding.servers_waiting()
    return {("moderation", server): partial(voiding.catch_up, server) for server in servers}


FEATURE = Feature(
    commands={
        YOU: (
            command(
                "moderate",
                N_("Ban someone, or undo their results"),
                tools.moderate,
                action=_MEASURE,
                user=_MODERATED,
                number=_VOIDED,
                game=GAME,
                scope=_REACH,
            ).as_page(),
        ),
    },
    routes=(
        route(actions.MODERATE, tools.person),
        route(actions.MODERATE_GAMES, tools.games),
        route(actions.MODERATE_LADDERS, tools.ladders),
        route(actions.MODERATION_LOG, tools.log),
        route(actions.ASK_ORDER, tools.ask),
        route(actions.ORDER, tools.confirm),
    ),
    jobs=(Job("moderation", _unfinished_orders),),
)
