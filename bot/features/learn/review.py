"""A game's review: its chart, its accuracy, and its costliest moves."""

from contextlib import suppress

from bot.ai.advice import Explanation, Judgement, Variation
from bot.ai.engines.engine import SURE_WIN
from bot.chat.actions import unknown_control
from bot.chat.answers import Answer, Revised
from bot.chat.call import Call
from bot.chat.games.catalogue import presenter_of, title_of
from bot.chat.games.presenter import Presenter
from bot.chat.names import SIDE_EMOJI, names_in
from bot.chat.navigation import to_menu
from bot.chat.platform import Undeliverable
from bot.chat.screen import Figure, Screen, Tone
from bot.chat.text import Piece, Text, bold, joined, lines, paragraphs, say
from bot.features.learn import actions
from bot.features.learn.exercises import keep_lines
from bot.features.learn.explanation import Comparison
from bot.features.learn.service.reviews import Review, Reviews, is_hopeless
from bot.features.learn.wording import shared_by
from bot.features.play.board import bottom_of
from bot.games.sides import Side
from bot.language import _, plural
from bot.render.charts.balance import BalanceScene
from storage.records import Place, Player

REPORTS = 3
"""Slack lets a request be answered five times: these, the result, and one to spare."""
SECONDS_BETWEEN_REWRITES, SECONDS_BETWEEN_MESSAGES = 2.0, 15.0

_LONGEST_MOVE = 60


class _Reporter:
    """Shows progress in one private message, or in new ones where that can't be rewritten."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._reports = 0
        self._reported_at = float("-inf")

    @property
    def can_rewrite(self) -> bool:
        pressed = self._call.request.pressed
        return pressed.private if pressed else self._reports > 0

    async def __call__(self, done: int, total: int) -> None:
        now, reply = self._call.service.clock(), self._call.request.reply
        is_due = done * REPORTS >= self._reports * total and done < total
        pause = SECONDS_BETWEEN_REWRITES if self.can_rewrite else SECONDS_BETWEEN_MESSAGES
        # It would stay on the screen, saying that the review is still under way.
        is_stuck = not self._call.request.can_rewrite and self._call.request.pressed is None
        if is_due and not is_stuck and now - self._reported_at >= pause:
            show = reply.replace if self.can_rewrite else reply.tell
            self._reports, self._reported_at = self._reports + 1, now
            with suppress(Undeliverable):  # the result may still get through
                await show(_progress_screen(done, total))


async def review(call: Call, number: int | None = None) -> Answer:
    history, reporter = call.service.history, _Reporter(call)
    game = await (
        history.latest(call.visitor) if number is None else history.game(call.visitor, number)
    )
    found = await call.use(Reviews).of(game, call.visitor, reporter)
    screen = _overview(found, call.visitor.player)
    return Revised(screen) if reporter.can_rewrite else screen


async def quietly_reviewed(call: Call, game_id: int) -> Review:
    """The game's review without progress reports, for a press on one that is already made."""

    async def no_report(_done: int, _total: int) -> None:
        pass

    game = await call.service.history.game(call.visitor, game_id)
    return await call.use(Reviews).of(game, call.visitor, no_report)


async def review_move(call: Call, game_id: int, index: int) -> Answer:
    found, place = await quietly_reviewed(call, game_id), call.visitor.place
    if index >= len(found.verdicts):
        raise unknown_control()
    explanation = await call.use(Reviews).explain(found, index, call.visitor)
    await keep_lines(call, _comparison(found, index, place, explanation))
    onward = [at for at in found.to_learn_from(call.visitor.player) if at > index][:1]
    return _move_screen(found, index, place, explanation, next(iter(onward), None))


def _progress_screen(done: int, total: int) -> Screen:
    return Screen(say("Reviewing: {done} of {total} moves…", done=done, total=total))


