"""Finds each game's notation."""

from bot.games.catalogue import GAMES, VARIANTS
from bot.games.position import Variant
from bot.games.records.intermedium import IntermediumNotation
from bot.games.records.kihin import KihinNotation
from bot.games.records.notation import Notation
from bot.games.records.oware import OwareNotation
from bot.games.records.sowing import SowingNotation

_OWN: dict[str, Notation] = {
    "oware": OwareNotation(),
    "intermedium": IntermediumNotation(),
    "kihin": KihinNotation(),
}

NOTATIONS = _OWN | {
    game: SowingNotation(VARIANTS[game].start) for game in GAMES if game not in _OWN
}
"""By game, in the order in which they are asked whether a record is theirs."""


def notation_of(variant: Variant) -> Notation:
    return NOTATIONS[variant.game]
