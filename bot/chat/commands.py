"""Every command and every control's action, declared once. The platforms' menus derive from it."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVarTuple

from bot.ai.levels import Level
from bot.ai.teaching.finding import PUZZLE_GAMES
from bot.chat import actions
from bot.chat.actions import unknown_control
from bot.chat.call import Answer, Call
from bot.chat.games.catalogue import title_of
from bot.chat.handlers import (
    analysing,
    ending,
    lessons,
    lookups,
    menu,
    moderation,
    new_game,
    organising,
    playing,
    privacy,
    puzzles,
    settings,
    sharing,
    shortcuts,
    starting,
    studying,
    tournaments,
)
from bot.chat.parsing.command import argument, command
from bot.chat.parsing.interpreter import Interpreter
from bot.chat.parsing.options import (
    Choice,
    Clock,
    Flag,
    GameNumber,
    InvalidValue,
    Lookup,
    Person,
    Phrase,
    Title,
    Verbatim,
    Wait,
    When,
    Zone,
)
from bot.chat.parsing.synonyms import in_every_language, squeezed, synonyms
from bot.chat.platform import Word
from bot.chat.screen import Button
from bot.chat.screens import guide
from bot.chat.settings import changes_like
from bot.games.catalogue import NAMES, VARIANTS
from bot.games.normalise import bare, fold
from bot.games.sides import Side
from bot.language import N_, translate
from bot.pairing.event import Format
from bot.service.calendar import Period
from bot.service.game import Proposal
from bot.service.refusals import Refusal
from storage.records import Phase

Ts = TypeVarTuple("Ts")
Route = tuple[actions.AnyAction, Callable[..., Awaitable[Answer]]]

DESCRIPTION = N_("Play mancala with a friend or the computer")
CHALLENGE_MENU_LABEL = N_("Challenge to mancala")
"""For a platform whose menu on a person can hold a command."""
_PAGES = {"menu", "stats", "history", "help", "resign", "forget-me", "moderate", "analyse"}
_PAGES |= {"new", "games", "puzzle", "tournament list"}
"""Commands that only show a screen, which `GO` may therefore run."""


def _variants_like(typed: str) -> dict[str, str]:
    return {
        variant.id: title_of(variant)
        for name, variant in NAMES.items()
        if fold(typed) in name or fold(typed) in fold(title_of(variant))
    }


async def _help(call: Call, topic: str = "") -> Answer:
    """`topic` is a command, a game, or a page's title."""
    with suppress(InvalidValue):
        return guide.rules(_GAMES.read(topic), 1)
    name = synonyms().commands.get(bare(topic), bare(topic)).partition(" ")[0].removeprefix("/")
    for page, (title, names) in guide.TOPICS.items():
        if name in {each.split()[0] for each in names} or squeezed(topic) in in_every_language(
            partial(translate, title)
        ):
            return await _help_on(call, page)
    return guide.help_topics()


async def _help_on(call: Call, topic: str) -> Answer:
    if topic not in guide.TOPICS:
        raise unknown_control()
    title, names = guide.TOPICS[topic]
    return guide.command_list((COMMANDS[name] for name in names), translate(title))


_GAMES = Lookup("game", N_("Which game"), NAMES, _variants_like)
_GAME = argument(_GAMES)
_SIDE = argument(
    Choice("side", N_("Your side"), {**{side.value: side for side in Side}, "random": None})
)
_LEVEL = argument(
    Choice("level", N_("How well the computer plays"), {lv.value: lv for lv in Level})
)
_CASUAL = argument(Flag("casual", N_("Leave ratings unchanged"), opposite="rated"))
_FAIR = argument(Flag("fair", N_("Deal a start that favours neither side"), opposite="usual"))
_MATCH = argument(Flag("match", N_("Play two games, with sides swapped"), opposite="single"))
_PERIOD = argument(
    Choice("period", N_("Rank only this week's or month's results"), {p.value: p for p in Period})
)
_WHOSE = argument(Choice("scope", N_("Whose games"), {"mine": False, "channel": True}))
_MEASURE = argument(Choice("action", N_("What to do"), moderation.ACTIONS))
_REACH = argument(Choice("scope", N_("Where it applies"), {"channel": False, "server": True}))
_MODERATED = argument(Person("user", N_("The person concerned")))
_VOIDED = argument(GameNumber("number", N_("The game to void, or the entry of the log to undo")))
_NUMBER = argument(GameNumber("number", N_("The game's number, if you have several")))
_SCOPE = argument(Choice("scope", N_("Whom to rank"), {"channel": False, "server": True}))
_OPPONENT = argument(Person("user", N_("The person to challenge"), required=True))
_SUBJECT = argument(Person("user", N_("Someone other than you")))
_MOVE = argument(Phrase("move", N_("Your move, such as C, or c4 ne ne se sw"), required=True))
_CLOCK = argument(Clock("clock", N_("Time for each move, such as 10m, 2h or 3d, or none")))
_CODE = argument(Phrase("code", N_("The table's code, such as 7KQ2-M9XD"), required=True))
_ALL = argument(Flag("all", N_("Include idle players")))
_CHANGE = argument(
    Phrase("change", N_("A setting and its value, such as: language ja"), changes_like)
)
_BLOCKED = argument(Person("user", N_("The person to block or unblock")))
_WAIT = argument(Wait("wait", N_("How long the table waits, such as 15m, 2h or 7d")))
_TOPIC = argument(Phrase("topic", N_("A command or a game to read about")))
_QUESTIONS: dict[str, Proposal | Phase] = {"challenge": Phase.OFFERED, **{p: p for p in Proposal}}
_QUESTION = argument(Choice("what", "", _QUESTIONS))
_FINISHED = argument(GameNumber("number", N_("The game's number, if not your latest")))
_PUZZLE = argument(
    Choice(
        "game",
        N_("Which game"),
        {name: VARIANTS[name] for name in PUZZLE_GAMES},
        aliases={name: v.id for name, v in NAMES.items()},
    )
)

