"""The daily puzzle, and the explanation of its answer."""

from datetime import UTC, datetime

from bot.ai.puzzles import DAILY_GAMES
from bot.ai.teaching.finding import PUZZLE_GAMES
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.games.catalogue import ladder_title, presenter_of, title_of
from bot.chat.games.presenter import Entry, side_name
from bot.chat.names import SIDE_EMOJI
from bot.chat.navigation import other_games, to_menu
from bot.chat.screen import Row, Screen, Tone
from bot.chat.text import Piece, Text, Words, bold, joined, lines, paragraphs, say
from bot.features.learn import actions
from bot.features.learn.actions import to_next_puzzle, to_rules
from bot.features.learn.exercises import keep_lines
from bot.features.learn.explanation import Comparison
from bot.features.learn.rated_puzzles import next_puzzle
from bot.features.learn.service.puzzles import Attempt, Daily, Puzzles, PuzzleStreak, Turnout
from bot.features.play.actions import to_new_game
from bot.features.play.moving import await_move, stop_awaiting
from bot.games.catalogue import DEFAULT, VARIANTS
from bot.games.position import Variant
from bot.language import _, plural
from bot.service.clocks import DAY
from storage.records import Player

SOLVERS_NAMED = 5


async def puzzle(call: Call, game: Variant | None = None) -> Answer:
    """Show today's puzzle, or a rated puzzle if the game has no daily one."""
    usual = call.default_game.game if call.default_game.game in PUZZLE_GAMES else DEFAULT.id
    game = game or VARIANTS[usual]
    if game.game not in DAILY_GAMES:
        return await next_puzzle(call, game)
    daily = await call.use(Puzzles).todays(game, call.visitor.place.settings.zone)
    await _await_daily(call, daily)
    return puzzle_screen(daily)


async def daily(call: Call, day: int, game: Variant) -> Answer:
    found = await call.use(Puzzles).on(day, game, call.visitor.place.settings.zone)
    await _await_daily(call, found)
    return puzzle_screen(found)


async def _await_daily(call: Call, daily: Daily) -> None:
    await await_move(call, daily.line, Entry(actions.SOLVE, (daily.day, daily.variant.id)))


async def solve(call: Call, day: int, game: Variant, move: str) -> Answer:
    attempt = await call.use(Puzzles).answer(day, game, move, call.visitor)
    await keep_lines(call, _comparison(attempt))
    await (stop_awaiting(call) if attempt.solved else _await_daily(call, attempt.daily))
    return _solution_screen(attempt)


def puzzle_screen(daily: Daily, turnout: Turnout | None = None) -> Screen:
    """The daily puzzle's position and move buttons. With a `turnout`, it is for a channel."""
    position, presenter = daily.position, presenter_of(daily.variant)
    assert position.turn is not None
    task = say(
        "{mark} {side} to move. Exactly one move wins. Which?",
        mark=SIDE_EMOJI[position.turn],
        side=side_name(position.turn),
    )
    text = lines(
        _title(daily),
        joined(" ", [task, presenter.prompt(position)]),
        say("Only you see your answer."),
        _turnout(turnout) if turnout else None,
    )
    entry = Entry(actions.SOLVE, (daily.day, daily.variant.id))
    moves = presenter.move_controls(position, position.turn, entry)
    # Only a public puzzle links to the rules, as they would take a private one's place.
    others = [(to_rules(daily.variant), to_new_game(Tone.PLAIN))] if turnout else _onward(daily)
    return Screen(text, presenter.figure(position, (), position.turn), (*moves, *others))


def _turnout(turnout: Turnout) -> Text:
    solvers, names = turnout.solvers, [*map(bold, turnout.yesterday[:SOLVERS_NAMED])]
    more = len(turnout.yesterday[SOLVERS_NAMED:])
    rest = plural("and {count} more", "and {count} more", more) if more else None
    return lines(
        say("🔥 This channel has solved one {count} days running.", count=turnout.streak)
        if turnout.streak > 1
        else None,
        say("Yesterday's solvers: {names}", names=joined(_(", "), [*names, rest]))
        if names
        else None,
        plural("✅ {count} person has solved it.", "✅ {count} people have solved it.", solvers)
        if solvers
        else None,
    )


def _onward(daily: Daily) -> list[Row]:
    others = (game for game in DAILY_GAMES if game != daily.variant.id)
    buttons = (actions.PUZZLE.button(_("{game} puzzle", game=ladder_title(g)), g) for g in others)
    return [
        (to_next_puzzle(daily.variant, Tone.PLAIN), *buttons, to_menu()),
        other_games(daily.variant, actions.NEXT_PUZZLE, among=PUZZLE_GAMES),
    ]


def _title(daily: Daily) -> Words:
    date = f"{datetime.fromtimestamp(daily.day * DAY, UTC):%Y-%m-%d}"
    return bold(_("{game} puzzle for {date}", game=title_of(daily.variant), date=date))


def _comparison(attempt: Attempt) -> Comparison:
    """The answer beside the solver's wrong move, or else beside one that brings out its idea."""
    daily, side = attempt.daily, attempt.daily.position.turn
    assert side is not None
    found, origin = (
        daily.puzzle,
        actions.SOLVE.button("", daily.day, daily.variant.id, attempt.move),
    )
    wrong = [found.greediest, *(move for move in found.worths if move != attempt.move)]
    comparisons = [
        Comparison(daily.line, found.explanation(move), side, origin)
        for move in (wrong if attempt.solved else [attempt.move])
    ]
    return next((each for each in comparisons if each.finding), comparisons[0])


def _solution_screen(attempt: Attempt) -> Screen:
    daily, comparison = attempt.daily, _comparison(attempt)
    answer = say("The answer is {move}.", move=comparison.move)
    wrong = say("❌ {move} doesn't win.", move=attempt.move)
    note = None if attempt.counted else say("Only your first answer on the day counts.")
    verdict = say("✅ Correct!") if attempt.solved else joined(" ", [wrong, answer])
    text = paragraphs(
        lines(_title(daily), verdict, comparison.idea), lines(note, streak_line(attempt.streak))
    )
    share = actions.SHARE_DAILY.button(_("Share"), daily.day, daily.variant.id)
    rows = (to_next_puzzle(daily.variant), share, to_menu()), comparison.buttons
    return comparison.screen(text, rows)


def shared(daily: Daily, player: Player, solved: bool, streak: PuzzleStreak) -> Screen:
    """A daily puzzle result for the whole channel. It shows neither the position nor a move."""
    facts: dict[str, Piece] = {"name": bold(player.name), "puzzle": _title(daily)}
    if solved:
        text = lines(say("🧩 {name} solved the {puzzle}.", **facts), streak_line(streak))
    else:
        text = say("🧩 The {puzzle} stumped {name}.", **facts)
    return Screen(text, rows=((actions.DAILY.button(_("Try it"), daily.day, daily.variant.id),),))


def streak_line(streak: PuzzleStreak) -> Text:
    return say("Daily puzzle streak: {now} · best: {best}", now=streak.now, best=streak.best)
