"""Asks which game a command means."""

from collections.abc import Callable, Iterable

from bot.chat.call import Call
from bot.chat.screen import Button, Screen
from bot.chat.screens import lobby
from bot.service.game import Game


def which(call: Call, games: Iterable[Game], button: Callable[[str, Game], Button]) -> Screen:
    player = call.visitor.player
    return lobby.which_game([button(lobby.choice_label(game, player), game) for game in games])
