"""The private screen behind a game's More button: its terms, and the less usual things to do."""

from bot.chat.actions import DISMISS
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.names import game_title
from bot.chat.navigation import to_menu
from bot.chat.screen import Button, Screen
from bot.chat.text import Piece, lines, say
from bot.features.ladder.actions import PAST_GAME
from bot.features.learn.actions import LAST_TURN, REVIEW, STEP, to_rules
from bot.features.play import actions, offer
from bot.features.play.board import other_level
from bot.features.play.fairness import fairness_notes, tournament_notes
from bot.features.play.result import reason_for
from bot.games.sides import Side
from bot.language import _
from bot.service.game import Game, Proposal
from bot.service.play.moves import may_abort
from bot.service.refusals import NoSuchGame, WrongPhase
from storage.records import Phase


async def more(call: Call, game_id: int) -> Answer:
    game = await call.service.games.game(game_id)
    if all(place.id != call.visitor.place.id for place in game.places):
        raise NoSuchGame(game_id)
    if game.is_called_off:
        raise WrongPhase(game.phase)
    side = game.side_held_by(call.visitor.player)
    note: Piece | None = None
    if game.outcome:
        note, main = reason_for(game), _after_the_game(game)
    elif game.phase is Phase.PLAYING:
        main = _ways_to_end(game, side) if side else []
        if may_abort(game, call.visitor, moderator=await call.moderates()):
            main.append(actions.ASK_ABORT.button(_("Abort"), game.id))
        if game.computer and _can_take_back(game, side) and not game.assisted:
            note = say("After a takeback, a win against the computer doesn't count in your stats.")
    else:
        note = offer.lapse_note(game, call.service.clock())
        main = _for_the_host(game) if side is game.host else []
    text = lines(
        game_title(game),
        None if game.computer else offer.terms(game),
        note,
        *fairness_notes(game.variant, fair=game.is_fair, match=bool(game.leg)),
        *tournament_notes(game),
    )
    rows = (tuple(main), _things_to_see(game), (to_menu(), DISMISS.button(_("Close"))))
    return Screen(text, rows=rows, game=game.id)


def _for_the_host(game: Game) -> list[Button]:
    if game.phase is Phase.OFFERED:
        return [actions.CANCEL.button(_("Cancel the challenge"), game.id)]
    return [
        actions.SEAT_COMPUTER.button(_("Computer plays"), game.id),
        actions.CANCEL.button(_("Cancel the table"), game.id),
    ]


def _ways_to_end(game: Game, side: Side) -> list[Button]:
    at = game.id, game.revision
    draw = actions.PROPOSE.button(_("Draw offer"), *at, Proposal.DRAW)
    takeback = actions.PROPOSE.button(_("Takeback"), *at, Proposal.TAKEBACK)
    return [
        *([] if game.computer else [draw]),
        *([takeback] if _can_take_back(game, side) else []),
        actions.ASK_RESIGN.button(_("Resign"), game.id),
    ]


def _can_take_back(game: Game, side: Side | None) -> bool:
    return bool(game.unrated and side and game.has_moved(side)) and not game.is_together


def _after_the_game(game: Game) -> list[Button]:
    study = [STEP.button(_("Replay"), game.id, 0), REVIEW.button(_("Review"), game.id)]
    return [*other_level(game, -1), *(study if game.history else [])]


def _things_to_see(game: Game) -> tuple[Button, ...]:
    first = game.first_leg_id
    return (
        to_rules(game.variant),
        *([LAST_TURN.button(_("Last turn"), game.id)] if game.history else []),
        *([PAST_GAME.button(_("First game"), first, 0, 1, 1)] if first else []),
    )
