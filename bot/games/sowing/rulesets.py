"""The sowing games as data, and the house rules that change them.

Where rule books differ, these settle it so:

- Kalah ends when the side *to move* has an empty row, so someone who has run out may be fed.
  Play goes on after a store holds more than half of the seeds.
- In Mangala, the side whose row is empty takes the rest even if a capture emptied it.
- In Basic, a lap feeds the pit that it came from.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from itertools import product
from random import Random

from bot.games.errors import ClashingRules, NoSuchRule
from bot.games.position import Variant
from bot.games.rows import LAYOUTS
from bot.games.sowing.rules import Rule, Sowing

_NONE = Rule(0)


class Topic(Enum):
    """What a house rule is about. Two on one topic contradict each other."""

    SEEDS = auto()
    CAPTURES = auto()
    ENDING = auto()
    LEFTOVERS = auto()
    START = auto()


@dataclass(frozen=True, slots=True)
class HouseRule:
    word: str
    """It is part of variants' ids, so it never changes."""
    letter: str
    """It stands for the word in controls' ids, so it never changes either."""
    topic: Topic
    seeds: int = 0
    adds: Rule = _NONE
    drops: Rule = _NONE


HOUSE_RULES = {
    each.word: each
    for each in (
        *(HouseRule(f"seeds={n}", str(n), Topic.SEEDS, seeds=n) for n in range(3, 7)),
        HouseRule("empty-capture", "e", Topic.CAPTURES, adds=Rule.CAPTURE_LONE),
        HouseRule("no-capture", "n", Topic.CAPTURES, drops=Rule.CAPTURE_FACING),
        HouseRule("either-row", "r", Topic.ENDING, adds=Rule.EITHER_ROW),
        HouseRule("finisher-takes", "f", Topic.LEFTOVERS, adds=Rule.FINISHER_TAKES),
        HouseRule("shuffled", "s", Topic.START),
    )
}
"""In the order in which an id lists them."""


@dataclass(frozen=True, slots=True)
class Ruleset:
    game: str
    pits: int
    seeds: int
    rules: Rule
    aliases: tuple[str, ...]
    house_rules: tuple[str, ...] = ("shuffled",)
    rated: bool = True

    def variant(self, words: Iterable[str] = ()) -> Variant:
        """The game with those house rules. Raises `NoSuchRule` or `ClashingRules`."""
        chosen: dict[Topic, str] = {}
        for word in words:
            if word not in self.house_rules:
                raise NoSuchRule(word, self.game, self.house_rules)
            if (other := chosen.setdefault(HOUSE_RULES[word].topic, word)) != word:
                raise ClashingRules(other, word)
        changes = [each for each in self._changes if each.word in chosen.values()]
        seeds, rules = self.seeds, self.rules
        for change in changes:
            seeds, rules = change.seeds or seeds, (rules | change.adds) & ~change.drops
        start = Sowing(LAYOUTS[self.pits].filled(seeds), rules=rules)
        shuffle = partial(_shuffled, start) if Topic.START in chosen else None
        if not changes:
            return Variant(self.game, start, start.parse, self.aliases, self.rated)
        options = ",".join(change.word for change in changes)
        return Variant(f"{self.game}:{options}", start, start.parse, (), self.rated, shuffle)

    def variants(self) -> Iterator[Variant]:
        """The game under every combination of its house rules."""
        topics = ([(), *((each.word,) for each in self._changes if each.topic is t)] for t in Topic)
        return (self.variant(sum(words, ())) for words in product(*topics))

    @property
    def _changes(self) -> list[HouseRule]:
        """Its house rules, without the one that gives its usual number of seeds."""
        offered = (each for each in HOUSE_RULES.values() if each.word in self.house_rules)
        return [each for each in offered if each.seeds != self.seeds]


def _shuffled(usual: Sowing, dice: Random) -> Sowing:
    """A start with equal rows, in which every pit has a seed and the rest fall at random."""
    width = usual.layout.width
    while True:
        falls = dice.choices(range(width), k=(usual.cells[0] - 1) * width)
        cells = (*(1 + falls.count(pit) for pit in range(width)), 0) * 2
        if cells != usual.cells:
            return replace(usual, cells=cells)


_KALAH = Rule.OWN_STORE | Rule.CAPTURE_FACING
_EVENS = Rule.FIRST_STAYS | Rule.CAPTURE_EVEN

RULESETS = {
    each.game: each
    for each in (
        Ruleset("kalah", 6, 4, _KALAH, ("mancala", "カラハ", "マンカラ"), tuple(HOUSE_RULES)),
        # South can bank more than half of the seeds in the first turn, so a rating means nothing.
        Ruleset(
            "avalanche",
            6,
            4,
            Rule.OWN_STORE | Rule.RELAY | Rule.EITHER_ROW,
            ("アバランチ",),
            house_rules=(),
            rated=False,
        ),
        Ruleset(
            "basic",
            6,
            4,
            Rule.OWN_STORE | Rule.OTHER_STORE | Rule.RACE,
            ("ベーシック",),
            ("seeds=3", "seeds=4", "shuffled"),
        ),
        Ruleset(
            "mangala", 6, 4, _KALAH | _EVENS | Rule.EITHER_ROW | Rule.FINISHER_TAKES, ("マンガラ",)
        ),
        Ruleset(
            "togyzkumalak",
            9,
            9,
            _EVENS | Rule.TUZDYK | Rule.MAJORITY,
            ("togyz", "togyzqumalaq", "toguz", "toguz korgool", "тоғызқұмалақ", "トグズクマラク"),
        ),
        Ruleset("bestemshe", 5, 5, _EVENS | Rule.MAJORITY, ("бестемше", "ベステムシェ")),
    )
}