def _overview(review: Review, viewer: Player) -> Screen:
    game = review.game
    buttons = tuple(
        actions.REVIEW_MOVE.button(_("Move {number}", number=index + 1), game.id, index)
        for index in review.costliest
    )
    learn = tuple(
        actions.MISTAKE.button(_("Learn from your mistakes"), game.id, index, "", tone=Tone.PRIMARY)
        for index in review.to_learn_from(viewer)[:1]
    )
    replay = actions.STEP.button(_("Replay"), game.id, 0)
    others = replay, actions.SHARE_REVIEW.button(_("Share"), game.id), to_menu()
    notes = lines(_exactness(review), _left_out(review.unjudged), _hopeless(review))
    text = paragraphs(_findings(review), notes)
    return Screen(text, _chart(review), (buttons, learn, others), game=game.id)


def shared(review: Review, sharer: Player, place: Place) -> Screen:
    """A review for the whole channel, with buttons only in a channel where the game opens."""
    game = review.game
    buttons = (
        actions.REVIEW.button(_("Review"), game.id),
        actions.STEP.button(_("Replay"), game.id, 0),
    )
    is_here = any(each.id == place.id for each in game.places)
    text = lines(_findings(review), shared_by(sharer))
    return Screen(text, _chart(review), (buttons,) if is_here else (), game=game.id)


def _findings(review: Review) -> Text:
    game, costly, names = review.game, review.costliest, names_in(review.game)
    accuracies = (
        say(
            "{mark} {name}: {share}% best moves, of {count} judged",
            mark=SIDE_EMOJI[side],
            name=name,
            share=round(100 * share),
            count=len(review.judged(side)),
        )
        for side, name in names.items()
        if (share := review.accuracy(side)) is not None
    )
    doomed = [
        say(
            "{mark} {name} was lost from the start against perfect play, and was never let off.",
            mark=SIDE_EMOJI[side],
            name=name,
        )
        for side, name in names.items()
        if review.was_lost_from_the_start(side)
    ]
    listed = (
        joined(" ", [f"{n}.", _summary_of(review, index)]) for n, index in enumerate(costly, 1)
    )
    title = bold(_("Review of {game} #{number}", game=title_of(game.variant), number=game.id))
    return paragraphs(
        lines(title, *accuracies, *doomed),
        lines(bold(_("Costliest moves")), *listed) if costly else _no_mistakes(review),
    )


def _no_mistakes(review: Review) -> Text | None:
    """Say that no mistake was found, unless that misleads, as when a player was always lost."""
    people = [side for side in Side if side is not review.game.computer]
    if review.hides_first_move or any(map(review.was_lost_from_the_start, people)):
        return None
    is_any_judged = any(review.accuracy(side) is not None for side in Side)
    return say("I found no mistakes.") if is_any_judged or not review.unjudged else None


def _hopeless(review: Review) -> Text | None:
    if not any(is_hopeless(verdict) and not verdict.forced for verdict in review.verdicts):
        return None
    return say("Where every move loses, none counts as right or wrong.")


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


def _cost(verdict: Judgement, presenter: Presenter) -> Piece:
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


def _comparison(
    review: Review, index: int, place: Place, explanation: Explanation | None
) -> Comparison:
    game, verdict = review.game, review.verdicts[index]
    explanation = explanation or Explanation(
        Variation((verdict.best_move,), verdict.best),
        Variation((game.line.moves[index],), verdict.played),
    )
    origin = actions.REVIEW_MOVE.button("", game.id, index)
    position, bottom = game.position_after(index), bottom_of(game, place)
    return Comparison(game.variant, position, explanation, bottom, origin)


def _move_screen(
    review: Review,
    index: int,
    place: Place,
    explanation: Explanation | None,
    next_mistake: int | None,
) -> Screen:
    game, comparison = review.game, _comparison(review, index, place, explanation)
    better = _cut(review.verdicts[index].best_move, _LONGEST_MOVE)
    why = lines(bold(_("Why {move} is better", move=better)), comparison.why(names_in(game)))
    text = paragraphs(
        _summary_of(review, index, None), lines(why, comparison.lines(names_in(game)))
    )
    study = (
        actions.TRY_GAME.button(_("Try from here"), game.id, index),
        actions.STEP.button(_("Replay from here"), game.id, index),
        actions.REVIEW.button(_("Back"), game.id),
    )
    onward = tuple(
        actions.MISTAKE.button(_("Next mistake"), game.id, at, "")
        for at in ([] if next_mistake is None else [next_mistake])
    )
    return Screen(text, comparison.figure, (comparison.buttons, study, onward), game=game.id)