_COMMANDS = (
    command("menu", N_("Open the menu"), menu.menu),
    command(
        "challenge",
        N_("Challenge someone to a game"),
        starting.challenge,
        user=_OPPONENT,
        game=_GAME,
        side=_SIDE,
        casual=_CASUAL,
        clock=_CLOCK,
        fair=_FAIR,
        match=_MATCH,
    ),
    command(
        "open",
        N_("Open a table that anyone can join"),
        starting.open_table,
        game=_GAME,
        side=_SIDE,
        casual=_CASUAL,
        clock=_CLOCK,
        wait=_WAIT,
        fair=_FAIR,
        match=_MATCH,
    ),
    command("join", N_("Join a table by its code"), starting.join_by_code, code=_CODE),
    command(
        "play",
        N_("Play the computer"),
        starting.play,
        level=_LEVEL,
        game=_GAME,
        side=_SIDE,
        fair=_FAIR,
        match=_MATCH,
    ),
    command("move", N_("Make a move"), playing.move, move=_MOVE, number=_NUMBER),
    command("board", N_("Bring your board down to here"), playing.board, number=_NUMBER),
    command("games", N_("List your games"), playing.list_games, scope=_WHOSE),
    command("resign", N_("Give up a game"), ending.resign, number=_NUMBER),
    command("draw", N_("Offer or accept a draw"), ending.draw, number=_NUMBER),
    command("takeback", N_("Ask to undo your last move"), ending.takeback, number=_NUMBER),
    command("abort", N_("Call a game off"), ending.abort, number=_NUMBER),
    command(
        "leaderboard",
        N_("See the best players"),
        lookups.leaderboard,
        game=_GAME,
        scope=_SCOPE,
        all=_ALL,
        period=_PERIOD,
    ),
    command("stats", N_("See a player's record"), lookups.stats, user=_SUBJECT),
    command(
        "history", N_("Look through finished games"), lookups.history, user=_SUBJECT, scope=_WHOSE
    ),
    command(
        "review",
        N_("See where a finished game was won and lost"),
        studying.review,
        number=_FINISHED,
    ),
    command(
        "puzzle",
        N_("Try today's puzzle, and as many more as you like"),
        puzzles.puzzle,
        game=_PUZZLE,
    ),
    command(
        "analyse",
        N_("Try moves on a board of your own, and see what each is worth"),
        analysing.analyse,
        game=_GAME,
        number=argument(GameNumber("number", N_("A finished game to begin from"))),
        record=argument(Verbatim("record", N_("A position, or a game's moves"))),
    ),
    command("rules", N_("Learn a game"), lookups.rules, game=_GAME),
    command(
        "settings",
        N_("Change your settings or the channel's"),
        settings.settings,
        change=_CHANGE,
        user=_BLOCKED,
    ),
    command(
        "moderate",
        N_("Ban someone, or undo their results"),
        moderation.moderate,
        action=_MEASURE,
        user=_MODERATED,
        number=_VOIDED,
        game=_GAME,
        scope=_REACH,
    ),
    command(
        "tournament new",
        N_("Set up a tournament"),
        organising.new,
        format=argument(
            Choice(
                "format",
                N_("By default, the number of players picks one"),
                {f.value: f for f in Format},
            )
        ),
        game=_GAME,
        fair=_FAIR,
        single=argument(
            Flag("single", N_("One game for each pairing, instead of two"), opposite="match")
        ),
        casual=_CASUAL,
        clock=_CLOCK,
        name=argument(Title("name", N_("What it is called"))),
        start=argument(When("start", N_("When it starts, such as 18:00, friday 6pm or in 2h"))),
        zone=argument(Zone("zone", N_("The start's time zone, if not the channel's"))),
        weekly=argument(Flag("weekly", N_("Hold it every week"))),
    ),
    command(
        "tournament standings",
        N_("See how a tournament stands"),
        tournaments.standings_of,
        number=argument(GameNumber("number", N_("The tournament's number, if not the latest"))),
    ),
    command("tournament list", N_("List this channel's tournaments"), tournaments.listing),
    command("export", N_("Get a copy of your data"), privacy.export),
    command("forget-me", N_("Erase your data"), privacy.forget_me),
    command("help", N_("List the commands"), _help, topic=_TOPIC),
)
COMMANDS = {each.name: each for each in _COMMANDS}
GROUPS = {"tournament": N_("Play in a tournament, or hold one")}
"""A command whose name is two words belongs to the group that the first names."""

