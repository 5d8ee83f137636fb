"""The menu and help, which lead to every other feature."""

from bot.chat.feature import Feature, route
from bot.chat.parsing.command import argument, command
from bot.chat.parsing.options import Phrase
from bot.features.learn.feature import LEARNING
from bot.features.menu import actions, help_pages, home, menu, panel
from bot.features.play.feature import PLAYING
from bot.language import N_

_TOPIC = argument(Phrase("topic", N_("A command or a game to read about")))


FEATURE = Feature(
    commands={
        PLAYING: (command("menu", N_("Open the menu"), menu.open_menu).as_page(),),
        LEARNING: (
            command(
                "help",
                N_("Find out how to play, and list the commands"),
                help_pages.help_on,
                topic=_TOPIC,
            ).as_page(),
        ),
    },
    shortcuts=(command("panel", "", panel.post),),
    routes=(
        route(actions.MENU, menu.open_menu),
        route(actions.MENU_MORE, menu.more),
        route(actions.LEARN, menu.learn),
        route(actions.COMMANDS, help_pages.all_commands),
        route(actions.OPEN_BOARD, home.open_board),
        route(actions.HELP, help_pages.help_page),
    ),
)
