"""The loops that read lines from the keyboard or from a program."""

import asyncio
import importlib
import sys
from contextlib import suppress

from rich.console import Console

from adapters.terminal.display import as_json, show
from adapters.terminal.lines import DEFAULT_CHANNEL
from adapters.terminal.terminal import Terminal
from adapters.terminal.transcript import Message
from bot.chat.labels import keyboard_hint
from bot.chat.parsing.command import ROOT
from bot.games.normalise import fold

_FAREWELLS = {"quit", "exit", "/quit", "/exit"}


def answer_a_program(runner: asyncio.Runner, terminal: Terminal) -> None:
    for line in sys.stdin:
        sys.stdout.write(as_json(runner.run(terminal.enter(line))) + "\n")
        sys.stdout.flush()


def talk_with_a_person(runner: asyncio.Runner, terminal: Terminal) -> None:
    with suppress(ImportError):
        importlib.import_module("readline")  # gives `input` its history and editing keys
    console = Console(highlight=False, markup=False, emoji=False)

    def answer(line: str) -> list[Message]:
        with console.status(""):
            return runner.run(terminal.enter(line))

    messages = answer(f"/{ROOT}")
    visible = terminal.transcript.visible_to(terminal.speaker, DEFAULT_CHANNEL)
    if unfinished := next((m for m in visible if m.screen.live), None):
        messages = [*(m for m in messages if m.id != unfinished.id), unfinished]
    console.print(str(keyboard_hint()), style="dim")
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            for message in messages:
                show(console, message, terminal.speaker)
            line = input("… " if terminal.is_filling_form else "\n> ")
            if fold(line) in _FAREWELLS:
                return
            messages = answer(line)
    console.print()
