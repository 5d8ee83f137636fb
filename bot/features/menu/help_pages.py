"""Help: the commands, a page for each topic."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from bot.chat import screen
from bot.chat.actions import GO, unknown_control
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.feature import Topic
from bot.chat.navigation import to_menu
from bot.chat.parsing.command import Command
from bot.chat.parsing.options import InvalidValue
from bot.chat.parsing.synonyms import in_every_language, squeezed, synonyms
from bot.chat.screen import Screen
from bot.chat.text import bold, code, joined, lines, paragraphs, say
from bot.features.learn.rules import rules_page
from bot.features.menu import actions
from bot.features.play.actions import to_new_game
from bot.features.play.arguments import GAME_NAMES
from bot.games.catalogue import GAMES
from bot.games.normalise import bare
from bot.language import _, translate


def help_topics(topics: Mapping[Topic, Sequence[Command]]) -> Screen:
    listed = (
        say(
            "{setting}: {value}",
            setting=bold(translate(topic.title)),
            value=code(" ".join(dict.fromkeys(each.name.split()[0] for each in commands))),
        )
        for topic, commands in topics.items()
    )
    buttons = tuple(actions.HELP.button(translate(topic.title), topic.key) for topic in topics)
    return screen.page(
        _("Help"),
        say("`/mancala menu` does everything by buttons. These are shortcuts:"),
        *listed,
        rows=(buttons, (to_new_game(), to_menu())),
    )


def command_list(commands: Sequence[Command], title: str) -> Screen:
    entries = (lines(code(command.usage), translate(command.help)) for command in commands)
    games = say("Games: {games}", games=joined(_(", "), map(code, GAMES)))
    return screen.page(
        title,
        paragraphs(*entries, games if any(each.name == "play" for each in commands) else None),
        rows=[(GO.button(_("Back"), "help"), to_menu())],
    )


async def help_on(call: Call, topic: str = "") -> Answer:
    """Help on a command, a game or a page's title, or else the list of pages."""
    with suppress(InvalidValue):
        return rules_page(GAME_NAMES.read(topic), 1)
    name = synonyms().commands.get(bare(topic), bare(topic)).partition(" ")[0].removeprefix("/")
    for page, commands in call.features.topics.items():
        titles = in_every_language(partial(translate, page.title))
        if name in {each.name.split()[0] for each in commands} or squeezed(topic) in titles:
            return command_list(commands, translate(page.title))
    return help_topics(call.features.topics)


async def help_page(call: Call, key: str) -> Answer:
    for page, commands in call.features.topics.items():
        if page.key == key:
            return command_list(commands, translate(page.title))
    raise unknown_control()
