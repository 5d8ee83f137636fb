"""Lessons, and the game with free hints that follows them."""

from bot.ai.levels import Level
from bot.chat.actions import unknown_control
from bot.chat.call import Answer, Call, Changed
from bot.chat.handlers.exercises import answered, await_move, stop_awaiting
from bot.chat.lessons.catalogue import LESSONS
from bot.chat.screens.study.lessons import LessonScreens, listing
from bot.games.position import Variant
from bot.games.sides import Side
from bot.service.game import Practice
from bot.service.play.choices import needs_fair_start
from bot.service.play.terms import Terms


async def lessons(call: Call, game: Variant | None = None) -> Answer:
    game = game or call.default_game
    return listing(game, await call.service.lessons.done(call.visitor, game.game))


async def lesson(
    call: Call, game: Variant, key: str, moves: tuple[str, ...], entered: str
) -> Answer:
    screens = _screens(game, key)
    before, move = answered(screens.exercise, moves, entered)
    if move is None:
        await await_move(call, before, screens.entry(before))
        return screens.task(before, entered)
    line = before.then(move)
    feedback = await call.service.lessons.answer(call.visitor, key, screens.exercise, line.moves)
    if feedback.is_solved:
        await stop_awaiting(call)
    else:
        asked = line.then(*feedback.sequel) if feedback.is_right else before
        await await_move(call, asked, screens.entry(asked))
    return screens.feedback(line, feedback)


async def next_lesson(call: Call, game: Variant) -> Answer:
    """The first that they haven't done."""
    done = await call.service.lessons.done(call.visitor, game.game)
    key = next((each.key for each in LESSONS[game.game] if each.key not in done), None)
    return listing(game, done) if key is None else await lesson(call, game, key, (), "")


async def answer(call: Call, game: Variant, key: str) -> Answer:
    screens = _screens(game, key)
    await await_move(call, screens.exercise.line, screens.entry(screens.exercise.line))
    return screens.answer()


def _screens(game: Variant, key: str) -> LessonScreens:
    found = next((each for each in LESSONS[game.game] if each.key == key), None)
    if found is None:
        raise unknown_control()
    return LessonScreens(game.game, found)


async def practise(call: Call, game: Variant) -> Answer:
    terms = Terms(
        game,
        Side.SOUTH,
        language=call.board_language,
        fair=needs_fair_start(game),
        practice=Practice.LESSON,
    )
    return Changed((await call.service.computer.start(call.visitor, Level.EASY, terms),))
