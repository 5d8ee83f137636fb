"""Lessons, each from its task to its moral, and the game with free hints that follows them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from bot.ai.levels import Level
from bot.ai.teaching.exercises import Aim, Exercise, Feedback
from bot.ai.teaching.finding import PUZZLE_GAMES
from bot.chat.actions import unknown_control
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.games.catalogue import ladder_title
from bot.chat.games.presenter import Entry
from bot.chat.navigation import other_games, to_menu
from bot.chat.screen import Button, Menu, Row, Screen, Tone, page
from bot.chat.text import Text, bold, joined, lines, say
from bot.features.learn import actions, exercises
from bot.features.learn.actions import to_lessons, to_next_puzzle, to_rules
from bot.features.learn.courses.catalogue import LESSONS
from bot.features.learn.courses.lesson import Lesson
from bot.features.learn.exercises import answered
from bot.features.learn.service.lessons import Lessons
from bot.features.play.moving import await_move, stop_awaiting
from bot.features.play.starting import play_computer
from bot.games.catalogue import OFFERED, VARIANTS, namesake
from bot.games.events import Sown
from bot.games.gains import taken
from bot.games.position import Line, Variant, replay, turns_of
from bot.games.sides import Side
from bot.language import _, translate
from bot.service.game import Practice
from bot.service.play.terms import Terms, needs_fair_start


async def current_game(call: Call) -> Variant:
    """The game that the person last played or studied, or else the channel's usual one."""
    return await call.use(Lessons).latest_game(call.visitor) or call.default_game


async def lessons(call: Call, game: Variant | None = None) -> Answer:
    game = namesake(game or await current_game(call))
    await call.use(Lessons).open(call.visitor, game)
    return listing(game, await call.use(Lessons).done(call.visitor, game.game))


async def lesson(
    call: Call, game: Variant, key: str, moves: tuple[str, ...], entered: str
) -> Answer:
    screens = _screens(game, key)
    before, move = answered(screens.exercise, moves, entered)
    if move is None:
        await call.use(Lessons).open(call.visitor, namesake(game))
        await await_move(call, before, screens.entry(before))
        return screens.task(before, entered)
    line = before.then(move)
    feedback = await call.use(Lessons).answer(call.visitor, key, screens.exercise, line.moves)
    if feedback.is_solved:
        await stop_awaiting(call)
    else:
        asked = line.then(*feedback.sequel) if feedback.is_right else before
        await await_move(call, asked, screens.entry(asked))
    return screens.feedback(line, feedback)


async def next_lesson(call: Call, game: Variant) -> Answer:
    """Open the first lesson that the person hasn't done, or the list if they have done all."""
    done = await call.use(Lessons).done(call.visitor, game.game)
    key = next((each.key for each in LESSONS[namesake(game).id] if each.key not in done), None)
    return listing(game, done) if key is None else await lesson(call, game, key, (), "")


async def answer(call: Call, game: Variant, key: str) -> Answer:
    screens = _screens(game, key)
    await await_move(call, screens.exercise.line, screens.entry(screens.exercise.line))
    return screens.answer()


