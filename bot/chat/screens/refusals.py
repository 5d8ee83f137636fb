"""The one place where a refusal becomes a sentence."""

from bot.chat import mistakes
from bot.chat.command import closest
from bot.chat.language import _, later, translate
from bot.chat.screens.names import place_name
from bot.chat.screens.rule_breaks import echo, explain_move
from bot.chat.text import Moment, Text, bold, code, joined, say
from bot.games import errors
from bot.games.catalogue import GAMES, NAMES
from bot.service import refusals
from bot.service.boards import Obstacle
from storage.records import Phase, Place

Refused = mistakes.Mistake | refusals.Refusal | errors.RulesError

_SENTENCES: dict[type[Exception], str] = {
    errors.GameOver: later("That game is over."),
    mistakes.UnknownControl: later("I don't know that button. `/mancala games` lists your games."),
    mistakes.PressedTwice: later("You have pressed that already."),
    mistakes.ChallengedBot: later(
        "Other bots can't accept a challenge. To play the computer, use `/mancala play`."
    ),
    mistakes.ChallengedInDirectMessage: later(
        "I can't run a challenge in a direct message. Use a channel that you are both in."
    ),
    refusals.ChallengedSelf: later(
        "You can't challenge yourself. To play the computer, use `/mancala play`."
    ),
    refusals.NotYourGame: later(
        "You aren't playing in that game. `/mancala play` starts your own."
    ),
    refusals.NotSolved: later("Perfect plays only standard Kalah and Kihin. Try `hard`."),
    mistakes.BotsHaveNoRecord: later(
        "Bots have no stats. Your own show how you fare against the computer."
    ),
    refusals.PlayerGone: later("That player is no longer here."),
    refusals.UnknownCode: later("No open table has that code. It may have been used, or expired."),
    refusals.OwnTable: later("That is your own table. Someone else has to join it."),
    refusals.ComputerPlaysOn: later("The computer always plays on. You can resign or take back."),
    refusals.RatedTakeback: later("Moves can be taken back only in casual games."),
    refusals.NothingToTakeBack: later("You have no move to take back."),
    refusals.AlreadyProposed: later("You have asked already. You can ask again after a move."),
    refusals.ProposalPending: later("Answer your opponent's request on the board first."),
    refusals.NotYoursToAnswer: later("Only your opponent can answer that."),
    refusals.NotAModerator: later("Only a moderator who isn't playing can abort that game."),
    refusals.NotAManager: later("Only people who manage this channel can change its settings."),
    refusals.NoGameInChannel: later("No game is being played in this channel."),
    mistakes.Closing: later("I'm restarting, so nothing changed. Try again in a moment."),
    refusals.ComputerBusy: later("The computer has too many games on. Try again in a minute."),
    refusals.HintAgainstPerson: later("Hints are only for games against the computer."),
    refusals.NothingToReview: later("There is no finished game with moves to review."),
    refusals.StillPlaying: later("That game is still being played."),
    refusals.NoSuchPuzzle: later("There is no such puzzle. `/mancala puzzle` gives today's."),
    refusals.NotYourTurn: later("It isn't your turn."),
    refusals.StaleControl: later(
        "The game has moved on since that button was shown, so nothing changed."
    ),
    refusals.RematchPending: later("You have asked for a rematch. Now your opponent must agree."),
}

_PHASES = {
    Phase.OFFERED: later("That game hasn't started yet."),
    Phase.OPEN: later("That game hasn't started yet."),
    Phase.PLAYING: later("That game is already under way."),
    Phase.FINISHED: later("That game is over."),
    Phase.DECLINED: later("That challenge was declined."),
    Phase.CANCELLED: later("That game was cancelled."),
    Phase.EXPIRED: later("That challenge has expired."),
}

_OBSTACLES = {
    Obstacle.BUSY: later("I couldn't reach the channel just now."),
    Obstacle.MESSAGE_GONE: later("The message is gone."),
    Obstacle.CHANNEL_GONE: later("I can't find this channel, or it has been archived."),
    Obstacle.NO_PERMISSION: later(
        "I'm not allowed to post here. Ask a moderator to let me view this channel and send "
        "messages in it and its threads."
    ),
    Obstacle.NOT_INVITED: later("I'm not in this channel. Invite me with `/invite @mancala`."),
    Obstacle.OTHERS_DM: later(
        "I can't post in a direct message between people. Play in a channel, or play the computer "
        "in a direct message with me."
    ),
    Obstacle.REJECTED: later("My message was rejected. The bot's log says why."),
}


def explain(refusal: Refused, place: Place | None = None) -> Text:
    """`place` is where the person asked."""
    if sentence := _SENTENCES.get(type(refusal)):
        return say(sentence)
    if over_the_limit := _limit(refusal):
        return over_the_limit
    if isinstance(refusal, mistakes.Mistake):
        return _mistake(refusal)
    if isinstance(refusal, errors.RulesError):
        return _rules_error(refusal)
    return _refusal(refusal, place)


