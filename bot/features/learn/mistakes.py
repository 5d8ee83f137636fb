"""A review's mistakes as puzzles: find a better move than the one that was played."""

from dataclasses import dataclass, replace

from bot.ai.advice import Explanation, Judgement
from bot.chat.actions import unknown_control
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.games.catalogue import presenter_of
from bot.chat.games.presenter import Entry
from bot.chat.names import names_in
from bot.chat.navigation import to_menu
from bot.chat.screen import Button, Menu, Row, Screen, Tone, page
from bot.chat.text import Text, bold, joined, lines, say
from bot.features.learn import actions, exercises
from bot.features.learn.exercises import keep_lines
from bot.features.learn.explanation import Comparison
from bot.features.learn.ideas import advice_on
from bot.features.learn.review import explained, quietly_reviewed, to_rematch
from bot.features.learn.service.reviews import Review, Reviews
from bot.features.play.moving import await_move, stop_awaiting
from bot.games.position import Line
from bot.language import _, plural


async def _screens(call: Call, game_id: int, index: int) -> "MistakeScreens":
    found = await quietly_reviewed(call, game_id)
    if index >= len(found.verdicts) or not found.verdicts[index].cost:
        raise unknown_control()
    series = found.mistakes(found.pupil(call.visitor.player))
    return MistakeScreens(found, index, series if index in series else [index])


async def mistake(call: Call, game_id: int, index: int, entered: str) -> Answer:
    screens, reviews = await _screens(call, game_id, index), call.use(Reviews)
    found = screens.review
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


async def answer(call: Call, game_id: int, index: int) -> Answer:
    screens = await _screens(call, game_id, index)
    await stop_awaiting(call)
    origin = actions.MISTAKE_ANSWER.button("", game_id, index)
    comparison = replace(await explained(call, screens.review, index), origin=origin)
    return screens.answer(await keep_lines(call, comparison))


async def summary(call: Call, game_id: int) -> Answer:
    """What the mistakes had to teach, each idea once, with its lesson."""
    found = await quietly_reviewed(call, game_id)
    await stop_awaiting(call)
    series = found.mistakes(found.pupil(call.visitor.player))
    numbers: dict[str, list[str]] = {}
    lessons: dict[str, Button] = {}
    for index in series:
        comparison = await explained(call, found, index)
        if comparison.finding:
            advice = advice_on(comparison.finding.idea)
            numbers.setdefault(advice, []).append(str(index + 1))
            lessons |= {button.id: button for button in comparison.lesson(advice)}
    ideas = (
        plural(
            "💡 {advice} (move {moves})",
            "💡 {advice} (moves {moves})",
            len(moves),
            advice=advice,
            moves=_(", ").join(moves),
        )
        for advice, moves in numbers.items()
    )
    back = actions.REVIEW.button(_("Review"), game_id)
    return page(
        _("What to remember"),
        say("That was the last one."),
        *ideas,
        rows=(
            (*to_rematch(found.game, call.visitor.player, Tone.PRIMARY), back, to_menu()),
            Menu(_("Pick a lesson"), tuple(lessons.values())) if lessons else (),
        ),
    )


@dataclass(frozen=True, slots=True)
class MistakeScreens:
    review: Review
    index: int
    series: list[int]
    """The indexes of all the mistakes that this person is going through."""

    @property
    def line(self) -> Line:
        return self.review.game.line.up_to(self.index).onward()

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
        others = self._answer, self._next(_("Skip"), Tone.PLAIN)
        return exercises.asking(self.line, lines(self._heading, task), self.entry, begun, others)

    def wrong(self, verdict: Judgement, sequel: tuple[str, ...]) -> Screen:
        """The screen for a try that isn't the best move. `sequel` is that move and what follows."""
        line, side = self.line.then(*sequel), self.review.game.history[self.index].side
        if verdict.played.exact and verdict.played.lead > 0:
            said = say("🤏 That wins, but another move wins by more.")
        elif verdict.cost < self.review.verdicts[self.index].cost:
            said = say("🤏 That is better, but there is better still.")
        else:
            said = say("❌ That is no better. See what follows:")
        again = self.entry.button(_("Try again"), tone=Tone.PRIMARY)
        rows = ((again, self._answer, self._next(_("Skip"), Tone.PLAIN)),)
        return exercises.played(line, 0, side, (lines(self._heading, said), None), rows)

    def comparison(self, explanation: Explanation) -> Comparison:
        line, side = self.line, self.review.game.history[self.index].side
        move = presenter_of(line.variant).shorthand(line.start, explanation.best.moves[0])
        return Comparison(line, explanation, side, self.entry.button("", move))

    def solved(self, comparison: Comparison) -> Screen:
        text = lines(self._heading, say("✅ Correct!"), comparison.idea, comparison.victory)
        return comparison.screen(text, (self._onward(comparison),))

    def answer(self, comparison: Comparison) -> Screen:
        answer = say("The answer is {move}.", move=comparison.move)
        text = lines(self._heading, comparison.idea, joined(" ", [answer, comparison.victory]))
        return comparison.screen(text, (self._onward(comparison),))

    def _onward(self, comparison: Comparison) -> Row:
        return self._next(_("Next"), Tone.PRIMARY), *comparison.buttons

    @property
    def _answer(self) -> Button:
        return actions.MISTAKE_ANSWER.button(_("Show the answer"), self.review.game.id, self.index)

    def _next(self, label: str, tone: Tone) -> Button:
        """The button for the next mistake, or after the last one, for the summary."""
        game_id = self.review.game.id
        if later := self.series[self.series.index(self.index) + 1 :]:
            return actions.MISTAKE.button(label, game_id, later[0], "", tone=tone)
        return actions.SUMMARY.button(label, game_id, tone=tone)
