"""Every variant that can be played, and the names that people call them by."""

from bot.games import avalanche, kalah, kihin, oware
from bot.games.errors import UnknownVariant
from bot.games.intermedium import rules as intermedium
from bot.games.normalise import fold
from bot.games.position import Variant

_RETIRED = oware.RETIRED
"""Rules that stored games were played by, and that no new game may use."""

VARIANTS = {
    each.id: each
    for each in (
        *kalah.VARIANTS,
        *kihin.VARIANTS,
        *intermedium.VARIANTS,
        *oware.VARIANTS,
        *avalanche.VARIANTS,
        *_RETIRED,
    )
}
"""Every variant by its id. Retired ones are here too, so offer `NAMES` or `GAMES` as choices."""
GAMES = tuple(dict.fromkeys(variant.game for variant in VARIANTS.values()))
DEFAULT = VARIANTS["kalah"]

NAMES = {
    name: variant
    for variant in VARIANTS.values()
    if variant not in _RETIRED
    for name in (variant.id, *variant.aliases)
}


def current(variant: Variant) -> Variant:
    """The variant for a new game or a rematch: the same one, unless it is retired."""
    return VARIANTS[variant.game] if variant in _RETIRED else variant


def find_variant(typed: str) -> Variant:
    try:
        return NAMES[fold(typed)]
    except KeyError:
        raise UnknownVariant(typed) from None
