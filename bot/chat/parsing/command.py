"""What a command is, and how words become its arguments."""

import difflib
import inspect
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from bot.chat.answers import Answer
from bot.chat.parsing.moments import fault_in_time, unknown_time
from bot.chat.parsing.options import (
    Clock,
    Flag,
    HouseRules,
    InvalidValue,
    Option,
    Person,
    Phrase,
    Title,
    Verbatim,
    Wait,
    When,
    Zone,
)
from bot.chat.parsing.synonyms import LONGEST_WORD, synonyms
from bot.chat.parsing.zones import unknown_zone
from bot.chat.platform import Account, Word
from bot.chat.text import code
from bot.games.errors import NoSuchRule
from bot.games.normalise import bare, fold
from bot.language import N_, translate
from bot.service.refusals import HELP, MENU, NEW_GAME, Refusal, echo

ROOT = "mancala"

P = ParamSpec("P")
T = TypeVar("T")
Arguments = dict[str, object]
Found = tuple[Option[Any], Word]

_OPENING_QUOTE = '["“„「『]'
_QUOTED = re.compile(rf'{_OPENING_QUOTE}(.*?)["”“」』](?= |$)')

MOST_REPEATS = 3
"""Saying the same thing twice is harmless, but a time is too slow to read a hundred times."""
MOST_WORDS = 40
"""Each is tried against every option, and a time is slow to read."""
LONGEST_VALUE = 8
"""In words, as in `next friday at 7 in the evening EST`."""


class UnknownWord(Refusal):
    """A word that is no value of any of a command's options."""

    def __init__(self, typed: str, suggestion: str | None, usage: str) -> None:
        sentence = N_("I don't know “{typed}”. Usage: `{usage}`")
        if suggestion:
            sentence = N_("I don't know “{typed}”. Did you mean `{word}`? Usage: `{usage}`")
        word = echo(suggestion or "")
        super().__init__(sentence, MENU, HELP, typed=echo(typed), word=word, usage=usage)
        self.typed, self.suggestion = typed, suggestion


