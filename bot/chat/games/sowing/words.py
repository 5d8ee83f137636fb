"""What each sowing game and each house rule is called."""

from dataclasses import dataclass

from bot.games.catalogue import CLASSIC
from bot.games.sowing.rulesets import HOUSE_RULES, Topic
from bot.language import N_, _, translate


@dataclass(frozen=True, slots=True)
class Words:
    name: str
    about: str


GAMES = {
    "kalah": Words(N_("Kalah"), N_("The best-known mancala: extra turns and captures.")),
    CLASSIC.id: Words(N_("Classic"), N_("Kalah as in GamePigeon and most boxed sets.")),
    "avalanche": Words(N_("Avalanche"), N_("Pick up and sow on, in long chains.")),
    "basic": Words(N_("Basic"), N_("From Japan's schools. Empty your row first.")),
    "mangala": Words(N_("Mangala"), N_("From Turkey. Capture by making a pit even.")),
    "togyzkumalak": Words(N_("Togyzkumalak"), N_("From Kazakhstan. A long game on nine pits.")),
    "bestemshe": Words(N_("Bestemshe"), N_("A quick Togyzkumalak, on five pits.")),
}

_RULES = {
    "empty-capture": Words(N_("empty capture"), N_("A lone seed is captured too")),
    "no-capture": Words(N_("no captures"), N_("Nothing is captured")),
    "either-row": Words(N_("either row"), N_("The game ends once either row is empty")),
    "finisher-takes": Words(N_("finisher takes"), N_("Whoever runs out takes the rest")),
    "shuffled": Words(N_("shuffled"), N_("A shuffled start, the same for both")),
}
USUAL = {
    Topic.CAPTURES: N_("A capture needs seeds opposite"),
    Topic.ENDING: N_("Play on while the next player has seeds"),
    Topic.LEFTOVERS: N_("Each side keeps what is left in its row"),
}
"""What holds on each topic if no house rule is chosen."""


def rule_name(word: str) -> str:
    """The house rule in a word or two, for a title."""
    seeds = HOUSE_RULES[word].seeds
    return _("{count} seeds", count=seeds) if seeds else translate(_RULES[word].name)


def rule_sentence(word: str) -> str:
    """The house rule in plain words, without a full stop."""
    seeds = HOUSE_RULES[word].seeds
    return _("{count} seeds a pit", count=seeds) if seeds else translate(_RULES[word].about)
