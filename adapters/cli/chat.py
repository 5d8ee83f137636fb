"""`mancala chat`: runs the bot in the terminal."""

import asyncio
import getpass
import logging
import os
from contextlib import AsyncExitStack
from dataclasses import replace

from adapters.cli.logs import start_logging
from adapters.settings import Settings
from adapters.terminal.conversation import answer_a_program, talk_with_a_person
from adapters.terminal.terminal import Terminal
from adapters.terminal.transcript import Scrollback
from bot.assembly import open_bot
from bot.language import language_of, speaking


def chat_in_terminal(settings: Settings, *, as_json: bool) -> None:
    start_logging(settings, least=logging.WARNING)
    stack, locale = AsyncExitStack(), _system_language()
    # The event loop runs only while a line is answered, so `input` can have the main thread.
    with speaking(locale), asyncio.Runner() as runner:
        try:
            opening = open_bot(
                settings.terminal_database,
                settings.search_config,
                workers=1,
                limits=replace(settings.limits, requests_a_minute=0),
            )
            bot = runner.run(stack.enter_async_context(opening))
            terminal = Terminal(
                bot.chat, _login_name(), Scrollback(settings.terminal_database), locale
            )
            runner.run(terminal.open())
            if as_json:
                answer_a_program(runner, terminal)
            else:
                talk_with_a_person(runner, terminal)
        finally:
            runner.run(stack.aclose())


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "player"


def _system_language() -> str:
    named = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return language_of(next(filter(None, named), None))
