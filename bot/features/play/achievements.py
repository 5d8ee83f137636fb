"""What achievements are called, and the line of a result that tells of new ones."""

from bot.ai.levels import Level
from bot.chat.names import animal_name, names_in
from bot.chat.text import Text, joined, say
from bot.games.sides import Side
from bot.language import N_, _, translate
from bot.service.achievements import Achievement, for_beating
from bot.service.game import Game

_NAMES = {
    Achievement.FIRST_WIN: N_("Beat another player"),
    Achievement.CHAIN: N_("Five extra turns in a row"),
    Achievement.HAUL: N_("A quarter of the board in one capture"),
    Achievement.COMEBACK: N_("Won from far behind"),
    Achievement.PHOTO_FINISH: N_("Won by two or less"),
    Achievement.CONQUEST: N_("Took a city in Intermedium"),
}
_LEVELS = {for_beating(level): level for level in Level}


def achievement_name(achievement: Achievement) -> str:
    if achievement in _LEVELS:
        return _("Beat {name}", name=animal_name(_LEVELS[achievement]))
    return translate(_NAMES[achievement])


def earned_line(game: Game) -> Text | None:
    told = []
    for side in Side:
        seat = game.seat(side)
        names = [achievement_name(each) for each in Achievement if each in seat.earned]
        if seat.player and names:
            firsts = _(", ").join(names)
            told.append(
                say("🏅 A first for {name}: {firsts}", name=names_in(game)[side], firsts=firsts)
            )
    return joined(" · ", told) or None
