"""What the computer's animal says after a big turn, and at the end."""

from bot.chat.animals import ANIMALS
from bot.chat.text import Text, say
from bot.games.gains import taken
from bot.games.position import History, turns_of
from bot.language import translate
from bot.service.game import Game
from bot.service.matches import final_outcome

BIG_CAPTURE = 1 / 7
"""The share of all the seeds or pieces that is worth a remark: seven in Kalah."""
LONG_TURN = 4


def reaction(game: Game) -> Text | None:
    if game.computer is None or (level := game.level(game.computer)) is None:
        return None
    animal, outcome = ANIMALS[level], final_outcome(game)
    if outcome:
        words = {game.computer: animal.victorious, game.computer.opponent: animal.beaten}
        said = words[outcome.winner] if outcome.winner else None
    else:
        # A person's turn is remarked on once the reply is in, so the remark is seen only once.
        is_answered = game.history and game.history[-1].side is game.computer
        latest = turns_of(game.history)[-2:] if is_answered else []
        big = {turn[0].side for turn in latest if _is_big(game, turn)}
        said = (
            animal.impressed if game.computer.opponent in big else animal.pleased if big else None
        )
    return say("{face} “{words}”", face=animal.face, words=translate(said)) if said else None


def _is_big(game: Game, turn: History) -> bool:
    is_a_haul = taken(turn, turn[0].side) >= BIG_CAPTURE * game.variant.start.in_play
    return is_a_haul or len(turn) >= LONG_TURN
