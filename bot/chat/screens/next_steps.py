"""A refusal as a screen: its sentence, and a button for whatever that suggests."""

from bot.ai.catalogue import USUAL_LEVELS, levels_for
from bot.ai.levels import Level
from bot.chat import actions, input_errors
from bot.chat.input_errors import Correction
from bot.chat.language import _
from bot.chat.screen import Button, Screen, Tone
from bot.chat.screens.names import level_name
from bot.chat.screens.navigation import (
    to_games,
    to_help,
    to_menu,
    to_new_game,
    to_stats,
    to_tournaments,
)
from bot.chat.screens.refusals import Refused, explain
from bot.games.catalogue import DEFAULT, VARIANTS
from bot.games.position import Variant
from bot.service import refusals
from bot.service.tournaments.refusals import NoSuchTournament, TooManyTournaments
from storage.records import Place


def refusal_screen(refusal: Refused, place: Place) -> Screen:
    topics = _about_starting, _about_playing, _about_studying, _about_typing
    buttons = next(filter(None, (about(refusal) for about in topics)), ())
    return Screen(explain(refusal, place), rows=(buttons,) if buttons else ())


def _about_starting(refusal: Refused) -> tuple[Button, ...]:
    match refusal:
        case refusals.TooLateToJoin(game_id=game_id, host=host):
            label = _("Challenge {name}", name=host.name)
            return (actions.CHALLENGE_HOST.button(label, game_id, tone=Tone.PRIMARY), _play())
        case refusals.NotSolved(variant):
            return _other_levels(VARIANTS[variant])
        case refusals.NoMaster(variant):
            oware = actions.RUN.button(_("Play Oware"), f"play {Level.MASTER} oware")
            return (*_other_levels(VARIANTS[variant]), oware)
        case (
            refusals.RefusesChallenges()
            | refusals.RecentlyDeclined()
            | refusals.TableRefused()
            | refusals.UnknownCode()
            | input_errors.ChallengedInDirectMessage()
        ):
            return (actions.RUN.button(_("Open a table"), "open"), _play())
        case input_errors.ChallengedBot() | refusals.ChallengedSelf():
            return (_play(), to_new_game(Tone.PLAIN))
        case NoSuchTournament() | TooManyTournaments():
            return (to_tournaments(),)
        case refusals.NoFairStart():
            return (to_new_game(),)
        case refusals.TooManyGames() | refusals.TooManyOffers():
            return (to_games(),)
    return ()


def _about_playing(refusal: Refused) -> tuple[Button, ...]:
    match refusal:
        case refusals.NoGameHere(elsewhere=True) | refusals.WrongPlace():
            return (to_games(), to_new_game(Tone.PLAIN))
        case (
            refusals.NoGameHere()
            | refusals.NotYourGame()
            | refusals.NotChallenged()
            | refusals.NothingToReview()
            | refusals.NoChallenge()
            | refusals.NoOffer()
            | refusals.NothingToRematch()
        ):
            return (to_new_game(),)
        case refusals.BindingGame() | refusals.NoMoreAborts():
            return (actions.GO.button(_("Resign"), "resign"),)
        case refusals.ComputerPlaysOn():
            resign = actions.GO.button(_("Resign"), "resign")
            return (resign, actions.RUN.button(_("Takeback"), "takeback"))
        case refusals.RematchStarted(number):
            return (actions.BOARD.button(_("Show #{number}", number=number), number),)
        case refusals.DamagedGame(number):
            return (actions.CALL_OFF.button(_("Call it off"), number, tone=Tone.DANGER),)
        case refusals.ProposalPending():
            return (actions.RUN.button(_("Show the board"), "board"),)
    return ()


def _about_studying(refusal: Refused) -> tuple[Button, ...]:
    match refusal:
        case refusals.NoSuchPuzzle():
            return (actions.PUZZLE.button(_("Puzzle"), DEFAULT.id),)
        case refusals.LineGone():
            return (actions.GO.button(_("Analyse"), "analyse"),)
    return ()


def _about_typing(refusal: Refused) -> tuple[Button, ...]:
    match refusal:
        case (
            input_errors.UnknownCommand(correction=Correction(label, line))
            | input_errors.UnknownWord(correction=Correction(label, line))
        ):
            return (actions.RUN.button(label, line, tone=Tone.PRIMARY), to_help())
        case input_errors.UnknownControl():
            return (to_games(),)
        case input_errors.BotsHaveNoRecord():
            return (to_stats(),)
        case input_errors.NotAMention() | input_errors.NobodyPicked():
            return (to_new_game(), to_menu())
        case (
            input_errors.UnknownCommand()
            | input_errors.UnknownWord()
            | input_errors.MissingOption()
        ):
            return (to_menu(), to_help())
    return ()


def _play() -> Button:
    return actions.RUN.button(_("Play the computer"), "play")


def _other_levels(variant: Variant) -> tuple[Button, ...]:
    """Hard, and whichever level the variant has above it."""
    return tuple(
        actions.RUN.button(
            _("Try {level}", level=level_name(level)),
            f"play {level} {variant.id}",
            tone=Tone.PRIMARY if level is Level.HARD else Tone.PLAIN,
        )
        for level in levels_for(variant)[USUAL_LEVELS.index(Level.HARD) :]
    )
