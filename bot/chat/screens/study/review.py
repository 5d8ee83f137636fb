"""A game's review: its chart, its accuracy, and its costliest moves."""

from bot.ai.advice import Verdict
from bot.ai.engines.engine import SURE_WIN
from bot.chat import actions
from bot.chat.games.catalogue import presenter_of, title_of
from bot.chat.games.presenter import Presenter
from bot.chat.language import _, plural
from bot.chat.screen import Figure, Screen
from bot.chat.screens.names import MARKS, names_in
from bot.chat.screens.navigation import to_menu
from bot.chat.screens.play.board import bottom_of
from bot.chat.screens.study.advice import reason, result
from bot.chat.text import Piece, Text, bold, joined, lines, paragraphs, say
from bot.games.sides import Side
from bot.render.charts.balance import BalanceScene
from bot.service.study.reviews import Review
from storage.records import Place

_LONGEST_MOVE = 60


def progress(done: int, total: int) -> Screen:
    return Screen(say("Reviewing: {done} of {total} moves…", done=done, total=total))


def overview(review: Review) -> Screen:
    game, costly = review.game, review.costliest
    accuracies = (
        say(
            "{mark} {name}: {share}% best moves",
            mark=MARKS[side],
            name=name,
            share=round(100 * share),
        )
        for side, name in names_in(game).items()
        if (share := review.accuracy(side)) is not None
    )
    listed = (
        joined(" ", [f"{n}.", _summary_of(review, index)]) for n, index in enumerate(costly, 1)
    )
    text = paragraphs(
        lines(
            bold(_("Review of {game} #{number}", game=title_of(game.variant), number=game.id)),
            *accuracies,
        ),
        lines(bold(_("Costliest moves")), *listed) if costly else _no_mistakes(review),
        lines(_exactness(review), _left_out(review.unjudged)),
    )
    buttons = tuple(
        actions.REVIEW_MOVE.button(_("Move {number}", number=index + 1), game.id, index)
        for index in costly
    )
    replay = actions.STEP.button(_("Replay"), game.id, 0)
    return Screen(text, _chart(review), (buttons, (replay, to_menu())), game=game.id)


def _no_mistakes(review: Review) -> Text | None:
    is_any_judged = any(review.accuracy(side) is not None for side in Side)
    return say("I found no mistakes.") if is_any_judged or not review.unjudged else None


def _left_out(count: int) -> str | None:
    if not count:
        return None
    return plural(
        "{count} move was too deep to solve, so I haven't judged it.",
        "{count} moves were too deep to solve, so I haven't judged them.",
        count,
    )


def _exactness(review: Review) -> Text:
    guessed = [number for number, each in enumerate(review.verdicts, 1) if not each.best.exact]
    if not guessed:
        return say("All values are exact.")
    if len(guessed) == len(review.verdicts):
        return say("All values are estimates.")
    return say(
        "Values are exact after move {number}. Where the chart isn't solid, they are estimates.",
        number=guessed[-1],
    )


def _chart(review: Review) -> Figure:
    values = tuple(round(100 * standing) for standing, _exact in review.evaluations)
    exact = tuple(is_exact for _standing, is_exact in review.evaluations)
    alt = _(
        "Who stood better: South after {south} moves, and North after {north}.",
        south=sum(value > 0 for value in values[1:]),
        north=sum(value < 0 for value in values[1:]),
    )
    marked = tuple(index + 1 for index in review.costliest)
    titles = (_("Move"), _("South ahead"), _("North ahead"))
    return Figure(BalanceScene(values, exact, marked, titles=titles), alt)


def _summary_of(review: Review, index: int, longest: int | None = _LONGEST_MOVE) -> Text:
    played, verdict = review.game.history[index], review.verdicts[index]
    said = say(
        "Move {number}: {name} played {move}, but {better} was better.",
        number=index + 1,
        name=names_in(review.game)[played.side],
        move=_cut(played.move, longest),
        better=bold(_cut(verdict.best_move, longest)),
    )
    return joined(" ", [said, _cost(verdict, presenter_of(review.game.variant))])


def _cut(move: str, longest: int | None) -> str:
    return move if longest is None or len(move) <= longest else move[:longest] + "…"


def _cost(verdict: Verdict, presenter: Presenter) -> Piece:
    if not verdict.best.by_margin:
        return say("It turned a win into a loss.")
    if verdict.best.exact:
        cost = say("It cost {count} off the final margin.", count=round(verdict.cost))
        threw_it = verdict.best.lead > 0 > verdict.played.lead
        return joined(" ", [say("It turned a win into a loss.") if threw_it else None, cost])
    if verdict.best.lead >= SURE_WIN or verdict.best.settled > 0:
        return say("It seems to have missed a forced win.")
    if verdict.played.lead <= -SURE_WIN or verdict.played.settled < 0:
        return say("It seems to have allowed a forced loss.")
    return presenter.cost_sentence(round(verdict.cost))


def review_move(review: Review, index: int, place: Place) -> Screen:
    game, verdict = review.game, review.verdicts[index]
    position = game.position_after(index)
    outcomes = say(
        "With perfect play, {better} {best} and {move} {played}.",
        better=verdict.best_move,
        best=result(verdict.best),
        move=game.history[index].move,
        played=result(verdict.played),
    )
    presenter = presenter_of(game.variant)
    why = reason(presenter, position, [verdict.best_move], game.history[index].move)
    text = lines(
        _summary_of(review, index, None),
        joined(" ", [f"{_cut(verdict.best_move, _LONGEST_MOVE)}:", why]),
        outcomes if verdict.best.exact else None,
    )
    figure = presenter.preview(position, verdict.best_move, bottom_of(game, place))
    buttons = (
        actions.REVIEW.button(_("Back"), game.id),
        actions.STEP.button(_("Replay from here"), game.id, index),
    )
    return Screen(text, figure, (buttons,), game=game.id)