@dataclass(frozen=True, slots=True)
class LessonScreens:
    game: str
    lesson: Lesson

    @property
    def exercise(self) -> Exercise:
        return self.lesson.exercise(self.game)

    @property
    def _number(self) -> int:
        return LESSONS[self.game].index(self.lesson) + 1

    @property
    def _heading(self) -> Text:
        title = _(
            "{game}: {topic}", game=ladder_title(self.game), topic=translate(self.lesson.title)
        )
        count = _("Lesson {number} of {total}", number=self._number, total=len(LESSONS[self.game]))
        return joined(" · ", [bold(title), count])

    def entry(self, line: Line) -> Entry:
        so_far = exercises.moves_field(line)
        return Entry(actions.LESSON, (self.game, self.lesson.key, so_far))

    def task(self, line: Line, begun: str = "") -> Screen:
        entry = self.entry(line)
        right = say("✅ Right so far. Go on.") if line.moves else None
        text = lines(self._heading, say(self.lesson.task), right)
        return exercises.asking(line, text, entry, begun, (self._answer, self._list))

    def feedback(self, line: Line, feedback: Feedback) -> Screen:
        """The screen that answers the learner's move, which is the last in `line`."""
        whole, since = line.then(*feedback.sequel), len(line.moves) - 1
        text: tuple[Text, Text | None]
        if feedback.is_solved:
            text = lines(self._heading, say("✅ Correct!")), say(self.lesson.moral)
            return exercises.played(whole, since, self.exercise.side, text, self._onward())
        if feedback.is_right:
            return self.task(whole)
        missed = self._missed(line, whole)
        text = lines(self._heading, missed or say("❌ Not quite. See what follows:")), None
        rows = ((self._again(line.up_to(since)), self._answer, self._list),)
        shown = self._own_turn(whole, since) if missed else whole
        return exercises.played(shown, since, self.exercise.side, text, rows)

    def _own_turn(self, line: Line, since: int) -> Line:
        """The line cut after the learner's move, or after their turn if the goal spans one."""
        turn = turns_of(replay(line.start, line.moves)[since:])[0]
        return line.up_to(since + (1 if self.lesson.goal.aim is Aim.REACH else len(turn)))

    def answer(self) -> Screen:
        exercise = self.exercise
        text = (
            lines(self._heading, say("Here is the answer. Now make it yourself.")),
            say(self.lesson.moral),
        )
        line = exercise.line.then(*exercise.solution)
        rows = ((self._again(exercise.line), self._list),)
        return exercises.played(line, 0, exercise.side, text, rows)

    def _missed(self, line: Line, punished: Line) -> Text | None:
        """Why the move missed, if that shows without the opponent's reply."""
        goal, side = self.lesson.goal, self.exercise.side
        history = replay(line.start, punished.moves)
        if goal.turns > 1:
            return None
        if goal.aim in {Aim.REACH, Aim.MOVE_AGAIN}:
            landing = history[len(line.moves) - 1].all_of(Sown)[-1].path[-1]
            return say("❌ Not quite: that ended at {cell}.", cell=landing)
        own = tuple(played for played in history if played.side is side)
        if paid := taken(own, side.opponent):
            return say(
                "❌ Not quite: that pays North {count}, as their cup was fuller.", count=paid
            )
        if goal.aim is Aim.TAKE:
            facts = {"got": taken(own, side), "count": goal.count}
            return say("❌ Not quite: that takes {got} at most, and you can take {count}.", **facts)
        if goal.aim is Aim.BANK:
            facts = {"got": own[-1].position.gained_since(line.start, side), "count": goal.count}
            return say("❌ Not quite: that banks {got} at most, and you can bank {count}.", **facts)
        if goal.aim is Aim.WIN and own[-1].position.turn:
            return say("❌ Not quite: the game goes on.")
        return None

    def _onward(self) -> tuple[Row, ...]:
        if upcoming := LESSONS[self.game][self._number :]:
            return ((_to(self.game, upcoming[0], _("Next lesson"), Tone.PRIMARY), self._list),)
        variant = VARIANTS[self.game]
        puzzles = [to_next_puzzle(variant, Tone.PLAIN)] * (variant.game in PUZZLE_GAMES)
        return ((_to_practice(self.game),), (*puzzles, self._list))

    def _again(self, line: Line) -> Button:
        return self.entry(line).button(_("Try again"), tone=Tone.PRIMARY)

    @property
    def _answer(self) -> Button:
        return actions.LESSON_ANSWER.button(_("Show the answer"), self.game, self.lesson.key)

    @property
    def _list(self) -> Button:
        return to_lessons(VARIANTS[self.game], _("All lessons"))


def _screens(game: Variant, key: str) -> LessonScreens:
    found = next((each for each in LESSONS[namesake(game).id] if each.key == key), None)
    if found is None:
        raise unknown_control()
    return LessonScreens(namesake(game).id, found)


async def practise(call: Call, game: Variant) -> Answer:
    terms = Terms(
        game,
        Side.SOUTH,
        language=call.board_language,
        fair=needs_fair_start(game),
        practice=Practice.LESSON,
    )
    return await play_computer(call, Level.EASY, terms)


def listing(variant: Variant, done: Collection[str]) -> Screen:
    game = namesake(variant).id
    lessons = LESSONS[game]
    titles = [f"{n}. {translate(lesson.title)}" for n, lesson in enumerate(lessons, 1)]
    listed = (
        f"{'✅' if each.key in done else '⬜'} {t}" for each, t in zip(lessons, titles, strict=True)
    )
    label = _("Continue") if done else _("Start")
    onward = actions.NEXT_LESSON.button(label, game, tone=Tone.PRIMARY)
    if all(lesson.key in done for lesson in lessons):
        onward = _to_practice(game)
    choices = tuple(map(partial(_to, game), lessons, titles))
    return page(
        _("{game} lessons", game=ladder_title(game)),
        say("You make the move in each: first the rules, then some tactics."),
        *listed,
        rows=(
            (onward, to_rules(variant), to_menu()),
            Menu(_("Pick a lesson"), choices),
            other_games(VARIANTS[game], actions.LESSONS, among=OFFERED),
        ),
    )


def _to(game: str, lesson: Lesson, label: str, tone: Tone = Tone.PLAIN) -> Button:
    return actions.LESSON.button(label, game, lesson.key, "", "", tone=tone)


def _to_practice(game: str) -> Button:
    return actions.PRACTISE.button(_("Play with free hints"), game, tone=Tone.PRIMARY)
