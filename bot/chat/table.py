"""Every command and every control's action, declared once. The platforms' menus derive from it."""

from collections.abc import Awaitable, Callable, Sequence

from bot.ai.levels import Level
from bot.chat import actions
from bot.chat.call import Answer, Call
from bot.chat.command import Command, closest, spelling
from bot.chat.games.presenters import title_of
from bot.chat.handlers import playing, reading, starting
from bot.chat.language import later
from bot.chat.mistakes import UnknownCommand
from bot.chat.options import Choice, Flag, GameNumber, Lookup, Person, Phrase
from bot.chat.platform import Word
from bot.chat.screens import guide
from bot.games.catalogue import DEFAULT, NAMES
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
_SIDE = Choice("side", later("Your side"), {**{side.value: side for side in Side}, "random": None})
_LEVEL = Choice("level", later("How well the computer plays"), {lv.value: lv for lv in Level})
_CASUAL = Flag("casual", later("Leave ratings unchanged"))
_NUMBER = GameNumber("number", later("The game's number, if you have several"))
_SCOPE = Choice("scope", later("Whom to rank"), {"channel": False, "server": True})
_OPPONENT = Person("user", later("The person to challenge"), required=True)
_SUBJECT = Person("user", later("Someone other than you"))
_MOVE = Phrase("move", later("Your move, such as C, or c4 ne ne se sw"), required=True)

_COMMANDS = (
    Command(
        "challenge",
        later("Challenge someone to a game"),
        starting.challenge,
        (_OPPONENT, _GAME, _SIDE, _CASUAL),
    ),
    Command("play", later("Play the computer"), starting.play, (_LEVEL, _GAME, _SIDE)),
    Command("move", later("Make a move"), playing.move, (_MOVE, _NUMBER)),
    Command("board", later("Bring your board down to here"), playing.board, (_NUMBER,)),
    Command("games", later("List your games"), playing.games),
    Command("resign", later("Give up a game"), playing.resign, (_NUMBER,)),
    Command("leaderboard", later("See the best players"), reading.leaderboard, (_GAME, _SCOPE)),
    Command("stats", later("See a player's record"), reading.stats, (_SUBJECT,)),
    Command("rules", later("Learn a game"), reading.rules, (_GAME,)),
    Command("help", later("List the commands"), _help),
)
COMMANDS = {command.name: command for command in _COMMANDS}


async def run_words(call: Call, words: Sequence[Word]) -> Answer:
    """Run a typed command. With no words at all, offer the menu."""
    if not words:
        return guide.menu(DEFAULT)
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
    actions.ASK_RESIGN: playing.resign,
    actions.RESIGN: playing.confirm_resignation,
    actions.BOARD: playing.board,
    actions.GAMES: playing.games,
    actions.DISMISS: playing.dismiss,
    actions.LADDER: reading.leaderboard,
    actions.SHARE_LADDER: reading.share_leaderboard,
    actions.RULES: reading.rules,
    actions.MENU: reading.menu,
    actions.RUN: _run_line,
}
