"""Every command and every control's action, declared once. The platforms' menus derive from it."""

from collections.abc import Awaitable, Callable, Sequence

from bot.ai.levels import SOLVED, Level
from bot.chat import actions
from bot.chat.call import Answer, Call
from bot.chat.command import Command, closest, spelling
from bot.chat.games.presenters import title_of
from bot.chat.handlers import ending, playing, privacy, reading, settings, starting, studying
from bot.chat.language import later
from bot.chat.mistakes import UnknownCommand
from bot.chat.options import Choice, Clock, Flag, GameNumber, Lookup, Person, Phrase
from bot.chat.platform import Word
from bot.chat.screens import guide
from bot.games.catalogue import NAMES, VARIANTS
from bot.games.sides import Side
from bot.games.typed import fold

DESCRIPTION = later("Play mancala with a friend or the computer")


def _variants_like(typed: str) -> dict[str, str]:
    return {
        variant.id: title_of(variant)
        for name, variant in NAMES.items()
        if fold(typed) in name or fold(typed) in fold(title_of(variant))
    }


async def _help(call: Call) -> Answer:
    return guide.command_list(COMMANDS.values())


_GAME = Lookup("game", later("Which game"), NAMES, _variants_like)
_SIDE = Choice(
    "side",
    later("Your side"),
    {**{side.value: side for side in Side}, "random": None},
    aliases={"南": "south", "北": "north", "ランダム": "random"},
)
_LEVEL = Choice("level", later("How well the computer plays"), {lv.value: lv for lv in Level})
_CASUAL = Flag("casual", later("Leave ratings unchanged"))
_NUMBER = GameNumber("number", later("The game's number, if you have several"))
_SCOPE = Choice("scope", later("Whom to rank"), {"channel": False, "server": True})
_OPPONENT = Person("user", later("The person to challenge"), required=True)
_SUBJECT = Person("user", later("Someone other than you"))
_MOVE = Phrase("move", later("Your move, such as C, or c4 ne ne se sw"), required=True)
_CLOCK = Clock("clock", later("Time for each move, such as 10m, 2h or 3d, or none"))
_CODE = Phrase("code", later("The table's code, such as 7KQ2-M9XD"), required=True)
_ALL = Flag("all", later("Include idle players"))
_CHANGE = Phrase("change", later("A setting and its value, such as: language ja"))
_FINISHED = GameNumber("number", later("The game's number, if not your latest"))
_PUZZLE = Choice(
    "game",
    later("Which game"),
    {name: VARIANTS[name] for name in SOLVED},
    aliases={name: v.id for name, v in NAMES.items()},
)

_COMMANDS = (
    Command(
        "challenge",
        later("Challenge someone to a game"),
        starting.challenge,
        (_OPPONENT, _GAME, _SIDE, _CASUAL, _CLOCK),
    ),
    Command(
        "open",
        later("Open a table that anyone can join"),
        starting.open_table,
        (_GAME, _SIDE, _CASUAL, _CLOCK),
    ),
    Command("join", later("Join a table by its code"), starting.join_by_code, (_CODE,)),
    Command("play", later("Play the computer"), starting.play, (_LEVEL, _GAME, _SIDE)),
    Command("move", later("Make a move"), playing.move, (_MOVE, _NUMBER)),
    Command("board", later("Bring your board down to here"), playing.board, (_NUMBER,)),
    Command("games", later("List your games"), playing.games),
    Command("resign", later("Give up a game"), ending.resign, (_NUMBER,)),
    Command("draw", later("Offer or accept a draw"), ending.draw, (_NUMBER,)),
    Command("takeback", later("Ask to undo your last move"), ending.takeback, (_NUMBER,)),
    Command("abort", later("Call a game off"), ending.abort, (_NUMBER,)),
    Command(
        "leaderboard", later("See the best players"), reading.leaderboard, (_GAME, _SCOPE, _ALL)
    ),
    Command("stats", later("See a player's record"), reading.stats, (_SUBJECT,)),
    Command("history", later("Look through finished games"), reading.history, (_SUBJECT,)),
    Command(
        "review", later("See where a finished game was won and lost"), studying.review, (_FINISHED,)
    ),
    Command("puzzle", later("Try today's puzzle"), studying.puzzle, (_PUZZLE,)),
    Command("rules", later("Learn a game"), reading.rules, (_GAME,)),
    Command(
        "settings", later("Change your settings or the channel's"), settings.settings, (_CHANGE,)
    ),
    Command("export", later("Get a copy of your data"), privacy.export),
    Command("forget-me", later("Erase your data"), privacy.forget_me),
    Command("help", later("List the commands"), _help),
)
COMMANDS = {command.name: command for command in _COMMANDS}


async def run_words(call: Call, words: Sequence[Word]) -> Answer:
    """Run a typed command. With no words at all, offer the menu."""
    if not words:
        return guide.menu(call.default_game)
    typed = spelling(words[0])
    command = COMMANDS.get(fold(typed))
    if command is None:
        raise UnknownCommand(typed, closest(typed, COMMANDS))
    return await command.handler(call, **command.read_words(words[1:]))


async def _run_line(call: Call, line: str) -> Answer:
    return await run_words(call, line.split())


PRESS_HANDLERS: dict[actions.Action, Callable[..., Awaitable[Answer]]] = {
    actions.ACCEPT: starting.accept,
    actions.DECLINE: starting.decline,
    actions.CANCEL: starting.cancel,
    actions.REMATCH: starting.rematch,
    actions.MOVE: playing.make_move,
    actions.DRAFT: playing.draft,
    actions.CONFIRM: playing.confirm_draft,
    actions.ASK_RESIGN: ending.resign,
    actions.RESIGN: ending.confirm_resignation,
    actions.BOARD: playing.board,
    actions.GAMES: playing.games,
    actions.DISMISS: playing.dismiss,
    actions.LADDER: reading.ladder_page,
    actions.SHARE_LADDER: reading.share_ladder,
    actions.JOIN: starting.join,
    actions.SEAT_COMPUTER: starting.seat_computer,
    actions.MORE: ending.more,
    actions.PROPOSE: ending.propose,
    actions.AGREE: ending.agree,
    actions.DISAGREE: ending.disagree,
    actions.ASK_ABORT: ending.abort,
    actions.ABORT: ending.confirm_abort,
    actions.CHART: reading.chart,
    actions.HISTORY: reading.history_page,
    actions.PAST_GAME: reading.past_game,
    actions.SETTING: settings.settings,
    actions.SET: settings.choose,
    actions.FORGET: privacy.confirm_forgetting,
    actions.HINT: studying.hint,
    actions.REVIEW: studying.review,
    actions.SLIP: studying.slip,
    actions.STEP: studying.step,
    actions.GIF: studying.gif,
    actions.SOLVE: studying.solve,
    actions.RULES: reading.rules,
    actions.MENU: reading.menu,
    actions.RUN: _run_line,
}
