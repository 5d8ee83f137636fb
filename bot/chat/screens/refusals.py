"""The one place where a refusal becomes a sentence."""

from bot.chat import input_errors
from bot.chat.language import N_, _, translate
from bot.chat.parsing.command import closest
from bot.chat.parsing.durations import countdown
from bot.chat.parsing.moments import AmbiguousTime
from bot.chat.platform import RankUnknown
from bot.chat.screens.illegal_moves import echo, explain_move
from bot.chat.screens.names import place_name
from bot.chat.screens.positions import explain_position
from bot.chat.screens.tournament_refusals import explain_tournament
from bot.chat.text import Moment, Text, bold, code, joined, say
from bot.games import errors
from bot.games.catalogue import GAMES, NAMES
from bot.service import refusals
from bot.service.delivery.boards import Obstacle
from bot.service.tournaments.refusals import TournamentRefusal
from storage.records import Phase, Place

Refused = input_errors.InputError | refusals.Refusal | errors.RulesError

_SENTENCES: dict[type[Exception], str] = {
    errors.GameOver: N_("That game is over."),
    errors.SeveralGames: N_("That holds several games. Give me one at a time."),
    input_errors.UnknownControl: N_("I don't know that button. `/mancala games` lists your games."),
    input_errors.ControlOff: N_("That button does nothing just now."),
    input_errors.NobodyPicked: N_("Pick a person first."),
    refusals.TableRefused: N_("You can't join that table."),
    input_errors.BlockedBot: N_("Bots never challenge anyone, so there is no need to block one."),
    refusals.BlockedSelf: N_("You can't block yourself."),
    refusals.LinkNeedsChannel: N_(
        "A game between two places needs me to be a member of both. Use a channel that I'm in."
    ),
    input_errors.PressedTwice: N_("You have pressed that already."),
    input_errors.ChallengedBot: N_(
        "Other bots can't accept a challenge. To play the computer, use `/mancala play`."
    ),
    input_errors.ChallengedInDirectMessage: N_(
        "Only you can see this conversation. Challenge them in a channel or in your chat with "
        "them, or open a table and send them its code."
    ),
    refusals.ChallengedSelf: N_(
        "You can't challenge yourself. To play the computer, use `/mancala play`."
    ),
    refusals.NotYourGame: N_("You aren't playing in that game, but you can start your own."),
    refusals.NotSolved: N_("Perfect plays only standard Kalah and Kihin. Try `hard`."),
    refusals.NoMaster: N_("Master plays only Oware."),
    input_errors.BotsHaveNoRecord: N_(
        "Bots have no stats. Your own show how you fare against the computer."
    ),
    refusals.PlayerGone: N_("That player is no longer here."),
    refusals.UnknownCode: N_("No open table has that code. It may have been used, or expired."),
    refusals.OwnTable: N_("That is your own table. Someone else has to join it."),
    refusals.ComputerPlaysOn: N_("The computer always plays on. You can resign or take back."),
    refusals.RatedTakeback: N_("Moves can be taken back only in casual games."),
    refusals.NothingToTakeBack: N_("You have no move to take back."),
    refusals.ProposalDeclined: N_(
        "Your opponent declined your last request. You can ask again after a move."
    ),
    refusals.NotYoursToAnswer: N_("Only your opponent can answer that."),
    refusals.NotAModerator: N_("Only a moderator who isn't playing can abort that game."),
    refusals.NotAManager: N_("Only people who manage this channel can change its settings."),
    refusals.NoGameInChannel: N_("No game is being played in this channel."),
    input_errors.Overloaded: N_(
        "I'm too busy just now, so nothing changed. Try again in a moment."
    ),
    RankUnknown: N_("I couldn't check your permissions just now. Try again in a minute."),
    input_errors.StillWorking: N_("I'm still working on your earlier requests. Wait for those."),
    input_errors.Closing: N_("I'm restarting, so nothing changed. Try again in a moment."),
    refusals.ComputerBusy: N_("The computer has too many games on. Try again in a minute."),
    refusals.HintAgainstPerson: N_("Hints are only for games against the computer."),
    refusals.NothingToReview: N_("There is no finished game with moves to review."),
    refusals.StillPlaying: N_("That game is still being played."),
    refusals.NoSuchPuzzle: N_("There is no such puzzle. `/mancala puzzle` gives today's."),
    refusals.NoPuzzleResult: N_("You have no counted answer to that puzzle to share."),
    refusals.NoMovesYet: N_("No move has been made yet."),
    refusals.LineGone: N_("That board is no longer stored. `/mancala analyse` opens a new one."),
    refusals.TooDeepForPerfect: N_(
        "That position is too deep for Perfect to solve in good time. Pick another level."
    ),
    refusals.NotYourTurn: N_("It isn't your turn."),
    refusals.StaleControl: N_(
        "The game has moved on since that button was shown, so nothing changed."
    ),
    refusals.LostMoves: N_(
        "That button is from moves that were lost when my data was restored. Nothing changed, and "
        "the board will show the game as it stands."
    ),
    refusals.NoChallenge: N_("No challenge here is waiting for your answer."),
    refusals.NoOffer: N_("You have no challenge or table open here."),
    refusals.NothingToRematch: N_("You haven't finished a game here to play again."),
    refusals.RematchPending: N_("You have asked for a rematch. Now your opponent must agree."),
    refusals.NoFairStart: N_(
        "Only standard Kalah and Avalanche have fair starts. In any game, a match is fair: add "
        "`match`."
    ),
    refusals.BindingGame: N_("Its players can't abort this game. You can resign it."),
    refusals.NotAModeratorHere: N_("Only this channel's moderators can do that."),
    refusals.NotAServerManager: N_("Only someone who manages the server can do that."),
    refusals.ModeratedSelf: N_("You can't moderate yourself. Ask another moderator."),
    refusals.OwnLoss: N_("Nobody can void their own loss. Ask another moderator."),
    refusals.OwnWin: N_("That would bring back a result of your own. Ask another moderator."),
    refusals.NothingToAbort: N_("They have no game or offer there that you can abort."),
    refusals.NothingToVoid: N_("There is no result there that still counts and that you can void."),
    refusals.NothingToReset: N_("That ladder has no ratings to reset."),
    refusals.NothingToUndo: N_("That entry isn't a voiding or a reset that still stands."),
}

