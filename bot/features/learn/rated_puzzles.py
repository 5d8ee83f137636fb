"""A rated puzzle: its task, a wrong move's punishment, its answer, and a result to share."""

from dataclasses import replace

from bot.ai.teaching.exercises import Aim, Feedback, Goal
from bot.ai.teaching.finding import PUZZLE_GAMES
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.games.catalogue import ladder_title, presenter_of
from bot.chat.games.presenter import Entry
from bot.chat.navigation import other_games, to_menu
from bot.chat.screen import Button, Row, Screen, Tone
from bot.chat.text import Piece, Text, bold, joined, lines, paragraphs, say
from bot.features.learn import actions, exercises
from bot.features.learn.actions import to_next_puzzle
from bot.features.learn.exercises import answered, keep_lines
from bot.features.learn.explanation import Comparison
from bot.features.learn.service.rated_puzzles import RatedPuzzle, RatedPuzzles
from bot.features.learn.wording import signed
from bot.features.play.moving import await_move, stop_awaiting
from bot.games.catalogue import DEFAULT
from bot.games.position import Line, Variant, replay, turns_of
from bot.language import _, plural
from storage.puzzles import PuzzleRating
from storage.records import Player


async def next_puzzle(call: Call, game: Variant | None = None) -> Answer:
    usual = call.default_game if call.default_game.game in PUZZLE_GAMES else DEFAULT
    found = await call.use(RatedPuzzles).next(call.visitor, game or usual)
    return await _ask(call, found, found.exercise.line)


async def _ask(call: Call, found: RatedPuzzle, line: Line, begun: str = "") -> Answer:
    await await_move(call, line, _entry(found, line))
    return _task_screen(found, line, begun)


async def rated(call: Call, puzzle_id: int, moves: tuple[str, ...], entered: str) -> Answer:
    puzzles = call.use(RatedPuzzles)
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
        await await_move(call, before, _entry(found, before))
        return _wrong_screen(found, line, feedback)
    await stop_awaiting(call)
    found = await puzzles.finish(call.visitor, puzzle_id, solved=True)
    explanation = await puzzles.explain(call.visitor, replace(found.exercise, solution=line.moves))
    origin = actions.RATED_PUZZLE.button("", puzzle_id, ".".join(moves), entered)
    comparison = Comparison(line.up_to(0), explanation, found.exercise.side, origin)
    return _solution_screen(found, await keep_lines(call, comparison), is_solved=True)


async def give_up(call: Call, puzzle_id: int, moves: tuple[str, ...], tried: str) -> Answer:
    puzzles = call.use(RatedPuzzles)
    exercise = (await puzzles.get(call.visitor, puzzle_id)).exercise
    line, wrong = answered(exercise, moves, tried)
    explanation = await puzzles.explain(call.visitor, exercise, line.moves, wrong or "")
    found = await puzzles.finish(call.visitor, puzzle_id, solved=False)
    await stop_awaiting(call)
    origin = to_answer(found, line, wrong or "")
    comparison = Comparison(line, explanation, exercise.side, origin)
    return _solution_screen(found, await keep_lines(call, comparison), is_solved=False)


def _heading(puzzle: RatedPuzzle) -> Text:
    title = _("{game} puzzle", game=ladder_title(puzzle.exercise.variant))
    return joined(" · ", [bold(title), _("difficulty {rating}", rating=round(puzzle.difficulty))])


def _task(goal: Goal) -> Piece:
    if goal.aim is Aim.KEEP_WIN:
        return _("Find the only move that wins.")
    if goal.aim is Aim.SAVE_CITY:
        return _("Your city is about to fall. Save it.")
    if goal.aim is Aim.WIN:
        return plural(
            "Win in {count} move.", "Win in {count} moves, against any defence.", goal.turns
        )
    return plural(
        "Capture {taken} or more in {count} move.",
        "Capture {taken} or more in {count} moves, against any defence.",
        goal.turns,
        taken=goal.count,
    )


def to_puzzle(puzzle: RatedPuzzle, label: str) -> Button:
    return actions.RATED_PUZZLE.button(label, puzzle.id, "", "")


