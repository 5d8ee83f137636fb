"""A hint in a game against the computer."""

from bot.ai.advice import Advice, Explanation, Variation, Worth
from bot.chat.actions import CONFIRM, DISMISS
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.games.catalogue import presenter_of
from bot.chat.screen import Screen, Tone
from bot.chat.text import Text, joined, lines, say
from bot.features.learn.actions import ASK_HINT, HINT
from bot.features.learn.exercises import keep_lines
from bot.features.learn.explanation import Comparison
from bot.features.learn.service.hints import Hints, hint_against_person
from bot.features.play.board import bottom_of
from bot.features.play.lobby import which
from bot.games.sides import Side
from bot.language import _
from bot.service.game import Game
from bot.service.play.moves import check_turn
from bot.service.refusals import no_help_together
from storage.records import Phase


async def hint(call: Call, game_id: int, revision: int) -> Answer:
    game, advice = await call.use(Hints).give(game_id, revision, call.visitor)
    bottom = bottom_of(game, call.visitor.place)
    await keep_lines(call, _comparison(game, advice, bottom))
    return _hint_screen(game, advice, bottom)


async def ask_for_hint(call: Call, number: int | None = None) -> Answer:
    """Give a hint, but first say what it costs unless it costs nothing."""
    games = await call.service.lobby.meant_by(call.visitor, number, Phase.PLAYING)
    if not (games := [game for game in games if game.computer]):
        raise hint_against_person()
    if len(games) > 1:
        return which(call, games, lambda label, game: ASK_HINT.button(label, game.id))
    [game] = games
    if game.is_together:
        raise no_help_together()
    check_turn(game, game.revision, call.visitor)
    if game.has_free_hints:
        return await hint(call, game.id, game.revision)
    cost = say("After a hint, a win doesn't count in your stats.")
    yes = HINT.button(_("Show the hint"), game.id, game.revision, tone=Tone.PRIMARY)
    return Screen(cost, rows=((yes, DISMISS.button(_("Cancel"))),), game=game.id)


def _comparison(game: Game, advice: Advice, bottom: Side) -> Comparison:
    explanation = advice.explanation or Explanation(Variation(advice.line, advice.worth))
    back = HINT.button(_("Hint"), game.id, game.revision)
    return Comparison(game.line, explanation, bottom, back)


def _hint_screen(game: Game, advice: Advice, bottom: Side) -> Screen:
    comparison = _comparison(game, advice, bottom)
    suggestion = say("Try {move}.", move=comparison.move)
    remark = joined(" ", [comparison.victory, _remark(game, comparison.explanation, advice.worth)])
    text = lines(comparison.idea, joined(" ", [suggestion, remark]))
    short = presenter_of(game.variant).shorthand(game.position, advice.line[0])
    buttons = (
        CONFIRM.button(_("Play it"), game.id, game.revision, short, tone=Tone.PRIMARY),
        *comparison.buttons,
        DISMISS.button(_("Close")),
    )
    return comparison.screen(text, (buttons,), game.id)


def _remark(game: Game, explanation: Explanation, worth: Worth) -> Text | None:
    if game.position.count_moves() == 1:
        return say("It is your only move.")
    if worth.is_lost:
        return say("Best play would beat you from here, but your opponent can go wrong.")
    return None if explanation.other else say("Other moves look just as good.")
