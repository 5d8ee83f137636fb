"""The daily puzzle, and the explanation of its answer."""

from datetime import UTC, datetime

from bot.ai.catalogue import SOLVED
from bot.chat import actions
from bot.chat.games.catalogue import ladder_title, presenter_of, title_of
from bot.chat.games.presenter import side_name
from bot.chat.games.rows import RowPresenter
from bot.chat.language import _
from bot.chat.screen import Row, Screen, Tone
from bot.chat.screens.names import MARKS
from bot.chat.screens.navigation import to_menu, to_new_game, to_rules
from bot.chat.screens.study.advice import reason, result
from bot.chat.text import Text, Words, bold, joined, lines, paragraphs, say
from bot.service.clocks import DAY
from bot.service.study.puzzles import Attempt, Daily, PuzzleStreak


def puzzle(daily: Daily, *, public: bool) -> Screen:
    """Whoever presses is answered in private. The rules would take a private puzzle's place."""
    position, presenter = daily.position, presenter_of(daily.variant)
    assert isinstance(presenter, RowPresenter)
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
    )
    pits = presenter.pit_buttons(
        position, position.turn, actions.SOLVE, daily.day, daily.variant.id
    )
    others = (to_rules(daily.variant), to_new_game(Tone.PLAIN)) if public else _onward(daily)
    return Screen(text, presenter.figure(position, (), position.turn), (pits, others))


def _onward(daily: Daily) -> Row:
    others = (game for game in SOLVED if game != daily.variant.id)
    buttons = (actions.PUZZLE.button(_("{game} puzzle", game=ladder_title(g)), g) for g in others)
    return (*buttons, to_menu())


def _title(daily: Daily) -> Words:
    date = f"{datetime.fromtimestamp(daily.day * DAY, UTC):%Y-%m-%d}"
    return bold(_("{game} puzzle for {date}", game=title_of(daily.variant), date=date))


def solution(attempt: Attempt) -> Screen:
    daily, found = attempt.daily, attempt.daily.puzzle
    position, answer = daily.position, found.answer.line[0]
    assert position.turn is not None
    presenter = presenter_of(daily.variant)
    rival = found.greediest if attempt.solved else attempt.move
    outcome = result(found.worths[rival])
    if attempt.solved:
        verdict = say("✅ Correct!")
        refuted = say(
            "{move} gains most at once, but with perfect play it {result}.",
            move=rival,
            result=outcome,
        )
    else:
        verdict, refuted = say("❌ {move} {result}.", move=rival, result=outcome), None
    solved = say(
        "The answer is {move}, which {result}.",
        move=bold(answer),
        result=result(found.answer.worth),
    )
    explanation = lines(
        joined(" ", [solved, reason(presenter, position, found.answer.line, rival)]),
        _sequel(daily, answer),
        refuted,
        _sequel(daily, rival),
    )
    note = None if attempt.counted else say("Only your first answer on the day counts.")
    played = position.play(answer)
    return Screen(
        paragraphs(
            lines(_title(daily), verdict), explanation, lines(note, streak_line(attempt.streak))
        ),
        presenter.figure(played.position, [played], position.turn),
        (_onward(daily),),
    )


def _sequel(daily: Daily, move: str) -> Text:
    """Both sides' best play, and the score that it leads to."""
    line = (move, *daily.puzzle.sequels[move])
    after, solver = daily.line.then(*line).position, daily.position.turn
    assert solver is not None
    score = _(", ").join(f"{side_name(s)} {after.score(s)}" for s in (solver, solver.opponent))
    return say("Best play goes {line}, making it {score}.", line=" ".join(line), score=score)


def streak_line(streak: PuzzleStreak) -> Text:
    return say("Daily puzzle streak: {now} · best: {best}", now=streak.now, best=streak.best)
