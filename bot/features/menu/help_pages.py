"""Help: the commands, a page for each topic."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.chat import screen
from bot.chat.actions import unknown_control
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.navigation import to_menu
from bot.chat.parsing.command import Command
from bot.chat.parsing.options import InvalidValue
from bot.chat.parsing.synonyms import in_every_language, squeezed, synonyms
from bot.chat.screen import Menu, Screen, Tone
from bot.chat.text import bold, code, joined, lines, paragraphs, say
from bot.features.learn.actions import to_rules
from bot.features.learn.rules import rules_page
from bot.features.menu import actions
from bot.features.play.arguments import GAME_NAMES
from bot.games.catalogue import TYPED_NAMES
from bot.games.normalise import bare
from bot.language import _, translate


def _introduction(call: Call) -> Screen:
    commands = actions.COMMANDS.button(_("Commands"))
    rules = replace(to_rules(call.default_game), tone=Tone.PRIMARY)
    how = say("The menu leads to everything. If you would rather type, there are commands too.")
    return screen.page(_("Help"), how, rows=[(rules, commands, to_menu())])


async def all_commands(call: Call) -> Answer:
    topics = call.features.topics
    listed = (
        say(
            "{setting}: {value}",
            setting=bold(translate(topic.title)),
            value=joined(_(", "), dict.fromkeys(each.name.split()[0] for each in commands)),
        )
        for topic, commands in topics.items()
    )
    pages = tuple(actions.HELP.button(translate(topic.title), topic.key) for topic in topics)
    return screen.page(
        _("Commands"),
        say("Type `/mancala` and one of these:"),
        *listed,
        rows=(Menu(_("What each one does"), pages), (to_menu(),)),
    )


def command_list(commands: Sequence[Command], title: str) -> Screen:
    entries = (lines(code(command.usage), translate(command.help)) for command in commands)
    games = say("Games: {games}", games=joined(_(", "), map(code, TYPED_NAMES)))
    return screen.page(
        title,
        paragraphs(*entries, games if any(each.name == "play" for each in commands) else None),
        rows=[(actions.COMMANDS.button(_("Back")), to_menu())],
    )


async def help_on(call: Call, topic: str = "") -> Answer:
    """Help on a command, a game or a page's title, or else a way to the rules and the commands."""
    with suppress(InvalidValue):
        return rules_page(GAME_NAMES.read(topic), 1)
    name = synonyms().commands.get(bare(topic), bare(topic)).partition(" ")[0].removeprefix("/")
    for page, commands in call.features.topics.items():
        titles = in_every_language(partial(translate, page.title))
        if name in {each.name.split()[0] for each in commands} or squeezed(topic) in titles:
            return command_list(commands, translate(page.title))
    return await all_commands(call) if topic else _introduction(call)


async def help_page(call: Call, key: str) -> Answer:
    for page, commands in call.features.topics.items():
        if page.key == key:
            return command_list(commands, translate(page.title))
    raise unknown_control()
