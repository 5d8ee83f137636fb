"""The daily puzzle, and rated ones."""

from dataclasses import replace

from bot.ai.catalogue import SOLVED
from bot.ai.teaching.finding import PUZZLE_GAMES
from bot.chat import actions
from bot.chat.call import Answer, Call
from bot.chat.games.presenter import Entry
from bot.chat.handlers.exercises import answered, await_move, keep_lines, stop_awaiting
from bot.chat.screens.study import puzzle as daily_screens
from bot.chat.screens.study import rated_puzzle as screens
from bot.chat.screens.study.explanation import Comparison
from bot.games.catalogue import DEFAULT, VARIANTS
from bot.games.position import Line, Variant
from bot.service.study.puzzles import Daily
from bot.service.study.rated_puzzles import RatedPuzzle


async def puzzle(call: Call, game: Variant | None = None) -> Answer:
    """The daily one, in a game that has it."""
    usual = call.default_game.game if call.default_game.game in PUZZLE_GAMES else DEFAULT.id
    game = game or VARIANTS[usual]
    if game.game not in SOLVED:
        return await next_puzzle(call, game)
    daily = await call.service.puzzles.todays(game, call.visitor.place.settings.zone)
    await _await_daily(call, daily)
    return daily_screens.puzzle(daily, public=False)


async def daily(call: Call, day: int, game: Variant) -> Answer:
    found = await call.service.puzzles.on(day, game, call.visitor.place.settings.zone)
    await _await_daily(call, found)
    return daily_screens.puzzle(found, public=False)


async def _await_daily(call: Call, daily: Daily) -> None:
    await await_move(call, daily.line, Entry(actions.SOLVE, (daily.day, daily.variant.id)))


async def solve(call: Call, day: int, game: Variant, move: str) -> Answer:
    attempt = await call.service.puzzles.answer(day, game, move, call.visitor)
    await keep_lines(call, daily_screens.comparison_for(attempt))
    await (stop_awaiting(call) if attempt.solved else _await_daily(call, attempt.daily))
    return daily_screens.solution(attempt)


async def next_puzzle(call: Call, game: Variant | None = None) -> Answer:
    usual = call.default_game if call.default_game.game in PUZZLE_GAMES else DEFAULT
    found = await call.service.rated_puzzles.next(call.visitor, game or usual)
    return await _ask(call, found, found.exercise.line)


async def _ask(call: Call, found: RatedPuzzle, line: Line, begun: str = "") -> Answer:
    await await_move(call, line, screens.entry(found, line))
    return screens.task(found, line, begun)


async def rated(call: Call, puzzle_id: int, moves: tuple[str, ...], entered: str) -> Answer:
    puzzles = call.service.rated_puzzles
    found = await puzzles.get(call.visitor, puzzle_id)
    before, move = answered(found.exercise, moves, entered)
    if move is None:
        return await _ask(call, found, before, entered)
    line = before.then(move)
    feedback = await puzzles.judge(call.visitor, found, line.moves)
    if feedback.is_right and not feedback.is_solved:
        return await _ask(call, found, line.then(*feedback.sequel))
    if not feedback.is_right:
        found = await puzzles.finish(call.visitor, puzzle_id, solved=False)
        await await_move(call, before, screens.entry(found, before))
        return screens.wrong(found, line, feedback)
    await stop_awaiting(call)
    found = await puzzles.finish(call.visitor, puzzle_id, solved=True)
    explanation = await puzzles.explain(call.visitor, replace(found.exercise, solution=line.moves))
    origin = actions.RATED_PUZZLE.button("", puzzle_id, ".".join(moves), entered)
    comparison = Comparison(line.variant, line.start, explanation, found.exercise.side, origin)
    return screens.solution(found, await keep_lines(call, comparison), line)


async def give_up(call: Call, puzzle_id: int, moves: tuple[str, ...], tried: str) -> Answer:
    puzzles = call.service.rated_puzzles
    exercise = (await puzzles.get(call.visitor, puzzle_id)).exercise
    line, wrong = answered(exercise, moves, tried)
    explanation = await puzzles.explain(call.visitor, exercise, line.moves, wrong or "")
    found = await puzzles.finish(call.visitor, puzzle_id, solved=False)
    await stop_awaiting(call)
    origin = screens.to_answer(found, line, wrong or "")
    comparison = Comparison(line.variant, line.position, explanation, exercise.side, origin)
    return screens.solution(found, await keep_lines(call, comparison), None)
