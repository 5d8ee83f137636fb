"""Says which rule a move broke, and what could have been played instead."""

from dataclasses import replace

from bot.chat.games.catalogue import move_refusal
from bot.chat.text import Text
from bot.games import errors
from bot.service.people import one_line

LONGEST_ECHO = 40


def echo(typed: str) -> str:
    return one_line(typed, LONGEST_ECHO)


def explain_move(error: errors.RulesError) -> Text:
    if isinstance(error, errors.Malformed):
        error = replace(error, typed=echo(error.typed))
    return move_refusal(error)
