"""Every variant that can be played, and the names that people call them by."""

from bot.games import avalanche, kalah, kihin, oware
from bot.games.errors import UnknownVariant
from bot.games.intermedium import rules as intermedium
from bot.games.normalise import fold
from bot.games.position import Variant

VARIANTS = {
    each.id: each
    for each in (
        *kalah.VARIANTS,
        *kihin.VARIANTS,
        *intermedium.VARIANTS,
        *oware.VARIANTS,
        *avalanche.VARIANTS,
    )
}
GAMES = tuple(dict.fromkeys(variant.game for variant in VARIANTS.values()))
DEFAULT = VARIANTS["kalah"]

NAMES = {name: variant for variant in VARIANTS.values() for name in (variant.id, *variant.aliases)}


def find_variant(typed: str) -> Variant:
    try:
        return NAMES[fold(typed)]
    except KeyError:
        raise UnknownVariant(typed) from None
