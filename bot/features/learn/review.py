"""A game's review: where it turned, the costliest moves, and one idea to take away."""

from contextlib import suppress

from bot.ai.advice import Judgement
from bot.ai.engines.engine import SURE_WIN
from bot.ai.teaching.ideas.idea import Finding
from bot.chat.actions import unknown_control
from bot.chat.answers import Answer, Revised
from bot.chat.call import Call
from bot.chat.games.catalogue import title_of
from bot.chat.names import names_in
from bot.chat.navigation import to_menu
from bot.chat.platform import Undeliverable
from bot.chat.screen import Button, Figure, Screen, Tone
from bot.chat.text import Text, bold, joined, lines, paragraphs, say
from bot.features.learn import actions
from bot.features.learn.exercises import keep_lines
from bot.features.learn.explanation import Comparison
from bot.features.learn.ideas import advice_on
from bot.features.learn.service.reviews import Review, Reviews, changes_result
from bot.features.learn.wording import shared_by
from bot.features.play.actions import REMATCH
from bot.features.play.board import bottom_of
from bot.language import _
from bot.render.charts.balance import BalanceScene
from bot.service.game import Game
from bot.service.refusals import Refusal
from storage.records import Place, Player

REPORTS = 3
"""Slack lets a request be answered five times: these, the result, and one to spare."""
SECONDS_BETWEEN_REWRITES, SECONDS_BETWEEN_MESSAGES = 2.0, 15.0

MISTAKES_LISTED = 3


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
    screen = _overview(found, call.visitor.player, await _takeaway(call, found))
    return Revised(screen) if reporter.can_rewrite else screen


async def quietly_reviewed(call: Call, game_id: int) -> Review:
    """The game's review without progress reports, for a press on one that is already made."""

    async def no_report(_done: int, _total: int) -> None:
        pass

    game = await call.service.history.game(call.visitor, game_id)
    return await call.use(Reviews).of(game, call.visitor, no_report)


async def review_move(call: Call, game_id: int, index: int) -> Answer:
    found = await quietly_reviewed(call, game_id)
    if index >= len(found.verdicts):
        raise unknown_control()
    return _move_screen(found, index, await keep_lines(call, await explained(call, found, index)))


async def explained(call: Call, review: Review, index: int) -> Comparison:
    """The best move at `index`, beside the one that was played."""
    game, explanation = review.game, await call.use(Reviews).explain(review, index, call.visitor)
    origin = actions.REVIEW_MOVE.button("", game.id, index)
    bottom = bottom_of(game, call.visitor.place)
    return Comparison(game.line.up_to(index), explanation, bottom, origin)


async def _takeaway(call: Call, review: Review) -> Finding | None:
    """The idea behind the costliest mistake that has one. A busy bot does without it."""
    with suppress(Refusal):
        for index in _listed(review, call.visitor.player):
            if finding := (await explained(call, review, index)).finding:
                return finding
    return None


def _listed(review: Review, viewer: Player) -> list[int]:
    return review.mistakes(review.pupil(viewer))[:MISTAKES_LISTED]


def _progress_screen(done: int, total: int) -> Screen:
    return Screen(say("Reviewing: {done} of {total} moves…", done=done, total=total))


def _overview(review: Review, viewer: Player, takeaway: Finding | None) -> Screen:
    game, listed = review.game, _listed(review, viewer)
    moves = tuple(
        actions.REVIEW_MOVE.button(_("Move {number}", number=index + 1), game.id, index)
        for index in _marked(review, viewer)
    )
    learn = tuple(
        actions.MISTAKE.button(_("Learn from your mistakes"), game.id, index, "", tone=Tone.PRIMARY)
        for index in listed[:1]
    )
    onward = *learn, *to_rematch(game, viewer, Tone.PLAIN if learn else Tone.PRIMARY)
    replay = actions.STEP.button(_("Replay"), game.id, 0)
    others = replay, actions.SHARE_REVIEW.button(_("Share"), game.id), to_menu()
    advice = None
    if takeaway:
        advice = say("💡 For next time: {advice}.", advice=bold(advice_on(takeaway.idea)))
    return Screen(
        paragraphs(_findings(review, viewer), advice),
        _chart(review, viewer),
        (onward, moves, others),
        game=game.id,
        idea=takeaway.idea.value if takeaway else None,
    )