_PHASES = {
    Phase.OFFERED: N_("That game hasn't started yet."),
    Phase.OPEN: N_("That game hasn't started yet."),
    Phase.PLAYING: N_("That game is already under way."),
    Phase.FINISHED: N_("That game is over."),
    Phase.DECLINED: N_("That challenge was declined."),
    Phase.CANCELLED: N_("That game was cancelled."),
    Phase.EXPIRED: N_("That challenge has expired."),
}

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


def explain(refusal: Refused, place: Place | None = None) -> Text:
    """`place` is where the person asked."""
    if sentence := _SENTENCES.get(type(refusal)):
        return say(sentence)
    if isinstance(refusal, TournamentRefusal):
        return explain_tournament(refusal)
    if out_of_range := _out_of_range(refusal):
        return out_of_range
    if isinstance(refusal, input_errors.InputError):
        return _input_error(refusal)
    if isinstance(refusal, errors.RulesError):
        return _rules_error(refusal)
    return _refusal(refusal, place)


def explain_obstacle(obstacle: Obstacle) -> Text:
    return say(_OBSTACLES[obstacle])


def _out_of_range(refusal: Refused) -> Text | None:
    match refusal:
        case input_errors.UnknownZone(typed):
            return say(
                "I don't know the time zone “{typed}”. Try your country, a name such as "
                "`Europe/Paris`, or an offset such as `UTC+5:30`.",
                typed=echo(typed),
            )
        case AmbiguousTime(typed, (first, second)):
            return say(
                "Does “{typed}” mean {first} or {second}? Type it one of those ways.",
                typed=echo(typed),
                first=code(first),
                second=code(second),
            )
        case input_errors.UnknownTime(typed):
            return say(
                "I can't read “{typed}” as a time. Try `18:00`, `friday 6pm`, `2030-01-31 18:00` "
                "or `in 2h`.",
                typed=echo(typed),
            )
        case input_errors.TooLong(most):
            return say("That is too long. A command can have up to {most} characters.", most=most)
        case input_errors.TooFast(most):
            return say(
                "That is over {most} commands and presses in a minute. Wait a little.", most=most
            )
        case refusals.TooManyGames(player, most):
            return say(
                "{name} already has {most} games going, which is the limit.",
                name=bold(player.name),
                most=most,
            )
        case refusals.NoMoreAborts(until):
            return say(
                "You have left too many games at the start this week. You can abort again from "
                "{when}.",
                when=Moment(until),
            )
        case refusals.TooManyOffers(most):
            return say(
                "You already have {most} challenges and tables open. Cancel one first.", most=most
            )
    return None


def _unknown(typed: str, suggestion: str | None, *advice: Text) -> Text:
    guess = say("Did you mean {word}?", word=code(echo(suggestion))) if suggestion else None
    return joined(" ", [say("I don't know “{typed}”.", typed=echo(typed)), guess, *advice])


def _input_error(error: input_errors.InputError) -> Text:
    match error:
        case input_errors.UnknownCommand(correction=correction, is_misspelt=False) if correction:
            return say(
                "That isn't a command. Did you mean {word}?", word=code(echo(correction.label))
            )
        case input_errors.UnknownCommand(typed, suggestion):
            return _unknown(typed, suggestion, say("`/mancala help` lists the commands."))
        case input_errors.UnknownWord(typed, suggestion, usage):
            return _unknown(typed, suggestion, say("Usage: {usage}", usage=code(usage)))
        case input_errors.RepeatedOption(first, second):
            return say(
                "Choose “{one}” or “{other}”, not both.", one=echo(first), other=echo(second)
            )
        case input_errors.MissingOption(wanted, usage):
            return say("Missing: {what}. Usage: {usage}", what=translate(wanted), usage=code(usage))
        case input_errors.ClockOutOfRange(typed):
            return say(
                "“{typed}” won't do: a clock is from `1m` to `7d`, or `none`.", typed=echo(typed)
            )
        case input_errors.WaitOutOfRange(typed):
            return say("“{typed}” won't do: a table waits from `1m` to `7d`.", typed=echo(typed))
        case input_errors.NoSuchLabel(typed, labels):
            missing = say("No button here starts with “{typed}”.", typed=echo(typed))
            choices = (
                say("You can press {labels}.", labels=_(", ").join(labels)) if labels else None
            )
            return joined(" ", [missing, choices])
        case input_errors.NotAMention(typed):
            return say(
                "I can't tell who “{typed}” is. Type @ and pick one person from the list.",
                typed=echo(typed),
            )
    raise NotImplementedError(error)


