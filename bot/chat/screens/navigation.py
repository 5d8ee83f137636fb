"""The buttons that lead from one page to another, labelled the same everywhere."""

from collections.abc import Iterable

from bot.ai.levels import Level
from bot.chat import actions
from bot.chat.games.catalogue import ladder_title
from bot.chat.screen import Button, Menu, Tone
from bot.games.catalogue import GAMES
from bot.games.position import Variant
from bot.language import _


def to_menu() -> Button:
    return actions.GO.button(_("Menu"), "menu")


def to_new_game(tone: Tone = Tone.PRIMARY) -> Button:
    return actions.NEW_GAME.button(_("New game"), tone=tone)


def to_computer(label: str, level: Level, variant: Variant) -> Button:
    return actions.RUN.button(label, f"play {level} {variant.id}")


def to_games() -> Button:
    return actions.GAMES.button(_("My games"), 1)


def to_stats() -> Button:
    return actions.GO.button(_("My stats"), "stats")


def to_tournaments(label: str = "") -> Button:
    return actions.TOURNAMENTS.button(label or _("Tournaments"), 1)


def to_help() -> Button:
    return actions.GO.button(_("Help"), "help")


def to_rules(variant: Variant) -> Button:
    return actions.RULES.button(_("How to play"), variant.id, 1)


def other_games(
    variant: Variant, action: actions.AnyAction, *fields: str | int, among: Iterable[str] = GAMES
) -> Menu:
    """The game is the action's first field."""
    others = (game for game in among if game != variant.id)
    return Menu(_("Other games"), tuple(action.button(ladder_title(g), g, *fields) for g in others))


def to_lessons(variant: Variant, label: str = "", tone: Tone = Tone.PLAIN) -> Button:
    return actions.LESSONS.button(label or _("Lessons"), variant.game, tone=tone)


def to_next_puzzle(variant: Variant, tone: Tone = Tone.PRIMARY) -> Button:
    return actions.NEXT_PUZZLE.button(_("Next puzzle"), variant.game, tone=tone)


def to_analysis(bookmark: str, label: str = "") -> Button:
    return actions.EXPLORE.button(label or _("Try from here"), bookmark, "")
