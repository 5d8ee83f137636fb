"""Why a request about a tournament was turned down."""

from bot.chat.language import N_
from bot.chat.text import Moment, Text, bold, say
from bot.service.clocks import DAY
from bot.service.tournaments import refusals
from bot.service.tournaments.organising import LONGEST_NAME
from bot.service.tournaments.stages import MOST_AT_ONCE
from bot.service.tournaments.timing import FURTHEST_START
from storage.tournaments import Stage

_SENTENCES: dict[type[Exception], str] = {
    refusals.OnlyManagersOrganise: N_(
        "Only people who manage this channel can create tournaments in it."
    ),
    refusals.NoFairStarts: N_(
        "Only standard Kalah and Avalanche have fair starts. Two-game matches are fair anyway."
    ),
    refusals.NeedsAChannel: N_("A tournament needs a channel that I'm in."),
    refusals.NeedsAClock: N_("A tournament needs a clock, from `1m` to `7d`."),
    refusals.StartTooFarOff: N_("A tournament can start at most {days} days from now."),
    refusals.TooManyTournaments: N_(
        "You already have {most} tournaments in this channel, which is the limit."
    ),
    refusals.TooFewPlayers: N_("It can't start until at least two people are in."),
    refusals.AlreadyEntered: N_("You are in already."),
    refusals.CannotComeBack: N_("You are out of that tournament, and can't come back."),
    refusals.NotTheOrganiser: N_("Only its organiser or a moderator can do that."),
    refusals.OwnPairing: N_(
        "Nobody can decide a pairing of their own. Ask a moderator who isn't playing."
    ),
    refusals.CannotCorrect: N_(
        "That result can't be changed. In a knockout, only the latest round's can."
    ),
}
_STAGES = {
    Stage.OPEN: N_("That tournament hasn't started yet."),
    Stage.CHECK_IN: N_("That tournament hasn't started yet."),
    Stage.PLAYING: N_("That tournament is already under way."),
    Stage.FINISHED: N_("That tournament is over."),
    Stage.CANCELLED: N_("That tournament was called off."),
    Stage.LAPSED: N_("That tournament was called off."),
}


def explain_tournament(refusal: refusals.TournamentRefusal) -> Text:
    match refusal:
        case refusals.NoSuchTournament(None):
            return say("This channel has had no tournament yet.")
        case refusals.NoSuchTournament(int(number)):
            return say("There is no tournament #{number} in this channel.", number=number)
        case refusals.WrongStage(stage):
            return say(_STAGES[stage])
        case refusals.StartInThePast(at):
            return say("That start is in the past: {when}", when=Moment(at))
        case refusals.NameTooLong(length):
            return say(
                "That name has {length} characters, and the most is {most}.",
                length=length,
                most=LONGEST_NAME,
            )
        case refusals.TournamentFull(most):
            return say("That tournament is full, with {most} players.", most=most)
        case refusals.NotEntered(player):
            return say("{name} isn't playing in that tournament.", name=bold(player.name))
    return say(_SENTENCES[type(refusal)], days=FURTHEST_START // DAY, most=MOST_AT_ONCE)
