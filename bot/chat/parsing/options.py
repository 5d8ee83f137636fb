"""The kinds of argument that a command can take."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, TypeVar

from bot.chat.games.catalogue import title_of
from bot.chat.games.sowing.words import rule_sentence
from bot.chat.parsing.durations import WAITS, read_clock, read_vote_time, read_wait, times_like
from bot.chat.parsing.moments import Start, read_start
from bot.chat.parsing.synonyms import LONGEST_WORD, meanings
from bot.chat.parsing.zones import read_zone
from bot.chat.platform import Account, Word
from bot.games.catalogue import NAMES, OFFERED, VARIANTS, find_variant, read_house_rules
from bot.games.errors import ClashingRules, NoSuchRule, UnknownVariant
from bot.games.normalise import bare, fold
from bot.games.position import Variant
from bot.games.sowing.rulesets import HOUSE_RULES

T = TypeVar("T")
Completer = Callable[[str], Mapping[str, str]]
"""From what has been typed so far to each matching value and its label."""


def _for_short_text(complete: Completer) -> Completer:
    """Make a completer ignore long text. It runs at each keystroke, before any length limit."""
    return lambda typed: complete(typed) if len(typed) <= LONGEST_WORD else {}


class InvalidValue(Exception):
    """The word is not a value of this option."""


@dataclass(frozen=True)
class Option(ABC, Generic[T]):
    name: str
    help: str
    required: bool = field(default=False, kw_only=True)

    @abstractmethod
    def read(self, word: Word) -> T: ...

    @property
    def form(self) -> str:
        """How the option appears in a command's usage line."""
        return self.name

    @property
    def vocabulary(self) -> list[str]:
        """The words to suggest after a misspelling."""
        return []

    @property
    def completer(self) -> Completer | None:
        """The function that suggests values as they are typed, if the option has one."""
        return None


@dataclass(frozen=True)
class Choice(Option[T]):
    """One of a few fixed words."""

    values: Mapping[str, T]
    aliases: Mapping[str, str] = field(default_factory=dict, kw_only=True)

    def read(self, word: Word) -> T:
        for meaning in meanings(word) if isinstance(word, str) else ():
            if (known := self.aliases.get(meaning, meaning)) in self.values:
                return self.values[known]
        raise InvalidValue

    @property
    def form(self) -> str:
        return "|".join(self.values)

    @property
    def vocabulary(self) -> list[str]:
        return list(self.values)


@dataclass(frozen=True)
class GameName(Option[Variant]):
    """A game, perhaps with house rules. One that it can't have is refused with the reason."""

    @property
    def completer(self) -> Completer:
        return _for_short_text(_games_like)

    @property
    def vocabulary(self) -> list[str]:
        return list(NAMES)

    def read(self, word: Word) -> Variant:
        for meaning in meanings(word) if isinstance(word, str) else ():
            try:
                return find_variant(meaning)
            except (NoSuchRule, ClashingRules):
                raise
            except UnknownVariant:
                continue
        raise InvalidValue


def _games_like(typed: str) -> dict[str, str]:
    """The games whose names hold the text, or else the one with the house rules that it gives."""
    text = fold(typed)
    named = [v.id for name, v in NAMES.items() if text in name or text in fold(title_of(v))]
    with suppress(UnknownVariant):
        named.append(find_variant(typed).id)
    return {each: title_of(VARIANTS[each]) for each in (*OFFERED, *named) if each in named}


@dataclass(frozen=True)
class HouseRules(Option[tuple[str, ...]]):
    """House rules that are given apart from the game, such as `seeds=6 shuffled`."""

    @property
    def completer(self) -> Completer:
        return _for_short_text(
            lambda typed: {word: rule_sentence(word) for word in HOUSE_RULES if fold(typed) in word}
        )

    def read(self, word: Word) -> tuple[str, ...]:
        for meaning in meanings(word) if isinstance(word, str) else ():
            words, rest = read_house_rules(meaning)
            if words and not rest:
                return tuple(words)
        raise InvalidValue