def explain_obstacle(obstacle: Obstacle) -> Text:
    return say(_OBSTACLES[obstacle])


def _limit(refusal: Refused) -> Text | None:
    match refusal:
        case mistakes.TooLong(most):
            return say("That is too long. A command can have up to {most} characters.", most=most)
        case mistakes.TooFast(most):
            return say(
                "That is over {most} commands and presses in a minute. Wait a little.", most=most
            )
        case refusals.TooManyGames(player, most):
            return say(
                "{name} already has {most} games going, which is the limit.",
                name=bold(player.name),
                most=most,
            )
        case refusals.TooManyOffers(most):
            return say(
                "You already have {most} challenges and tables open. Cancel one first.", most=most
            )
    return None


def _unknown(typed: str, suggestion: str | None, *advice: Text) -> Text:
    guess = say("Did you mean {word}?", word=code(suggestion)) if suggestion else None
    return joined(" ", [say("I don't know “{typed}”.", typed=echo(typed)), guess, *advice])


def _mistake(mistake: mistakes.Mistake) -> Text:
    match mistake:
        case mistakes.UnknownCommand(typed, suggestion):
            return _unknown(typed, suggestion, say("`/mancala help` lists the commands."))
        case mistakes.UnknownWord(typed, suggestion, usage):
            return _unknown(typed, suggestion, say("Usage: {usage}", usage=code(usage)))
        case mistakes.RepeatedOption(first, second):
            return say(
                "Choose “{one}” or “{other}”, not both.", one=echo(first), other=echo(second)
            )
        case mistakes.MissingOption(wanted, usage):
            return say("Missing: {what}. Usage: {usage}", what=translate(wanted), usage=code(usage))
        case mistakes.ClockOutOfRange(typed):
            return say(
                "“{typed}” won't do: a clock is from `1m` to `7d`, or `none`.", typed=echo(typed)
            )
        case mistakes.NoSuchLabel(typed, labels):
            missing = say("No button here starts with “{typed}”.", typed=echo(typed))
            choices = (
                say("You can press {labels}.", labels=_(", ").join(labels)) if labels else None
            )
            return joined(" ", [missing, choices])
        case mistakes.NotAMention(typed):
            return say(
                "I can't tell who “{typed}” is. Type @ and pick one person from the list.",
                typed=echo(typed),
            )
    raise NotImplementedError(mistake)


def _rules_error(error: errors.RulesError) -> Text:
    match error:
        case errors.UnknownVariant(typed):
            games = say("Games: {games}", games=_(", ").join(GAMES))
            return _unknown(typed, closest(typed, NAMES), games)
        case errors.MalformedPosition(text):
            return say("“{typed}” is not a position.", typed=echo(text))
        case errors.TooDeep(depth, deepest):
            return say(
                "Depth {depth} would take too long; the most for this game is {deepest}.",
                depth=depth,
                deepest=deepest,
            )
    return explain_move(error)


def _refusal(refusal: refusals.Refusal, asked_in: Place | None) -> Text:
    match refusal:
        case refusals.NoSuchGame(number):
            return say("There is no game #{number}.", number=number)
        case refusals.WrongPhase(phase):
            return say(_PHASES[phase])
        case refusals.WrongPlace(place):
            where = place_name(place, asked_in or place)
            return say("That game is played in {place}, not here.", place=where)
        case refusals.NoGameHere(elsewhere=True):
            return say("You have no game in this channel. `/mancala games` lists your others.")
        case refusals.NoGameHere():
            return say(
                "You have no game in play. Try `/mancala play` or `/mancala challenge @user`."
            )
        case refusals.NotChallenged(guest):
            return say("Only {name} can answer this challenge.", name=bold(guest.name))
        case refusals.NotTheHost(host):
            return say("Only {name} can cancel this.", name=bold(host.name))
        case refusals.RematchStarted(number):
            return say("The rematch has already started, as game #{number}.", number=number)
    return _joining_refusal(refusal)


def _joining_refusal(refusal: refusals.Refusal) -> Text:
    match refusal:
        case refusals.RefusesChallenges(guest):
            return say(
                "{name} doesn't take challenges. Try `/mancala open`.", name=bold(guest.name)
            )
        case refusals.MalformedCode(typed):
            return say("“{typed}” is not a code. One looks like `7KQ2-M9XD`.", typed=echo(typed))
        case refusals.TooManyGuesses(until):
            return say("Too many wrong codes. Try again: {when}", when=Moment(until))
        case refusals.LinkForbidden(here=True):
            return say("This channel's settings don't allow games with other channels.")
        case refusals.LinkForbidden():
            return say("The other channel's settings don't allow games with other channels.")
    raise NotImplementedError(refusal)
