"""Tells a game's latest turns in words, from their events."""

from bot.chat.games.catalogue import presenter_of
from bot.chat.games.presenter import in_turn
from bot.chat.names import names_in
from bot.chat.text import Piece, Text, say
from bot.games.events import ExtraTurn
from bot.games.position import Played, turns_of
from bot.language import _
from bot.service.game import Game


def latest_turns(game: Game, count: int) -> list[Text]:
    """A sentence for each of the last `count` turns, oldest first."""
    return [_sentence(game, turn) for turn in turns_of(game.history)[-count:]]


def _sentence(game: Game, turn: tuple[Played, ...]) -> Text:
    names = names_in(game)
    again = _("moves again") if turn[-1].all_of(ExtraTurn) and game.turn else None
    deeds = in_turn([presenter_of(game.variant).summary(turn, names), again])
    return say("{name} {deeds}.", name=names[turn[0].side], deeds=deeds)


def addressed(mention: Piece | None, sentence: Text) -> Text:
    return say("{player}, {sentence}", player=mention, sentence=sentence) if mention else sentence
