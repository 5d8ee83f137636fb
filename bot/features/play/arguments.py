"""The options that several commands take, in this feature and in others."""

from bot.chat.games.catalogue import title_of
from bot.chat.parsing.command import argument
from bot.chat.parsing.options import Choice, Clock, Flag, GameNumber, Lookup, Person
from bot.games.catalogue import NAMES
from bot.games.normalise import fold
from bot.language import N_


def _variants_like(typed: str) -> dict[str, str]:
    return {
        variant.id: title_of(variant)
        for name, variant in NAMES.items()
        if fold(typed) in name or fold(typed) in fold(title_of(variant))
    }


GAME_NAMES = Lookup("game", N_("Which game"), NAMES, _variants_like)
GAME = argument(GAME_NAMES)
CASUAL = argument(Flag("casual", N_("Leave ratings unchanged"), opposite="rated"))
FAIR = argument(Flag("fair", N_("Deal a start that favours neither side"), opposite="usual"))
CLOCK = argument(Clock("clock", N_("Time for each move, such as 10m, 2h or 3d, or none")))
WHOSE = argument(Choice("scope", N_("Whose games"), {"mine": False, "channel": True}))
WHICH_GAME = argument(GameNumber("number", N_("The game's number, if you have several")))
SOMEONE = argument(Person("user", N_("Someone other than you")))