@dataclass(frozen=True)
class Command:
    name: str
    help: str
    handler: Callable[..., Awaitable[Answer]]
    """Takes a `Call`, and each option that was given as a keyword."""
    options: tuple[Option[Any], ...] = ()
    is_page: bool = False

    def as_page(self) -> "Command":
        """Mark a command that only shows a private screen, so that a `GO` button may run it."""
        return replace(self, is_page=True)

    @property
    def usage(self) -> str:
        forms = (each.form if each.required else f"[{each.form}]" for each in self.options)
        return " ".join((f"/{ROOT}", self.name, *forms))

    @property
    def verbatim(self) -> Verbatim | None:
        return next((each for each in self.options if isinstance(each, Verbatim)), None)

    def read_named(self, values: Mapping[str, Word]) -> Arguments:
        """Read the arguments from values that a platform gives by option name."""
        arguments = {}
        for option in self.options:
            if option.name in values:
                try:
                    arguments[option.name] = option.read(values[option.name])
                except InvalidValue:
                    raise self._unknown(values[option.name], [option]) from None
            elif option.required:
                raise Refusal(
                    "Missing: {what}. Usage: {usage}",
                    MENU,
                    HELP,
                    what=translate(option.help),
                    usage=code(self.usage),
                )
        return arguments

    def read_words(self, words: Sequence[Word]) -> Arguments:
        """Read the arguments from words in any order. Any may be written `name:value`."""
        if self.verbatim:
            return self._read_around(self.verbatim, list(words))
        if len(words) > MOST_WORDS and not any(isinstance(o, Phrase) for o in self.options):
            raise Refusal("That has too many words. Usage: {usage}", HELP, usage=code(self.usage))
        named: dict[str, Word] = {}
        has_title = any(isinstance(option, Title) for option in self.options)
        remaining = list(words) if has_title else _separated(words)
        repeats = 0
        while remaining:
            found = (
                self._take_title(remaining)
                or self._take_named(remaining)
                or self._take_positional(remaining)
            )
            if found is None:
                word = remaining.pop(0)
                if isinstance(word, str) and _says_nothing(word):
                    continue
                raise self._unknown(word, self.options, any(isinstance(w, Account) for w in words))
            option, value = found
            if isinstance(option, Phrase | HouseRules) and option.name in named:
                named[option.name] = f"{named[option.name]} {value}"
            elif option.name not in named:
                named[option.name] = value
            else:
                repeats += 1
                if repeats > MOST_REPEATS or option.read(named[option.name]) != option.read(value):
                    raise Refusal(
                        "Choose “{one}” or “{other}”, not both.",
                        one=echo(spelling(named[option.name])),
                        other=echo(spelling(value)),
                    )
        return self.read_named(named)

    def _read_around(self, text: Verbatim, words: list[Word]) -> Arguments:
        """Read a long text, and other options as single words at either end. A number needs `#`."""
        named: dict[str, Word] = {}
        for end in (0, 0, -1):
            word = spelling(words[end]) if words else ""
            if len(word) > LONGEST_WORD:
                continue
            for option in (each for each in self.options if each is not text):
                value = re.sub(f"(?i)^{option.name}[:=]", "", word)
                # A bare number is a move in the text.
                is_move = value == word and bare(word).isdigit()
                if option.name not in named and not is_move and _reads(option, value):
                    named[option.name] = value
                    del words[end]
                    break
        rest = re.sub(f"(?i)^{text.name}[:=] ?", "", " ".join(map(spelling, words)))
        return self.read_named(named | ({text.name: rest} if rest else {}))

    def _take_title(self, words: list[Word]) -> Found | None:
        """Take a title off the front: to its closing quote, or unquoted, to the next option."""
        option = next((each for each in self.options if isinstance(each, Title)), None)
        if option is None or not re.match(
            rf"(?i){option.name}|{_OPENING_QUOTE}", spelling(words[0])
        ):
            return None
        texts = [str(word) for word in takewhile(lambda word: isinstance(word, str), words)]
        text = " ".join(texts)
        if named := re.match(rf"(?i){option.name}(?:[:=：] ?| )", text):
            text = text[named.end() :]
        if quoted := _QUOTED.match(text):
            title, rest = quoted[1], text[quoted.end() :].split()
        elif named and text:
            first, *rest = text.split()
            title = first
            while rest and not self._is_an_option(rest):
                title += f" {rest.pop(0)}"
        else:
            return None
        words[: len(texts)] = rest
        return option, title

    def _is_an_option(self, words: Sequence[Word]) -> bool:
        name, *given = re.split("[:=]", fold(spelling(words[0])), maxsplit=1)
        is_named = bool(given) and any(option.name == name for option in self.options)
        with suppress(NoSuchRule):  # as in a title that ends `basic-training`
            return is_named or self._take_positional(list(words[:LONGEST_VALUE])) is not None
        return False

    def _take_named(self, words: list[Word]) -> Found | None:
        """Take an option off the front, if it is written `wait:2h`, `wait=2h` or `wait 2h`."""
        name, *given = re.split("[:=]", fold(spelling(words[0])), maxsplit=1)
        option = next((each for each in self.options if each.name == name), None)
        if option is None or isinstance(option, Flag) or not (any(given) or words[1:]):
            return None
        if not given and isinstance(option, Phrase):
            return None
        words[:1] = filter(None, given)
        # In `wait:2h 10m` the second time is the clock, where in `clock:1h 30m` it is not.
        if any(given) and isinstance(option, Phrase | Wait) and _reads(option, words[0]):
            return option, words.pop(0)
        if (found := _take_value([option], words)) is None and given:
            raise self._unknown(self._meant_for(option, words), [option])
        return found or self._take_positional(words)

    def _meant_for(self, option: Option[Any], words: Sequence[Word]) -> Word:
        """The value that an option failed to read. A time or a zone may be several words."""
        if not isinstance(option, When | Zone):
            return words[0]
        others = replace(self, options=tuple(each for each in self.options if each is not option))
        most = min(len(words), LONGEST_VALUE)
        end = next((at for at in range(1, most) if others._is_an_option(words[at:])), most)
        return " ".join(map(spelling, words[:end]))

    def _take_positional(self, words: list[Word]) -> Found | None:
        phrase = next((each for each in self.options if isinstance(each, Phrase)), None)
        if phrase and isinstance(words[0], str) and not fold(words[0]).startswith("#"):
            return phrase, words.pop(0)
        return _take_value(
            [o for o in self.options if not isinstance(o, Phrase | Wait | Title | Zone)], words
        )

    def _unknown(
        self, word: Word, options: Sequence[Option[Any]], has_person: bool = False
    ) -> Refusal:
        match options:
            case [Zone()]:
                return unknown_zone(spelling(word))
            case [When()]:
                return unknown_time(spelling(word))
        takes_time = any(isinstance(option, When) for option in options)
        if takes_time and (fault := fault_in_time(spelling(word))):
            return fault
        vocabulary = (known for option in options for known in option.vocabulary)
        is_negation = bare(spelling(word)) in synonyms().negations
        suggestion = None if is_negation else closest(spelling(word), vocabulary)
        if _is_minutes(word) and any(isinstance(option, Clock) for option in options):
            suggestion = f"{bare(spelling(word))}m"
        wants_person = any(isinstance(option, Person) for option in options)
        if (
            wants_person
            and not has_person
            and isinstance(word, str)
            and not (suggestion or is_negation)
        ):
            return Refusal(
                "I can't tell who “{typed}” is. Type @ and pick one person from the list.",
                NEW_GAME,
                MENU,
                typed=echo(word),
            )
        return UnknownWord(spelling(word), suggestion, self.usage)


