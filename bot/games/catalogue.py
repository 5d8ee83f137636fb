"""Every variant that can be played, and the names that people call them by."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache

from bot.games import kihin, oware
from bot.games.errors import NoSuchRule, UnknownVariant
from bot.games.intermedium import rules as intermedium
from bot.games.normalise import fold
from bot.games.position import Variant
from bot.games.sowing.rulesets import HOUSE_RULES, RULESETS

_RETIRED = oware.RETIRED
"""Rules that stored games were played by, and that no new game may use."""

CLASSIC = replace(
    RULESETS["kalah"].variant(["either-row"]), aliases=("classic", "gamepigeon", "クラシック")
)
_NAMED = {
    each.id: each
    for each in (
        *(ruleset.variant() for ruleset in RULESETS.values()),
        CLASSIC,
        *kihin.VARIANTS,
        *intermedium.VARIANTS,
        *oware.VARIANTS,
        *_RETIRED,
    )
}


class _Variants(Mapping[str, Variant]):
    """An id with house rules is parsed when it is looked up."""

    def __getitem__(self, variant_id: str) -> Variant:
        return _NAMED.get(variant_id) or _parsed(variant_id)

    def __iter__(self) -> Iterator[str]:
        combined = (each.id for ruleset in RULESETS.values() for each in ruleset.variants())
        return iter(dict.fromkeys((*_NAMED, *combined)))

    def __len__(self) -> int:
        return sum(1 for _id in self)


@cache
def _parsed(variant_id: str) -> Variant:
    game, _, options = variant_id.partition(":")
    with suppress(UnknownVariant):
        if (variant := RULESETS[game].variant(options.split(","))).id == variant_id:
            return variant
    raise KeyError(variant_id)


VARIANTS: Mapping[str, Variant] = _Variants()
"""Every variant by its id. Retired ones are here too, so offer `OFFERED` as choices."""
DEFAULT = VARIANTS["kalah"]

_FAMILIAR = ("kalah", CLASSIC.id, "avalanche", "oware")
OFFERED = tuple(dict.fromkeys((*_FAMILIAR, *(each.game for each in _NAMED.values()))))
"""The ids of the games that people choose among, with the best known first."""
GAMES = tuple(each for each in OFFERED if each != CLASSIC.id)
"""Each has one ladder. Classic is on Kalah's."""
TYPED_NAMES = tuple("classic" if each == CLASSIC.id else each for each in OFFERED)

NAMES = {
    name: variant
    for variant in _NAMED.values()
    if variant not in _RETIRED
    for name in (variant.id, *variant.aliases)
}


def current(variant: Variant) -> Variant:
    """The variant for a new game or a rematch: the same one, unless it is retired."""
    return VARIANTS[variant.game] if variant in _RETIRED else variant


def namesake(variant: Variant) -> Variant:
    """The game that the variant goes by the name of: Classic, or else its own with no options."""
    is_classic = variant.game == CLASSIC.game and {*CLASSIC.options} <= {*variant.options}
    return CLASSIC if is_classic else VARIANTS[variant.game]


def house_rules_of(variant: Variant) -> tuple[str, ...]:
    """The words of the house rules that its game may have."""
    return RULESETS[variant.game].house_rules if variant.game in RULESETS else ()


def with_house_rules(variant: Variant, words: Iterable[str]) -> Variant:
    """The variant with more house rules. Raises `NoSuchRule` or `ClashingRules`."""
    if not (words := list(words)):
        return variant
    if stray := next((word for word in words if word not in house_rules_of(variant)), None):
        raise NoSuchRule(stray, namesake(variant).id, house_rules_of(variant))
    return VARIANTS[RULESETS[variant.game].variant([*variant.options, *words]).id]


def without_rules_like(variant: Variant, rivals: Iterable[str]) -> Variant:
    """The variant without its house rules on the same topics as these."""
    if variant.game not in RULESETS:
        return variant
    topics = {HOUSE_RULES[word].topic for word in rivals if word in HOUSE_RULES}
    kept = (word for word in variant.options if HOUSE_RULES[word].topic not in topics)
    return with_house_rules(VARIANTS[variant.game], kept)


def short_id(variant: Variant) -> str:
    """Its id with a letter for each house rule, as in `kalah.6er`, to fit in a control's id."""
    if not (variant.options and variant.game in RULESETS):
        return variant.id
    return f"{variant.game}.{''.join(HOUSE_RULES[word].letter for word in variant.options)}"


def from_short_id(text: str) -> Variant:
    """The variant with that id, short or not. Raises `KeyError`."""
    game, _, letters = text.partition(".")
    words = {each.letter: word for word, each in HOUSE_RULES.items()}
    return VARIANTS[f"{game}:{','.join(words[each] for each in letters)}" if letters else text]


_APART = "[ :,;、_()-]"
_TYPED_RULE = re.compile(
    rf"{_APART}*(?:seeds?[ =:-]?(?P<after>[0-9]+)|(?P<before>[0-9]+)[ -]?seeds?|(?P<word>"
    + "|".join(f"{word.replace('-', '[ _-]?')}s?" for word in HOUSE_RULES if "=" not in word)
    + rf"))(?={_APART}|$)\)?"
)
_PHRASES = {
    "種([0-9])個": r"seeds=\1",
    "空でも横取り": "empty-capture",
    r"\b(?:(?:random|shuffled)[ -]start|shuffle)\b": "shuffled",
    **{
        rf"\b{word}(?= seeds)": str(n) for n, word in enumerate(("three", "four", "five", "six"), 3)
    },
}
_BY_LETTERS = {word.replace("-", "").removesuffix("s"): word for word in HOUSE_RULES}


def read_house_rules(text: str) -> tuple[list[str], str]:
    """The house rules that folded text begins with, as in `6 seeds, no captures`, and the rest."""
    words, at = [], 0
    for phrase, usual in _PHRASES.items():
        text = re.sub(phrase, usual, text)
    while found := _TYPED_RULE.match(text, at):
        if found["word"]:
            words.append(_BY_LETTERS[re.sub("[ _-]", "", found["word"]).rstrip("s")])
        else:
            words.append(f"seeds={found['after'] or found['before']}")
        at = found.end()
    return words, text[at:]


def find_variant(typed: str) -> Variant:
    """The variant that someone names, perhaps with house rules after it in any order."""
    text = fold(typed)
    if text in NAMES:
        return NAMES[text]
    name = max((name for name in NAMES if text.startswith(name)), key=len, default="")
    rest = re.sub("^([0-9]+)", r":seeds=\1", text.removeprefix(name))  # as in `kalah6`
    if not (name and re.match(_APART, rest)):
        raise UnknownVariant(typed)
    words, unread = read_house_rules(rest)
    variant, offered = NAMES[name], house_rules_of(NAMES[name])
    if not unread:
        return with_house_rules(variant, words)
    if offered and (stray := re.match("[:,;、_(-]+([^ :,;、]+)", unread)):
        raise NoSuchRule(stray[1], variant.id, offered)
    raise UnknownVariant(typed)
