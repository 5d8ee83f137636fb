"""What people may type in place of the bot's own words, from each language's table."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from importlib.resources import files

from bot.chat.games.catalogue import title_of
from bot.games.catalogue import NAMES
from bot.games.normalise import bare
from bot.language import LANGUAGES, speaking

LONGEST_WORD = 100
"""Characters. Longer text is no name or synonym of ours, nor a misspelling of one."""


@dataclass(frozen=True, slots=True)
class Synonyms:
    """Every language's synonyms, merged. Each key is normalised by `bare`."""

    commands: dict[str, str] = field(default_factory=dict)
    """To a command's name, perhaps with its first argument."""
    values: dict[str, list[str]] = field(default_factory=dict)
    """To all that it may mean. The option that is being read decides which."""
    fillers: set[str] = field(default_factory=set)
    negations: set[str] = field(default_factory=set)
    suffixes: set[str] = field(default_factory=set)


@cache
def synonyms() -> Synonyms:
    found = Synonyms()
    for language in LANGUAGES:
        path = files("bot") / "locales" / "synonyms" / f"{language}.toml"
        table = tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
        found.fillers.update(table.get("fillers", ()))
        found.negations.update(table.get("negations", ()))
        found.suffixes.update(table.get("suffixes", ()))
        for meaning, words in table.get("commands", {}).items():
            found.commands.update(dict.fromkeys(map(bare, words), meaning))
        for meaning, words in table.get("values", {}).items():
            for word in words:
                found.values.setdefault(bare(word), []).append(meaning)
    return found


def meanings(typed: str) -> tuple[str, ...]:
    """The value as it was typed, and then whatever it may stand for."""
    return _meanings(typed) if len(typed) <= LONGEST_WORD else ()


@lru_cache(maxsize=1)  # every option of a command asks about the same words in turn
def _meanings(typed: str) -> tuple[str, ...]:
    found = [whole := bare(typed)]
    stems = (whole.removesuffix(suffix) for suffix in sorted(synonyms().suffixes))
    for word in filter(None, dict.fromkeys([whole, *stems])):
        found += [word, *synonyms().values.get(word, ())]
        if game := _games_by_title().get(squeezed(word)):
            found.append(game)
    return tuple(found)


def in_every_language(label: Callable[[], str]) -> set[str]:
    """The label in each of the bot's languages, normalised by `squeezed`."""
    found = set()
    for language in LANGUAGES:
        with speaking(language):
            found.add(squeezed(label()))
    return found


def squeezed(text: str) -> str:
    """The text's letters and digits alone, so that a label can be typed without punctuation."""
    return "".join(filter(str.isalnum, bare(text)))


@cache
def _games_by_title() -> dict[str, str]:
    variants = set(NAMES.values())
    return {title: v.id for v in variants for title in in_every_language(partial(title_of, v))}
