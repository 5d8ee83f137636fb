"""Learning's commands, buttons, setting and jobs."""

from bot.ai.puzzles import DAILY_GAMES
from bot.ai.teaching.finding import PUZZLE_GAMES
from bot.chat.delivery.scheduler import PlatformJob
from bot.chat.feature import Feature, Topic, route
from bot.chat.games.catalogue import title_of
from bot.chat.parsing.command import argument, command
from bot.chat.parsing.options import Choice, GameNumber, Verbatim
from bot.chat.settings import Setting, among
from bot.features.learn import (
    actions,
    analysis,
    daily_puzzle,
    details,
    hints,
    lessons,
    mistakes,
    rated_puzzles,
    records,
    replay,
    review,
    rules,
    sharing,
)
from bot.features.learn.posted_puzzle import due_puzzles, stale_solver_counts
from bot.features.play.arguments import GAME, WHICH_GAME
from bot.games.catalogue import NAMES, VARIANTS
from bot.language import N_, _

_FINISHED = argument(GameNumber("number", N_("The game's number, if not your latest")))
_PUZZLE = argument(
    Choice(
        "game",
        N_("Which game"),
        {name: VARIANTS[name] for name in PUZZLE_GAMES},
        aliases={name: v.id for name, v in NAMES.items()},
    )
)

LEARNING = Topic("learn", N_("Learning"))


FEATURE = Feature(
    commands={
        LEARNING: (
            command("rules", N_("Learn a game"), rules.rules, game=GAME),
            command(
                "puzzle",
                N_("Try today's puzzle, and as many more as you like"),
                daily_puzzle.puzzle,
                game=_PUZZLE,
            ).as_page(),
            command(
                "review",
                N_("See where a finished game was won and lost"),
                review.review,
                number=_FINISHED,
            ),
            command(
                "analyse",
                N_("Try moves on a board of your own, and see what each is worth"),
                analysis.analyse,
                game=GAME,
                number=argument(GameNumber("number", N_("A finished game to begin from"))),
                record=argument(Verbatim("record", N_("A position, or a game's moves"))),
            ).as_page(),
        ),
    },
    shortcuts=(
        command("lessons", "", lessons.lessons, game=GAME),
        command("next puzzle", "", rated_puzzles.next_puzzle, game=_PUZZLE),
        command("hint", "", hints.ask_for_hint, number=WHICH_GAME),
    ),
    routes=(
        route(actions.HINT, hints.hint),
        route(actions.ASK_HINT, hints.ask_for_hint),
        route(actions.REVIEW, review.review),
        route(actions.REVIEW_MOVE, review.review_move),
        route(actions.STEP, replay.step),
        route(actions.GIF, replay.gif),
        route(actions.SOLVE, daily_puzzle.solve),
        route(actions.RULES, rules.rules),
        route(actions.PUZZLE, daily_puzzle.puzzle),
        route(actions.LESSONS, lessons.lessons),
        route(actions.LESSON, lessons.lesson),
        route(actions.NEXT_LESSON, lessons.next_lesson),
        route(actions.LESSON_ANSWER, lessons.answer),
        route(actions.PRACTISE, lessons.practise),
        route(actions.LINE, details.show_line),
        route(actions.MISTAKE, mistakes.mistake),
        route(actions.MISTAKE_ANSWER, mistakes.answer),
        route(actions.SUMMARY, mistakes.summary),
        route(actions.LAST_TURN, replay.show_last_turn),
        route(actions.TURN, replay.turn_step),
        route(actions.TURN_GIF, replay.turn_gif),
        route(actions.ANALYSE, analysis.analyse),
        route(actions.EXPLORE, analysis.explore),
        route(actions.TRY_GAME, analysis.try_game),
        route(actions.PASTE, records.paste),
        route(actions.READ_RECORD, analysis.read_form),
        route(actions.PLAY_ON, analysis.play_on),
        route(actions.PLAY_FROM, analysis.play_from),
        route(actions.RECORD, records.export),
        route(actions.RECORD_FILE, records.export_file),
        route(actions.DAILY, daily_puzzle.daily),
        route(actions.NEXT_PUZZLE, rated_puzzles.next_puzzle),
        route(actions.RATED_PUZZLE, rated_puzzles.rated),
        route(actions.GIVE_UP, rated_puzzles.give_up),
        route(actions.SHARE_GIF, sharing.gif),
        route(actions.SHARE_REVIEW, sharing.game_review),
        route(actions.SHARE_POSITION, sharing.position),
        route(actions.SHARE_DAILY, sharing.daily_result),
        route(actions.SHARE_PUZZLE, sharing.rated_result),
    ),
    settings=(
        Setting(
            "puzzle",
            "daily_puzzle",
            N_("Daily puzzle"),
            N_("I post a puzzle here every midnight."),
            ("off", *DAILY_GAMES),
            among({"off": None, "on": DAILY_GAMES[0], **{game: game for game in DAILY_GAMES}}),
            lambda game: title_of(VARIANTS[game]) if game else _("Off"),
        ),
    ),
    jobs=(PlatformJob("puzzles", due_puzzles), PlatformJob("solver counts", stale_solver_counts)),
)
