"""Puts refusals and delivery failures into words."""

from datetime import datetime
from typing import cast

from bot.chat.names import place_name
from bot.chat.parsing.durations import countdown
from bot.chat.rules_errors import explain_rules
from bot.chat.text import Moment, Piece, Text, bold, say
from bot.games.errors import RulesError
from bot.language import N_
from bot.service.delivery.boards import Obstacle
from bot.service.refusals import Countdown, Refusal
from storage.records import Place, Player


def explain(refusal: Refusal | RulesError, place: Place | None = None) -> Text:
    """The refusal's sentence, for someone who asked in `place`."""
    if isinstance(refusal, RulesError):
        return explain_rules(refusal)
    return say(refusal.sentence, **{k: _piece(fact, place) for k, fact in refusal.facts.items()})


def _piece(fact: object, asked_in: Place | None) -> Piece:
    match fact:
        case Player():
            return bold(fact.name)
        case Place():
            return place_name(fact, asked_in or fact)
        case datetime():
            return Moment(fact.timestamp())
        case Countdown(until, now):
            return countdown(until, now)
    return cast("Piece", fact)


def explain_obstacle(obstacle: Obstacle) -> Text:
    return say(_OBSTACLES[obstacle])


_OBSTACLES = {
    Obstacle.BUSY: N_("I couldn't reach the channel just now."),
    Obstacle.MESSAGE_GONE: N_("The message is gone."),
    Obstacle.CHANNEL_GONE: N_("I can't find this channel, or it has been archived."),
    Obstacle.NO_PERMISSION: N_(
        "I'm not allowed to post here. Ask a moderator to let me view this channel and send "
        "messages in it and its threads."
    ),
    Obstacle.NOT_INVITED: N_(
        "I'm not in this channel. Add me to it, in Slack with `/invite @mancala`."
    ),
    Obstacle.OTHERS_DM: N_(
        "I can't post in this conversation. Play in a channel, or in a direct message with me."
    ),
    Obstacle.NEEDS_PRESS: N_(
        "That is saved, but I couldn't update the board. Press any of its buttons to refresh it."
    ),
    Obstacle.REJECTED: N_("My message was rejected. The bot's log says why."),
}
