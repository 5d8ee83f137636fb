"""A rated puzzle: its task, a wrong move's punishment, its answer, and a result to share."""

from bot.ai.teaching.exercises import Aim, Feedback, Goal
from bot.ai.teaching.finding import PUZZLE_GAMES
from bot.chat import actions
from bot.chat.games.catalogue import ladder_title, presenter_of
from bot.chat.games.presenter import Entry
from bot.chat.screen import Button, Row, Screen, Tone
from bot.chat.screens.navigation import other_games, to_menu, to_next_puzzle
from bot.chat.screens.study import exercise as exercise_screens
from bot.chat.screens.study.explanation import Comparison
from bot.chat.screens.study.wording import ending, narrated, side_names, signed, written
from bot.chat.text import Piece, Text, bold, joined, lines, paragraphs, say
from bot.games.position import Line, replay, turns_of
from bot.language import _, plural
from bot.service.study.rated_puzzles import RatedPuzzle
from storage.puzzles import PuzzleRating
from storage.records import Player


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
    fields = puzzle.id, exercise_screens.moves_field(line), short
    return actions.GIVE_UP.button(_("Show the answer"), *fields)


def entry(puzzle: RatedPuzzle, line: Line) -> Entry:
    return Entry(actions.RATED_PUZZLE, (puzzle.id, exercise_screens.moves_field(line)))


def task(puzzle: RatedPuzzle, line: Line, begun: str = "") -> Screen:
    right = say("✅ Right so far. Go on.") if line.moves else None
    text = lines(_heading(puzzle), _task(puzzle.exercise.goal), right)
    others = (to_answer(puzzle, line), to_next_puzzle(line.variant, Tone.PLAIN), to_menu())
    return exercise_screens.asking(line, text, entry(puzzle, line), begun, others)


def wrong(puzzle: RatedPuzzle, line: Line, feedback: Feedback) -> Screen:
    """`line` ends with the wrong move. The answer stays hidden, for another try."""
    since, side = len(line.moves) - 1, puzzle.exercise.side
    names, presenter = side_names(side), presenter_of(line.variant)
    history = replay(line.start, (*line.moves, *feedback.sequel))[since:]
    shown = sum(map(len, turns_of(history)[: exercise_screens.TURNS_TOLD]))
    rest = None
    if history[shown:]:
        moves = say("Best play goes on: {line}", line=written(presenter, history[shown:]))
        rest = lines(moves, ending(history[-1].position, names))
    verdict = say("❌ {move} doesn't do it.", move=presenter.brief(line.moves[-1]))
    text = (
        lines(_heading(puzzle), _task(puzzle.exercise.goal), verdict),
        paragraphs(rest, _rating(puzzle)),
    )
    again = entry(puzzle, line.up_to(since)).button(_("Try again"), tone=Tone.PRIMARY)
    answer = to_answer(puzzle, line.up_to(since), line.moves[-1])
    rows = (again, answer), (to_next_puzzle(line.variant, Tone.PLAIN), to_menu())
    punished = line.then(*feedback.sequel[: shown - 1])
    return exercise_screens.played(punished, since, side, text, rows)


def solution(puzzle: RatedPuzzle, comparison: Comparison, solved: Line | None) -> Screen:
    """`solved` is their own line, unless they asked for the answer."""
    variant, names = comparison.variant, side_names(puzzle.exercise.side)
    presenter, move = presenter_of(variant), comparison.explanation.best.moves[0]
    last = replay(solved.start, solved.moves)[-1:] if solved else ()
    verdict = (
        joined(" ", [say("✅ Correct!"), narrated(presenter, last, names)]) if solved else None
    )
    key = say("The key move is {move}.", move=bold(move))
    text = paragraphs(
        lines(_heading(puzzle), _task(puzzle.exercise.goal), verdict),
        lines(joined(" ", [key, comparison.why(names)]), comparison.lines(names)),
        _rating(puzzle),
    )
    share = actions.SHARE_PUZZLE.button(_("Share"), puzzle.id)
    rows: tuple[Row, ...] = (
        (to_next_puzzle(variant), to_puzzle(puzzle, _("Try again"))),
        comparison.buttons,
        (comparison.try_it, share, to_menu()),
        other_games(variant, actions.NEXT_PUZZLE, among=PUZZLE_GAMES),
    )
    return Screen(text, comparison.figure, rows)


def _rating(puzzle: RatedPuzzle) -> Text:
    rating = round(puzzle.rating.rating)
    if puzzle.change is None:
        return say("Your puzzle rating is {rating}. Only a first try moves it.", rating=rating)
    return say(
        "Your puzzle rating: {rating} ({change})", rating=rating, change=signed(puzzle.change)
    )


def shared(puzzle: RatedPuzzle, player: Player) -> Screen:
    """It shows neither the position nor a move."""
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