def to_rematch(game: Game, viewer: Player, tone: Tone) -> tuple[Button, ...]:
    """A button for a rematch, if the viewer can ask for one."""
    is_followed = game.rematch_id or game.next_leg_id or game.tournament_id
    if is_followed or game.is_together or game.side_held_by(viewer) is None:
        return ()
    return (REMATCH.button(_("Rematch"), game.id, tone=tone),)


def shared(review: Review, sharer: Player, place: Place) -> Screen:
    """A review for the whole channel, with buttons only in a channel where the game opens."""
    game = review.game
    buttons = (
        actions.REVIEW.button(_("Review"), game.id),
        actions.STEP.button(_("Replay"), game.id, 0),
    )
    is_here = any(each.id == place.id for each in game.places)
    text = lines(_findings(review, sharer), shared_by(sharer))
    return Screen(text, _chart(review, sharer), (buttons,) if is_here else (), game=game.id)


def _findings(review: Review, viewer: Player) -> Text:
    game, name = review.game, names_in(review.game)[review.pupil(viewer)]
    title = bold(_("Review of {game} #{number}", game=title_of(game.variant), number=game.id))
    if listed := _listed(review, viewer):
        costs = (_cost(review.verdicts[index], index + 1) for index in listed)
        mistakes = lines(say("{name}'s costliest moves:", name=name), *costs)
    elif review.hides_first_move:
        mistakes = Text()
    else:
        mistakes = say("I found no clear mistake by {name}.", name=name)
    return paragraphs(lines(title, _turning_point(review)), mistakes)


def _turning_point(review: Review) -> Text:
    if (index := review.turning_point) is None:
        return say("I found no one move that turned the game.")
    return say(
        "The game turned on move {number}, a mistake by {name}.",
        number=index + 1,
        name=names_in(review.game)[review.game.history[index].side],
    )


def _marked(review: Review, viewer: Player) -> list[int]:
    """The indexes of the moves that the review speaks of."""
    turning = [] if review.turning_point is None else [review.turning_point]
    return sorted({*turning, *_listed(review, viewer)})


def _chart(review: Review, viewer: Player) -> Figure:
    values = tuple(round(100 * standing) for standing, _exact in review.evaluations)
    exact = tuple(is_exact for _standing, is_exact in review.evaluations)
    alt = _(
        "Who stood better: South after {south} moves, and North after {north}.",
        south=sum(value > 0 for value in values[1:]),
        north=sum(value < 0 for value in values[1:]),
    )
    marked = tuple(index + 1 for index in _marked(review, viewer))
    titles = (_("Move"), _("South ahead"), _("North ahead"))
    return Figure(BalanceScene(values, exact, marked, titles=titles), alt)


def _cost(verdict: Judgement, number: int) -> Text:
    best, played = verdict.best, verdict.played
    facts = {"number": number, "count": round(verdict.cost)}
    if verdict.given_away:
        return say("Move {number} gave away {count} stones.", **facts)
    is_won = best.standing > 0 and (best.exact or best.settled or best.lead >= SURE_WIN)
    if is_won and changes_result(verdict):
        return say("Move {number} let a win slip.", **facts)
    if is_won and not best.exact:
        return say("Move {number} missed a quicker win.", **facts)
    if played.is_lost and not best.is_lost:
        return say("Move {number} led to a lost position.", **facts)
    if best.exact:
        return say("Move {number} made the final result {count} worse.", **facts)
    return say("Move {number} cost about {count}.", **facts)


def _move_screen(review: Review, index: int, comparison: Comparison) -> Screen:
    game, played = review.game, review.game.history[index]
    choice = say(
        "{name} played {move}, but {better} was better.",
        name=names_in(game)[played.side],
        move=played.move if game.position.has_few_moves else _("the path marked ❌ weak"),
        better=comparison.move,
    )
    cost = _cost(review.verdicts[index], index + 1)
    text = lines(comparison.idea, joined(" ", [cost, choice]))
    back = actions.REVIEW.button(_("Back"), game.id)
    return comparison.screen(text, ((*comparison.buttons, back),), game.id)
