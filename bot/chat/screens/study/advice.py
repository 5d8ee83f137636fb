"""A hint."""

from bot.ai.advice import Advice, Explanation, Variation, Worth
from bot.ai.engines.engine import SURE_WIN
from bot.chat import actions
from bot.chat.games.catalogue import presenter_of
from bot.chat.games.presenter import Presenter
from bot.chat.names import names_in
from bot.chat.screen import Screen, Tone
from bot.chat.screens.play.board import hint_button
from bot.chat.screens.study.explanation import Comparison
from bot.chat.screens.study.wording import signed
from bot.chat.text import Text, bold, joined, lines, paragraphs, say
from bot.games.sides import Side
from bot.language import _
from bot.service.game import Game


def comparison_for(game: Game, advice: Advice, bottom: Side) -> Comparison:
    explanation = advice.explanation or Explanation(Variation(advice.line, advice.worth))
    return Comparison(game.variant, game.position, explanation, bottom, hint_button(game))


def hint(game: Game, advice: Advice, bottom: Side) -> Screen:
    move, presenter, worth = advice.line[0], presenter_of(game.variant), advice.worth
    comparison, names = comparison_for(game, advice, bottom), names_in(game)
    opening = [say("Try {move}.", move=bold(move)), _standing_alone(game, comparison)]
    is_judged = worth.exact or worth.settled or worth.is_lost
    text = paragraphs(
        lines(_lost(worth), joined(" ", [*opening, comparison.why(names)])),
        lines(
            comparison.lines(names, with_results=not worth.is_lost),
            None if is_judged else _guess(presenter, worth),
        ),
        None if game.has_free_hints else say("After a hint, a win doesn't count in your stats."),
    )
    short = presenter.shorthand(game.position, move)
    buttons = (
        actions.CONFIRM.button(_("Play it"), game.id, game.revision, short, tone=Tone.PRIMARY),
        actions.DISMISS.button(_("Close")),
    )
    return Screen(text, comparison.figure, (comparison.buttons, buttons), game=game.id)


def _guess(presenter: Presenter, worth: Worth) -> Text:
    if worth.lead >= SURE_WIN:
        return say("It looks like a forced win.")
    return presenter.estimate_sentence(signed(worth.lead))


def _lost(worth: Worth) -> Text | None:
    if not worth.is_lost:
        return None
    if worth.exact:
        return say("Against perfect play this position is lost, but your opponent can go wrong.")
    return say("This position looks lost, so hold out for as long as you can.")


def _standing_alone(game: Game, comparison: Comparison) -> Text | None:
    """How the move stands among all the others, where one line beside it can't show that."""
    explanation = comparison.explanation
    if game.position.count_moves() == 1:
        return say("It is your only move.")
    if explanation.replies:
        winning, count = explanation.replies
        if winning == count:
            return say("No move sets a trap here, and this one resists best.")
        return say(
            "It is the hardest to answer: of {count} replies, the win is kept by only {winning}.",
            count=count,
            winning=winning,
        )
    worth = explanation.best.worth
    if worth and not worth.by_margin and explanation.other and explanation.other.worth == worth:
        return say("Every move wins here.")
    is_level = explanation.other is None and not (worth and worth.is_lost)
    return say("The other moves that I weighed look just as good.") if is_level else None
