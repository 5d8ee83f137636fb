"""The daily puzzle, and the explanation of its answer."""

from datetime import UTC, datetime

from bot.ai.catalogue import SOLVED
from bot.ai.teaching.finding import PUZZLE_GAMES
from bot.chat import actions
from bot.chat.games.catalogue import ladder_title, presenter_of, title_of
from bot.chat.games.presenter import Entry, side_name
from bot.chat.names import MARKS
from bot.chat.screen import Row, Screen, Tone
from bot.chat.screens.navigation import other_games, to_menu, to_new_game, to_next_puzzle, to_rules
from bot.chat.screens.study.explanation import Comparison
from bot.chat.screens.study.wording import result, side_names
from bot.chat.text import Piece, Text, Words, bold, joined, lines, paragraphs, say
from bot.language import _, plural
from bot.service.clocks import DAY
from bot.service.study.puzzles import Attempt, Daily, PuzzleStreak
from storage.records import Player


def puzzle(daily: Daily, *, public: bool, solvers: int = 0) -> Screen:
    """Whoever presses is answered in private. The rules would take a private puzzle's place."""
    position, presenter = daily.position, presenter_of(daily.variant)
    assert position.turn is not None
    task = say(
        "{mark} {side} to move. Exactly one move wins. Which?",
        mark=MARKS[position.turn],
        side=side_name(position.turn),
    )
    text = lines(
        _title(daily),
        joined(" ", [task, presenter.prompt(position)]),
        say("Only you see your answer."),
        plural("✅ {count} person has solved it.", "✅ {count} people have solved it.", solvers)
        if solvers
        else None,
    )
    entry = Entry(actions.SOLVE, (daily.day, daily.variant.id))
    moves = presenter.move_controls(position, position.turn, entry)
    others = [(to_rules(daily.variant), to_new_game(Tone.PLAIN))] if public else _onward(daily)
    return Screen(text, presenter.figure(position, (), position.turn), (*moves, *others))


def _onward(daily: Daily, tone: Tone = Tone.PLAIN) -> list[Row]:
    others = (game for game in SOLVED if game != daily.variant.id)
    buttons = (actions.PUZZLE.button(_("{game} puzzle", game=ladder_title(g)), g) for g in others)
    return [
        (to_next_puzzle(daily.variant, tone), *buttons, to_menu()),
        other_games(daily.variant, actions.NEXT_PUZZLE, among=PUZZLE_GAMES),
    ]


def _title(daily: Daily) -> Words:
    date = f"{datetime.fromtimestamp(daily.day * DAY, UTC):%Y-%m-%d}"
    return bold(_("{game} puzzle for {date}", game=title_of(daily.variant), date=date))


def comparison_for(attempt: Attempt) -> Comparison:
    """Beside their wrong move, or else the one that gains most at once."""
    daily, side = attempt.daily, attempt.daily.position.turn
    assert side is not None
    explanation = daily.puzzle.explanation(
        daily.puzzle.greediest if attempt.solved else attempt.move
    )
    origin = actions.SOLVE.button("", daily.day, daily.variant.id, attempt.move)
    return Comparison(daily.variant, daily.position, explanation, side, origin)


def solution(attempt: Attempt) -> Screen:
    daily, found, comparison = attempt.daily, attempt.daily.puzzle, comparison_for(attempt)
    names = side_names(comparison.bottom)
    verdict = say(
        "❌ {move} {result}.", move=attempt.move, result=result(found.worths[attempt.move])
    )
    answer = say(
        "The answer is {move}, which {result}.",
        move=bold(found.answer.line[0]),
        result=result(found.answer.worth),
    )
    note = None if attempt.counted else say("Only your first answer on the day counts.")
    text = paragraphs(
        lines(_title(daily), say("✅ Correct!") if attempt.solved else verdict),
        lines(joined(" ", [answer, comparison.why(names)]), comparison.lines(names)),
        lines(note, streak_line(attempt.streak)),
    )
    share = actions.SHARE_DAILY.button(_("Share"), daily.day, daily.variant.id)
    rows = (comparison.buttons, (comparison.try_it, share), *_onward(daily, Tone.PRIMARY))
    return Screen(text, comparison.figure, rows)


def shared(daily: Daily, player: Player, solved: bool, streak: PuzzleStreak) -> Screen:
    """It shows neither the position nor a move."""
    facts: dict[str, Piece] = {"name": bold(player.name), "puzzle": _title(daily)}
    if solved:
        text = lines(say("🧩 {name} solved the {puzzle}.", **facts), streak_line(streak))
    else:
        text = say("🧩 The {puzzle} stumped {name}.", **facts)
    return Screen(text, rows=((actions.DAILY.button(_("Try it"), daily.day, daily.variant.id),),))


def streak_line(streak: PuzzleStreak) -> Text:
    return say("Daily puzzle streak: {now} · best: {best}", now=streak.now, best=streak.best)