# Only typed. Discord allows 25 subcommands, and has a button for each of these.
_SHORTCUTS = (
    command("new", "", new_game.open_screen, game=_GAME),
    command("tables", "", menu.tables),
    command("lessons", "", lessons.lessons, game=_GAME),
    command("next puzzle", "", puzzles.next_puzzle, game=_PUZZLE),
    command("accept", "", shortcuts.accept, what=_QUESTION, user=_SUBJECT, number=_NUMBER),
    command("decline", "", shortcuts.decline, what=_QUESTION, user=_SUBJECT, number=_NUMBER),
    command("cancel", "", shortcuts.cancel, user=_SUBJECT, number=_NUMBER),
    command("hint", "", shortcuts.hint, number=_NUMBER),
    command("rematch", "", shortcuts.rematch, number=_NUMBER),
)
INTERPRETER = Interpreter({each.name: each for each in (*_COMMANDS, *_SHORTCUTS)})


async def run_words(call: Call, words: Sequence[Word]) -> Answer:
    """Run a typed command. With no words at all, offer the menu."""
    return await INTERPRETER.run(call, words)


async def _go(call: Call, name: str) -> Answer:
    if name not in _PAGES:
        raise unknown_control()
    return await run_words(call, name.split())


def link(label: str, line: str) -> Button:
    return (actions.GO if line in _PAGES else actions.RUN).button(label, line)


def _route(action: actions.Action[*Ts], handler: Callable[[Call, *Ts], Awaitable[Answer]]) -> Route:
    """Pairs them, so that mypy checks the handler's arguments against the action's fields."""
    return action, handler


