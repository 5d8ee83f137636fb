"""What the menu's buttons do. Other features may import this, for a link."""

from bot.chat.actions import GAME_ID, GO, VARIANT, action
from bot.chat.screen import Button
from bot.language import _

MENU = action("menu", opens=True) / VARIANT
MENU_MORE = action("menu-more", opens=True) / VARIANT
LEARN = action("learn", opens=True)
COMMANDS = action("commands", opens=True)
OPEN_BOARD = action("open-board") / GAME_ID
"""A link. A platform may report its press, which needs no answer."""
HELP = action("help", opens=True) / str


def to_help() -> Button:
    return GO.button(_("Help"), "help")
