"""A review's mistakes as puzzles: find a better move than the one that was played."""

from dataclasses import dataclass

from bot.ai.advice import Explanation, Judgement
from bot.chat.actions import unknown_control
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.games.catalogue import presenter_of
from bot.chat.games.presenter import Entry
from bot.chat.names import names_in
from bot.chat.navigation import to_menu
from bot.chat.screen import Button, Screen, Tone
from bot.chat.text import Text, bold, joined, lines, paragraphs, say
from bot.features.learn import actions, exercises
from bot.features.learn.exercises import keep_lines
from bot.features.learn.explanation import Comparison
from bot.features.learn.review import quietly_reviewed
from bot.features.learn.service.reviews import Review, Reviews
from bot.features.learn.wording import result, side_names
from bot.features.play.moving import await_move, stop_awaiting
from bot.games.position import Line
from bot.language import _


async def mistake(call: Call, game_id: int, index: int, entered: str) -> Answer:
    found, reviews = await quietly_reviewed(call, game_id), call.use(Reviews)
    if index not in (series := found.to_learn_from(call.visitor.player)):
        raise unknown_control()
    screens = MistakeScreens(found, index, series)
    move = presenter_of(found.game.variant).whole_move(screens.line.start, entered)
    await await_move(call, screens.line, screens.entry)
    if move is None:
        return screens.task(entered)
    verdict = await reviews.retry(found, index, move, call.visitor)
    if verdict.cost:
        return screens.wrong(verdict, await reviews.punishment(found, index, move, call.visitor))
    await stop_awaiting(call)
    explanation = await reviews.explain(found, index, call.visitor, move)
    return screens.solved(await keep_lines(call, screens.comparison(explanation)))


@dataclass(frozen=True, slots=True)
class MistakeScreens:
    review: Review
    index: int
    series: list[int]
    """The indexes of all the mistakes that this person is going through."""

    @property
    def line(self) -> Line:
        game = self.review.game
        return Line(game.variant, game.position_after(self.index))

    @property
    def entry(self) -> Entry:
        return Entry(actions.MISTAKE, (self.review.game.id, self.index))

    @property
    def _heading(self) -> Text:
        count = f"{self.series.index(self.index) + 1}/{len(self.series)}"
        return joined(" · ", [bold(_("Learn from your mistakes")), count])

    def task(self, begun: str = "") -> Screen:
        game, played = self.review.game, self.review.game.history[self.index]
        task = say(
            "At move {number}, {name} played {move}. Find a better move.",
            number=self.index + 1,
            name=names_in(game)[played.side],
            move=presenter_of(game.variant).brief(played.move),
        )
        is_exact = self.review.verdicts[self.index].best.exact
        text = lines(self._heading, task, None if is_exact else say("I judge it by an estimate."))
        others = self._answer, *self._next(_("Skip"), Tone.PLAIN), self._back
        return exercises.asking(self.line, text, self.entry, begun, others)

    def wrong(self, verdict: Judgement, sequel: tuple[str, ...]) -> Screen:
        """The screen for a try that isn't the best move. `sequel` is that move and what follows."""
        line, played = self.line.then(*sequel), self.review.verdicts[self.index].played
        side = self.review.game.history[self.index].side
        move = presenter_of(line.variant).brief(sequel[0])
        if played.is_below(verdict.played):
            said = say("🤏 {move} is better, but there is better still.", move=move)
        else:
            said = say("❌ {move} is no better.", move=move)
        end = say("With perfect play, it {result}.", result=result(verdict.played))
        text = lines(self._heading, said), end if verdict.played.exact else None
        again = self.entry.button(_("Try again"), tone=Tone.PRIMARY)
        rows = (again, self._answer), (*self._next(_("Skip"), Tone.PLAIN), self._back)
        return exercises.played(line, 0, side, text, rows)

    def comparison(self, explanation: Explanation) -> Comparison:
        line, side = self.line, self.review.game.history[self.index].side
        move = presenter_of(line.variant).shorthand(line.start, explanation.best.moves[0])
        return Comparison(line.variant, line.start, explanation, side, self.entry.button("", move))

    def solved(self, comparison: Comparison) -> Screen:
        names, onward = side_names(comparison.bottom), self._next(_("Next mistake"), Tone.PRIMARY)
        move = say("✅ {move} is right.", move=bold(comparison.explanation.best.moves[0]))
        text = paragraphs(
            lines(self._heading, joined(" ", [move, comparison.why(names)])),
            comparison.lines(names),
            None if onward else say("That was the last one."),
        )
        rows = onward, comparison.buttons, (comparison.try_it, self._back, to_menu())
        return Screen(text, comparison.figure, rows)

    @property
    def _answer(self) -> Button:
        return actions.REVIEW_MOVE.button(_("Show the answer"), self.review.game.id, self.index)

    @property
    def _back(self) -> Button:
        return actions.REVIEW.button(_("Review"), self.review.game.id)

    def _next(self, label: str, tone: Tone) -> tuple[Button, ...]:
        later = [index for index in self.series if index > self.index][:1]
        game_id = self.review.game.id
        return tuple(actions.MISTAKE.button(label, game_id, at, "", tone=tone) for at in later)