_ROUTES = (
    _route(actions.ACCEPT, starting.accept),
    _route(actions.DECLINE, starting.decline),
    _route(actions.CANCEL, starting.cancel),
    _route(actions.REMATCH, starting.rematch),
    _route(actions.MOVE, playing.make_move),
    _route(actions.DRAFT, playing.draft),
    _route(actions.CONFIRM, playing.confirm_draft),
    _route(actions.ASK_RESIGN, ending.resign),
    _route(actions.RESIGN, ending.confirm_resignation),
    _route(actions.BOARD, playing.board),
    _route(actions.GAMES, playing.games),
    _route(actions.DISMISS, playing.dismiss),
    _route(actions.LADDER, lookups.ladder_page),
    _route(actions.SHARE_LADDER, lookups.share_ladder),
    _route(actions.JOIN, starting.join),
    _route(actions.SEAT_COMPUTER, starting.seat_computer),
    _route(actions.MORE, ending.more),
    _route(actions.PROPOSE, ending.propose),
    _route(actions.AGREE, ending.agree),
    _route(actions.DISAGREE, ending.disagree),
    _route(actions.ASK_ABORT, ending.abort),
    _route(actions.ABORT, ending.confirm_abort),
    _route(actions.CHART, lookups.chart),
    _route(actions.HISTORY, lookups.history_page),
    _route(actions.PAST_GAME, lookups.past_game),
    _route(actions.SETTING, settings.settings),
    _route(actions.SET, settings.choose),
    _route(actions.FORGET, privacy.confirm_forgetting),
    _route(actions.HINT, studying.hint),
    _route(actions.REVIEW, studying.review),
    _route(actions.REVIEW_MOVE, studying.review_move),
    _route(actions.STEP, studying.step),
    _route(actions.GIF, studying.gif),
    _route(actions.SOLVE, puzzles.solve),
    _route(actions.RULES, lookups.rules),
    _route(actions.MENU, menu.menu),
    _route(actions.RUN, INTERPRETER.run_line),
    _route(actions.GO, _go),
    _route(actions.PUZZLE, puzzles.puzzle),
    _route(actions.HELP, _help_on),
    _route(actions.STATS, lookups.stats_of),
    _route(actions.CAREER, lookups.career),
    _route(actions.NEW_GAME, new_game.open_screen),
    _route(actions.SET_UP, new_game.choose),
    _route(actions.START, new_game.start),
    _route(actions.CHALLENGE_HOST, starting.challenge_host),
    _route(actions.ANSWER, starting.answer),
    _route(actions.TABLES, menu.tables),
    _route(actions.BLOCKED, privacy.blocked),
    _route(actions.BLOCK, privacy.block),
    _route(actions.UNBLOCK, privacy.unblock),
    _route(actions.CALL_OFF, ending.call_off_damaged),
    _route(actions.MY_DATA, privacy.my_data),
    _route(actions.SEASON, lookups.season_page),
    _route(actions.SHARE_SEASON, lookups.share_season),
    _route(actions.CHAMPIONS, lookups.champions),
    _route(actions.CHANNEL_GAMES, playing.channel_games),
    _route(actions.MODERATE, moderation.person),
    _route(actions.MODERATE_GAMES, moderation.games),
    _route(actions.MODERATE_LADDERS, moderation.ladders),
    _route(actions.MODERATION_LOG, moderation.log),
    _route(actions.ASK_ORDER, moderation.ask),
    _route(actions.ORDER, moderation.confirm),
    _route(actions.TOURNAMENTS, tournaments.listing),
    _route(actions.ENTER, tournaments.enter),
    _route(actions.ASK_LEAVE, tournaments.ask_leave),
    _route(actions.LEAVE, tournaments.leave),
    _route(actions.MY_GAME, tournaments.my_game),
    _route(actions.STANDINGS, tournaments.standings),
    _route(actions.CROSSTABLE, tournaments.crosstable),
    _route(actions.ROUND, tournaments.round_page),
    _route(actions.ENTRANT, tournaments.entrant),
    _route(actions.EVENT_RULES, tournaments.rules),
    _route(actions.EXPORT_EVENT, tournaments.export),
    _route(actions.PLAN, organising.plan),
    _route(actions.PLAN_START, organising.plan_start),
    _route(actions.CREATE, organising.create),
    _route(actions.BEGIN, organising.begin),
    _route(actions.ASK_CALL_OFF_EVENT, organising.ask_call_off),
    _route(actions.CALL_OFF_EVENT, organising.call_off),
    _route(actions.MANAGE, organising.manage),
    _route(actions.PICK_START, organising.pick_start),
    _route(actions.RESCHEDULE, organising.reschedule),
    _route(actions.ASK_RENAME, organising.ask_rename),
    _route(actions.RENAME, organising.rename),
    _route(actions.HERE, tournaments.show_up),
    _route(actions.ASK_REMOVE, organising.ask_remove),
    _route(actions.REMOVE, organising.remove),
    _route(actions.ASK_CORRECT, organising.ask_correct),
    _route(actions.CORRECT, organising.correct),
    _route(actions.LESSONS, lessons.lessons),
    _route(actions.LESSON, lessons.lesson),
    _route(actions.NEXT_LESSON, lessons.next_lesson),
    _route(actions.LESSON_ANSWER, lessons.answer),
    _route(actions.PRACTISE, lessons.practise),
    _route(actions.LINE, studying.line),
    _route(actions.MISTAKE, studying.mistake),
    _route(actions.LAST_TURN, studying.last_turn),
    _route(actions.TURN, studying.turn_step),
    _route(actions.TURN_GIF, studying.turn_gif),
    _route(actions.ANALYSE, analysing.analyse),
    _route(actions.EXPLORE, analysing.explore),
    _route(actions.TRY_GAME, analysing.try_game),
    _route(actions.PASTE, analysing.paste),
    _route(actions.READ_RECORD, analysing.read_form),
    _route(actions.PLAY_ON, analysing.play_on),
    _route(actions.PLAY_FROM, analysing.play_from),
    _route(actions.RECORD, analysing.export),
    _route(actions.RECORD_FILE, analysing.export_file),
    _route(actions.DAILY, puzzles.daily),
    _route(actions.NEXT_PUZZLE, puzzles.next_puzzle),
    _route(actions.RATED_PUZZLE, puzzles.rated),
    _route(actions.GIVE_UP, puzzles.give_up),
    _route(actions.SHARE_GIF, sharing.gif),
    _route(actions.SHARE_REVIEW, sharing.game_review),
    _route(actions.SHARE_POSITION, sharing.position),
    _route(actions.SHARE_DAILY, sharing.daily_result),
    _route(actions.SHARE_PUZZLE, sharing.rated_result),
)
PRESS_HANDLERS = dict(_ROUTES)


def action_of(control: str) -> actions.AnyAction | None:
    """For an adapter that must choose how to acknowledge a press before the bot has seen it."""
    try:
        return actions.Press.read(control, PRESS_HANDLERS).action
    except Refusal:
        return None