def to_answer(puzzle: RatedPuzzle, line: Line, wrong: str = "") -> Button:
    short = presenter_of(line.variant).shorthand(line.position, wrong) if wrong else ""
    fields = puzzle.id, exercises.moves_field(line), short
    return actions.GIVE_UP.button(_("Show the answer"), *fields)


def _entry(puzzle: RatedPuzzle, line: Line) -> Entry:
    return Entry(actions.RATED_PUZZLE, (puzzle.id, exercises.moves_field(line)))


def _task_screen(puzzle: RatedPuzzle, line: Line, begun: str) -> Screen:
    right = say("✅ Right so far. Go on.") if line.moves else None
    text = lines(_heading(puzzle), _task(puzzle.exercise.goal), right)
    others = (to_answer(puzzle, line), to_next_puzzle(line.variant, Tone.PLAIN), to_menu())
    return exercises.asking(line, text, _entry(puzzle, line), begun, others)


def _wrong_screen(puzzle: RatedPuzzle, line: Line, feedback: Feedback) -> Screen:
    """The screen that refutes the last move of `line`. It hides the answer, for another try."""
    since, side = len(line.moves) - 1, puzzle.exercise.side
    history = replay(line.start, (*line.moves, *feedback.sequel))[since:]
    shown = sum(map(len, turns_of(history)[: exercises.TURNS_TOLD]))
    verdict = say("❌ That doesn't do it. See what follows:")
    text = lines(_heading(puzzle), _task(puzzle.exercise.goal), verdict), _rating(puzzle)
    again = _entry(puzzle, line.up_to(since)).button(_("Try again"), tone=Tone.PRIMARY)
    answer = to_answer(puzzle, line.up_to(since), line.moves[-1])
    rows = (again, answer), (to_next_puzzle(line.variant, Tone.PLAIN), to_menu())
    punished = line.then(*feedback.sequel[: shown - 1])
    return exercises.played(punished, since, side, text, rows)


def _solution_screen(puzzle: RatedPuzzle, comparison: Comparison, *, is_solved: bool) -> Screen:
    key = say("The key move is {move}.", move=comparison.move)
    verdict = joined(" ", [say("✅ Correct!") if is_solved else None, key, comparison.victory])
    text = paragraphs(lines(_heading(puzzle), verdict, comparison.idea), _rating(puzzle))
    share = actions.SHARE_PUZZLE.button(_("Share"), puzzle.id)
    rows: tuple[Row, ...] = (
        (to_next_puzzle(comparison.variant), share, to_menu()),
        comparison.buttons,
        other_games(comparison.variant, actions.NEXT_PUZZLE, among=PUZZLE_GAMES),
    )
    return comparison.screen(text, rows)


def _rating(puzzle: RatedPuzzle) -> Text:
    rating = round(puzzle.rating.rating)
    if puzzle.change is None:
        return say("Your puzzle rating is {rating}. Only a first try moves it.", rating=rating)
    return say(
        "Your puzzle rating: {rating} ({change})", rating=rating, change=signed(puzzle.change)
    )


def shared(puzzle: RatedPuzzle, player: Player) -> Screen:
    """A rated puzzle result for the whole channel. It shows neither the position nor a move."""
    facts: dict[str, Piece] = {
        "name": bold(player.name),
        "game": ladder_title(puzzle.exercise.variant),
        "rating": round(puzzle.difficulty),
    }
    if puzzle.solved:
        text = say(
            "🧩 {name} solved a puzzle at the first try: {game}, difficulty {rating}.", **facts
        )
    else:
        text = say("🧩 A puzzle stumped {name}: {game}, difficulty {rating}.", **facts)
    return Screen(text, rows=((to_puzzle(puzzle, _("Try it")),),))


def rating_lines(ratings: dict[str, PuzzleRating]) -> list[Piece]:
    return [
        say(
            "{game} puzzles: rating {rating}, {solved} of {tried} solved",
            game=ladder_title(game),
            rating=round(each.rating),
            solved=each.solved,
            tried=each.tried,
        )
        for game, each in ratings.items()
    ]