@dataclass(frozen=True)
class Flag(Option[bool]):
    """An option that is true when its name is given, and false when its opposite is."""

    opposite: str = ""

    def read(self, word: Word) -> bool:
        for meaning in meanings(word) if isinstance(word, str) else ():
            if meaning in self.vocabulary:
                return meaning == self.name
        raise InvalidValue

    @property
    def vocabulary(self) -> list[str]:
        return [self.name, self.opposite] if self.opposite else [self.name]


@dataclass(frozen=True)
class Person(Option[Account]):
    def read(self, word: Word) -> Account:
        if isinstance(word, Account):
            return word
        raise InvalidValue

    @property
    def form(self) -> str:
        return "@user"


@dataclass(frozen=True)
class GameNumber(Option[int]):
    """A game's number, as `#12`. The `#` may be left out unless the command also takes a phrase."""

    def read(self, word: Word) -> int:
        if isinstance(word, str) and (match := re.fullmatch("#? ?([0-9]{1,15})", bare(word))):
            return int(match[1])
        raise InvalidValue

    @property
    def form(self) -> str:
        return "#number"


@dataclass(frozen=True)
class Clock(Option[int]):
    """A length of time such as `10m`, read as seconds."""

    def read(self, word: Word) -> int:
        if isinstance(word, str) and (seconds := read_clock(word)) is not None:
            return seconds
        raise InvalidValue

    @property
    def vocabulary(self) -> list[str]:
        return ["10m", "2h", "3d", "none"]

    @property
    def completer(self) -> Completer:
        return _for_short_text(partial(times_like, self.vocabulary))


@dataclass(frozen=True)
class Wait(Clock):
    """How long a table waits. It is typed with its name, because a bare time is the clock."""

    def read(self, word: Word) -> int:
        if isinstance(word, str) and (seconds := read_wait(word)) is not None:
            return seconds
        raise InvalidValue

    @property
    def form(self) -> str:
        return f"{self.name}:TIME"

    @property
    def vocabulary(self) -> list[str]:
        return list(WAITS)


@dataclass(frozen=True)
class VoteTime(Option[int]):
    def read(self, word: Word) -> int:
        if isinstance(word, str) and (seconds := read_vote_time(word)):
            return seconds
        raise InvalidValue

    @property
    def form(self) -> str:
        return f"{self.name}:TIME"


@dataclass(frozen=True)
class Phrase(Option[str]):
    """Free text: all the words that are not marked as something else."""

    complete: Completer | None = None

    @property
    def completer(self) -> Completer | None:
        return _for_short_text(self.complete) if self.complete else None

    def read(self, word: Word) -> str:
        if isinstance(word, str):
            return word
        raise InvalidValue

    @property
    def form(self) -> str:
        return self.name.upper()


@dataclass(frozen=True)
class Verbatim(Phrase):
    """A long text, such as a game's record, in which no word is taken for anything else."""


@dataclass(frozen=True)
class Title(Option[str]):
    """Free text that keeps its case. It is typed in quotes, or after its name and a colon."""

    def read(self, word: Word) -> str:
        if isinstance(word, str):
            return word
        raise InvalidValue

    @property
    def form(self) -> str:
        return f'{self.name}:"TEXT"'


@dataclass(frozen=True)
class When(Option[Start]):
    def read(self, word: Word) -> Start:
        if isinstance(word, str) and (start := read_start(word)):
            return start
        raise InvalidValue

    @property
    def form(self) -> str:
        return f"{self.name}:WHEN"


@dataclass(frozen=True)
class Zone(Option[str]):
    """A time zone. It must be typed with the option's name, as many words are also cities."""

    def read(self, word: Word) -> str:
        if isinstance(word, str) and (zone := read_zone(word)):
            return zone
        raise InvalidValue

    @property
    def form(self) -> str:
        return f"{self.name}:CITY"
