"""The options that several commands take, in this feature and in others."""

from bot.chat.parsing.command import argument
from bot.chat.parsing.options import Choice, Clock, Flag, GameName, GameNumber, HouseRules, Person
from bot.language import N_

GAME_NAMES = GameName("game", N_("Which game"))
GAME = argument(GAME_NAMES)
RULES = argument(HouseRules("rules", N_("House rules, such as `seeds=6` or `shuffled`")))
CASUAL = argument(Flag("casual", N_("Leave ratings unchanged"), opposite="rated"))
FAIR = argument(Flag("fair", N_("Deal a start that favours neither side"), opposite="usual"))
CLOCK = argument(Clock("clock", N_("Time for each move, such as 10m, 2h or 3d, or none")))
WHOSE = argument(Choice("scope", N_("Whose games"), {"mine": False, "channel": True}))
WHICH_GAME = argument(GameNumber("number", N_("The game's number, if you have several")))
SOMEONE = argument(Person("user", N_("Someone other than you")))
