"""What a command is, and how words become its arguments."""

import difflib
import inspect
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from bot.chat import input_errors
from bot.chat.call import Answer, Call
from bot.chat.parsing.options import Flag, InvalidValue, Option, Person, Phrase, Wait
from bot.chat.platform import Account, Word
from bot.games.normalise import fold

ROOT = "mancala"

P = ParamSpec("P")
T = TypeVar("T")
Arguments = dict[str, object]


@dataclass(frozen=True)
class Command:
    name: str
    help: str
    handler: Callable[..., Awaitable[Answer]]
    """Takes a `Call`, and each option that was given as a keyword."""
    options: tuple[Option[Any], ...] = ()

    @property
    def usage(self) -> str:
        forms = (each.form if each.required else f"[{each.form}]" for each in self.options)
        return " ".join((f"/{ROOT}", self.name, *forms))

    def read_named(self, values: Mapping[str, Word]) -> Arguments:
        """For a platform that asks for each option by name."""
        return self._complete(self._read_each(values))

    def _read_each(self, values: Mapping[str, Word]) -> Arguments:
        arguments = {}
        for option in self.options:
            if option.name in values:
                try:
                    arguments[option.name] = option.read(values[option.name])
                except InvalidValue:
                    raise self._unknown(values[option.name], [option]) from None
        return arguments

    def read_words(self, words: Sequence[Word]) -> Arguments:
        """For a platform that passes words, in any order. Any may be written `name:value`."""
        named, words = self._take_named(words)
        if phrase := next((each for each in self.options if isinstance(each, Phrase)), None):
            free = [w for w in words if isinstance(w, str) and not fold(w).startswith("#")]
            words = [word for word in words if word not in free]
            named |= {phrase.name: " ".join(free)} if free else {}
        for word in words:
            option = self._option_for(word)
            if option is None:
                raise self._unknown(word, self.options, any(isinstance(w, Account) for w in words))
            earlier = named.setdefault(option.name, word)
            if option.read(earlier) != option.read(word):
                raise input_errors.RepeatedOption(spelling(earlier), spelling(word))
        return self.read_named(named)

    def _take_named(self, words: Sequence[Word]) -> tuple[dict[str, Word], Sequence[Word]]:
        """Those given as `wait:2h`, `wait=2h` or `wait 2h`, and the rest."""
        options = {o.name: o for o in self.options if not isinstance(o, Flag | Phrase | Person)}
        named: dict[str, Word] = {}
        rest: list[Word] = []
        remaining = list(words)
        while remaining:
            word = remaining.pop(0)
            name, *given = re.split("[:=]", fold(spelling(word)), maxsplit=1)
            if name not in options or not (any(given) or remaining):
                rest.append(word)
                continue
            value = given[0] if any(given) else remaining.pop(0)
            if named.setdefault(name, value) != value:
                raise input_errors.RepeatedOption(spelling(named[name]), spelling(value))
        self._read_each(named)
        return named, rest

    def _option_for(self, word: Word) -> Option[Any] | None:
        for option in self.options:
            with suppress(InvalidValue):
                option.read(word)
                if not isinstance(option, Phrase | Wait):
                    return option
        return None

    def _unknown(
        self, word: Word, options: Sequence[Option[Any]], has_person: bool = False
    ) -> input_errors.InputError:
        vocabulary = (known for option in options for known in option.vocabulary)
        suggestion = closest(spelling(word), vocabulary)
        wants_person = any(isinstance(option, Person) for option in options)
        if wants_person and not has_person and isinstance(word, str) and not suggestion:
            return input_errors.NotAMention(word)
        return input_errors.UnknownWord(spelling(word), suggestion, self.usage)

    def _complete(self, arguments: Arguments) -> Arguments:
        for option in self.options:
            if option.required and option.name not in arguments:
                raise input_errors.MissingOption(option.help, self.usage)
        return arguments


def argument(option: Option[T]) -> T:
    """The option, typed as the value that it reads, for passing to `command`."""
    return cast("T", option)


def command(
    name: str,
    help: str,  # noqa: A002
    handler: Callable[Concatenate[Call, P], Awaitable[Answer]],
    /,
    *_none: P.args,
    **arguments: P.kwargs,
) -> Command:
    """It is written like a call of the handler, so mypy checks each option's name and type."""
    options = cast("dict[str, Option[Any]]", arguments)
    assert all(keyword == option.name for keyword, option in options.items())
    # mypy can't see that an optional one needs a default, so that is checked on import.
    inspect.signature(handler).bind(None, **{k: v for k, v in options.items() if v.required})
    return Command(name, help, handler, tuple(options.values()))


def spelling(word: Word) -> str:
    return f"@{word.name}" if isinstance(word, Account) else word


def closest(typed: str, known: Iterable[str]) -> str | None:
    """The word that was probably meant: one that begins so, else one spelt much like it."""
    typed, known = fold(typed), list(known)
    begun = [word for word in known if len(typed) > 1 and word.startswith(typed)]
    return next(iter(begun or difflib.get_close_matches(typed, known, n=1)), None)
