"""A hint in a game against the computer."""

from bot.ai.advice import Advice, Explanation, Variation, Worth
from bot.ai.engines.engine import SURE_WIN
from bot.chat.actions import CONFIRM, DISMISS
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.games.catalogue import presenter_of
from bot.chat.games.presenter import Presenter
from bot.chat.names import names_in
from bot.chat.screen import Screen, Tone
from bot.chat.text import Text, bold, joined, lines, paragraphs, say
from bot.features.learn.actions import ASK_HINT, HINT
from bot.features.learn.exercises import keep_lines
from bot.features.learn.explanation import Comparison
from bot.features.learn.service.hints import Hints, hint_against_person
from bot.features.learn.wording import signed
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
    return Comparison(game.variant, game.position, explanation, bottom, back)


def _hint_screen(game: Game, advice: Advice, bottom: Side) -> Screen:
    move, presenter, worth = advice.line[0], presenter_of(game.variant), advice.worth
    comparison, names = _comparison(game, advice, bottom), names_in(game)
    opening = [say("Try {move}.", move=bold(move)), _standing_alone(game, comparison)]
    is_judged = worth.exact or worth.settled or worth.is_lost
    text = paragraphs(
        lines(_lost(worth), joined(" ", [*opening, comparison.why(names)])),
        lines(
            comparison.lines(names, with_results=not worth.is_lost),
            None if is_judged else _guess(presenter, worth),
        ),
    )
    short = presenter.shorthand(game.position, move)
    buttons = (
        CONFIRM.button(_("Play it"), game.id, game.revision, short, tone=Tone.PRIMARY),
        DISMISS.button(_("Close")),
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
    """A sentence on how the hint compares with all other moves, if two lines can't show it."""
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