def _rules_error(error: errors.RulesError) -> Text:
    match error:
        case errors.UnknownVariant(typed):
            games = say("Games: {games}", games=_(", ").join(GAMES))
            return _unknown(typed, closest(typed, NAMES), games)
        case errors.ImpossiblePosition():
            return explain_position(error)
        case errors.RecordTooLong(most):
            limit = format(most, ",")
            return say("That is too long. A record can have up to {most} characters.", most=limit)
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
        case refusals.DamagedGame():
            return _damage(refusal)
        case refusals.TooLateToJoin(host=host):
            return say("That table has closed, but you can challenge {name}.", name=bold(host.name))
        case refusals.WrongPhase(phase):
            return say(_PHASES[phase])
        case refusals.WrongPlace(place):
            where = place_name(place, asked_in or place)
            return say("That game is played in {place}, not here.", place=where)
        case refusals.NoGameHere(elsewhere=True):
            return say("You have no game in this channel. `/mancala games` lists your others.")
        case refusals.NoGameHere():
            return say("You have no game in play.")
        case refusals.NotChallenged(guest):
            return say("Only {name} can answer this challenge.", name=bold(guest.name))
        case refusals.NotTheHost(host):
            return say("Only {name} can cancel this.", name=bold(host.name))
    told = _position_in_play(refusal) or _proposal(refusal) or _ban(refusal)
    return told or _joining_refusal(refusal)


def _proposal(refusal: refusals.Refusal) -> Text | None:
    match refusal:
        case refusals.AlreadyProposed(is_draw=True):
            return say("Your draw offer is still waiting for your opponent's answer.")
        case refusals.AlreadyProposed():
            return say("Your takeback request is still waiting for your opponent's answer.")
        case refusals.ProposalPending(is_draw=True):
            return say("Your opponent has offered a draw. Accept or decline that first.")
        case refusals.ProposalPending():
            return say("Your opponent has asked for a takeback. Accept or decline that first.")
    return None


def _position_in_play(refusal: refusals.Refusal) -> Text | None:
    if not isinstance(refusal, refusals.PositionInPlay):
        return None
    if refusal.is_own:
        why = say("I can't help with a position from a rated game of yours that is still going.")
    else:
        why = say(
            "I can't help with a position from a rated game on this server that is still going."
        )
    return joined(" ", [why, say("Ask again once that game has moved on.")])


def _ban(refusal: refusals.Refusal) -> Text | None:
    match refusal:
        case refusals.Banned(player):
            return say("A moderator has banned {name} from playing here.", name=bold(player.name))
        case refusals.AlreadyBanned(player):
            return say("{name} is banned there already.", name=bold(player.name))
        case refusals.NotBanned(player, otherwise=False):
            return say("{name} isn't banned there.", name=bold(player.name))
        case refusals.NotBanned(player, server=True):
            return say("{name} is banned only from this channel.", name=bold(player.name))
        case refusals.NotBanned(player):
            return say(
                "{name} is banned from the whole server, so add `server`.", name=bold(player.name)
            )
    return None


def _damage(refusal: refusals.DamagedGame) -> Text:
    text = say(
        "My record of game #{number} is damaged. Its clock is stopped until my operator "
        "repairs it, and nobody loses.",
        number=refusal.game_id,
    )
    if not isinstance(refusal, refusals.MayMeanDamaged):
        return text
    other = say("For another game, use its buttons or add its number: `#{n}`.", n=refusal.other_id)
    return joined(" ", [text, other])


def _joining_refusal(refusal: refusals.Refusal) -> Text:
    match refusal:
        case refusals.RematchStarted(number):
            return say("The rematch has already started, as game #{number}.", number=number)
        case refusals.RefusesChallenges(guest):
            return say(
                "{name} doesn't take challenges. Try `/mancala open`.", name=bold(guest.name)
            )
        case refusals.WithdrewTooOften(guest, until, now):
            return say(
                "You have cancelled several challenges to {name}. You can ask again {when}.",
                name=bold(guest.name),
                when=countdown(until, now),
            )
        case refusals.RecentlyDeclined(guest, until, now):
            return say(
                "{name} declined your last challenge. You can ask again {when}.",
                name=bold(guest.name),
                when=countdown(until, now),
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
