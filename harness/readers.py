"""Every reader of typed text that we wrote, and awkward texts to give them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import cast

from adapters.slack import payloads
from adapters.terminal.forms import OpenForm
from adapters.terminal.lines import Line, read_line, with_pick, words_of
from adapters.terminal.transcript import Message
from bot.assembly import FEATURES
from bot.chat.actions import LONGEST_ID
from bot.chat.admission import LONGEST_COMMAND
from bot.chat.interpreter import Interpreter
from bot.chat.parsing.durations import read_clock, read_wait
from bot.chat.parsing.moments import read_start
from bot.chat.parsing.zones import read_zone
from bot.chat.refusals import explain
from bot.features.learn.records import explain_cause
from bot.games.catalogue import DEFAULT, GAMES, VARIANTS, find_variant
from bot.games.errors import RulesError
from bot.games.normalise import bare
from bot.games.records.notation import BadRecord
from bot.games.records.reading import LONGEST_RECORD, other_readings, read_position, read_record
from bot.service.play.open_tables import read_code
from bot.service.refusals import Refusal

GROWTH = 10
FEWEST_PIECES = 20
"""A value can have several words, so with fewer the last ones would be unfairly cheap."""
LONGEST_OPTION = 6000
"""Discord's limit on an option that is given by name."""


@dataclass(frozen=True)
class Reader:
    name: str
    read: Callable[[str], object]
    longest: int
    """The most characters that can reach it."""
    openings: tuple[str, ...] = ("",)
    """Beginnings that lead into its different parts."""

    def answer(self, text: str) -> None:
        """Reads the text, or puts its refusal into words. Any other error is a fault."""
        try:
            self.read(text)
        except BadRecord as bad:
            explain_cause(bad)
        except (Refusal, RulesError) as refusal:
            explain(refusal)


def _record_in_chat(text: str) -> None:
    try:
        read_record(text, DEFAULT, is_named=False)
    except BadRecord:
        other_readings(text)
        raise


def _position(text: str) -> None:
    for game in GAMES:
        with suppress(RulesError):
            read_position(VARIANTS[game], text)


def _move(game: str, text: str) -> None:
    start = VARIANTS[game].start
    start.play(start.read(text))


def _command(text: str) -> None:
    Interpreter(FEATURES).read(payloads.split(text))


def _command_that_passes_for_a_record(text: str) -> None:
    if Interpreter(FEATURES).takes_long_text(words := payloads.split(text)):
        Interpreter(FEATURES).read(words)


def _named_options(text: str) -> None:
    """Only `analyse` is let through with long ones."""
    for option in FEATURES.commands["analyse"].options:
        with suppress(Refusal):
            FEATURES.commands["analyse"].read_named({option.name: text})


def _suggestions(text: str) -> None:
    """Discord asks for them as an option is typed."""
    options = {
        each.name: each for command in FEATURES.commands.values() for each in command.options
    }
    for option in options.values():
        if option.completer:
            option.completer(text)


def _terminal_line(text: str) -> None:
    words_of(with_pick(read_line(text, "alice")).text)


def _terminal_form(text: str) -> None:
    form = OpenForm(cast("Message", None), Line("alice", "general", ""))
    for line in text.split("\n"):
        if not form.takes(line) or form.is_complete_with(line):
            break


_IN_RECORD = ("", "A ", "1. ", '[Event "', "1. F (", "F ; ", "4,4,4/", "4S,", "c4 ", "a2:4,")
_IN_COMMAND = ("", "play ", "move ", "settings ", "tournament create ", "tournament create name:")

READERS = (
    Reader("plain text", bare, LONGEST_RECORD),
    Reader("record", _record_in_chat, LONGEST_RECORD, _IN_RECORD),
    Reader("position", _position, LONGEST_RECORD, ("", "4,4,4/", "4S,", "a2:4,")),
    Reader("pit", partial(_move, "kalah"), LONGEST_RECORD, ("", "c ")),
    Reader("path", partial(_move, "intermedium"), LONGEST_RECORD, ("c4", "c4:")),
    Reader("game's name", find_variant, LONGEST_RECORD, ("", "kalah")),
    Reader("command", _command, LONGEST_COMMAND, _IN_COMMAND),
    Reader(
        "long command", _command_that_passes_for_a_record, LONGEST_RECORD, ("analyse", "analyse ")
    ),
    Reader("named option", _named_options, LONGEST_OPTION),
    Reader("suggestions", _suggestions, LONGEST_OPTION),
    Reader(
        "control id",
        FEATURES.read,
        LONGEST_ID,
        ("mancala/", "mancala/move/", "mancala/explore/"),
    ),
    Reader("join code", read_code, LONGEST_COMMAND),
    Reader("clock", read_clock, LONGEST_COMMAND, ("", "1h")),
    Reader("wait", read_wait, LONGEST_COMMAND),
    Reader("time", read_start, LONGEST_COMMAND, ("", "friday ", "in ")),
    Reader("zone", read_zone, LONGEST_COMMAND, ("", "utc+")),
    Reader("Slack's words", payloads.split, LONGEST_RECORD, ("", "<", "<@U1|")),
    Reader("terminal line", _terminal_line, LONGEST_RECORD, ("", "@", "bob#", "[")),
    Reader("terminal form", _terminal_form, LONGEST_RECORD, ("", '[Event "')),
)

PIECES = (
    *'19A f.,-/:;(){["\\*#@<?ー',
    *("1 ", "A ", "Ab", "1. ", "1-", "4,", "4S,", "F\n", "a2:4,", " ne", "-d5", "↗", "pit "),
    *("() ", "{} ", '[a "', '[a "b"]', '\\"', "; a\n", '" ', "<@U1> ", "easy ", "the ", "1h "),
    *(
        "at ",
        "1 in the evening ",
        " ?",
        ",,",
        " _",
        "#1",
        "name:",
        '"a" ',
        "\u0315\u0316",
        "\u0f73",
        "\u200b",
        "ﷺ",
    ),
)
"""Repeated, each keeps some pattern or loop busy."""


def hostile_texts(reader: Reader) -> Iterator[tuple[str, str]]:
    """Pairs: the second reaches its limit or more, with `GROWTH` times the pieces of the first.

    Each ends badly, so that a pattern has to backtrack.
    """
    for opening, piece in product(reader.openings, PIECES):
        pieces = (reader.longest - len(opening) - 1) // len(piece) // GROWTH
        part = piece * max(pieces, FEWEST_PIECES)
        yield f"{opening}{part}x", f"{opening}{part * GROWTH}x"