def _separated(words: Sequence[Word]) -> list[Word]:
    """Split a game's number from the word before it, as in `c#45`."""
    return [
        part
        for word in words
        for part in (filter(None, re.split("(?=[#＃])", word)) if isinstance(word, str) else [word])
    ]


def _take_value(options: Sequence[Option[Any]], words: list[Word]) -> Found | None:
    """Take off the front the longest run of words that is a value of one of these options."""
    texts = [str(word) for word in takewhile(lambda w: isinstance(w, str), words[:LONGEST_VALUE])]
    for count in range(max(1, len(texts)), 0, -1):
        value = " ".join(texts[:count]) if texts else words[0]
        if option := next((each for each in options if _reads(each, value)), None):
            del words[:count]
            return option, value
    return None


def _reads(option: Option[Any], word: Word) -> bool:
    with suppress(InvalidValue):
        option.read(word)
        return True
    return False


def _says_nothing(word: str) -> bool:
    return not bare(word).strip(".,;:!。、*_~`\"'“”「」") or bare(word) in synonyms().fillers


def _is_minutes(word: Word) -> bool:
    return isinstance(word, str) and re.fullmatch("[1-9][0-9]{0,2}", bare(word)) is not None


def argument(option: Option[T]) -> T:
    """The option, typed as the value that it reads, for passing to `command`."""
    return cast("T", option)


def command(
    name: str,
    help: str,  # noqa: A002
    handler: Callable[Concatenate[Any, P], Awaitable[Answer]],
    /,
    *_none: P.args,
    **arguments: P.kwargs,
) -> Command:
    """Declare a command like a call of its handler, so mypy checks each option's name and type."""
    options = cast("dict[str, Option[Any]]", arguments)
    assert all(keyword == option.name for keyword, option in options.items())
    # mypy can't see that an optional one needs a default, so that is checked on import.
    inspect.signature(handler).bind(None, **{k: v for k, v in options.items() if v.required})
    return Command(name, help, handler, tuple(options.values()))


def spelling(word: Word) -> str:
    return f"@{word.name}" if isinstance(word, Account) else word


def closest(typed: str, known: Iterable[str]) -> str | None:
    """The word that was probably meant: one that begins so, else one spelt much like it."""
    if len(typed) > LONGEST_WORD:
        return None
    typed, known = bare(typed), list(known)
    begun = [word for word in known if len(typed) > 1 and word.startswith(typed)]
    # People seldom get the first letter wrong, so a word with another must be more alike.
    alike = [word for word in known if word[:1] == typed[:1]]
    near = difflib.get_close_matches(typed, known, n=1, cutoff=0.86)
    return next(iter(begun or near or difflib.get_close_matches(typed, alike, n=1)), None)
