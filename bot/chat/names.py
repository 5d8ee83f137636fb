"""How players, levels and figures are written, the same on every screen."""

from bot.ai.levels import Level
from bot.chat.animals import ANIMALS
from bot.chat.games.catalogue import title_of
from bot.chat.text import ChannelLink, Mention, Piece, Text, bold, joined, say
from bot.games.sides import Side
from bot.language import N_, _, translate
from bot.service.game import Game, Unrated
from bot.service.ratings.ledger import RATED_GAMES_A_DAY
from storage.records import Phase, Place

SIDE_EMOJI = {Side.SOUTH: "🔵", Side.NORTH: "🟥"}
"""They differ in shape as well as in colour, as in the pictures."""

_LEVELS = {
    Level.EASY: N_("Easy"),
    Level.MEDIUM: N_("Medium"),
    Level.HARD: N_("Hard"),
    Level.MASTER: N_("Master"),
    Level.PERFECT: N_("Perfect"),
    Level.RIVAL: N_("Rival"),
}


def level_name(level: Level) -> str:
    return translate(_LEVELS[level])


def animal_name(level: Level) -> str:
    name = f"{ANIMALS[level].face} {translate(ANIMALS[level].name)}"
    return _("{name} ({level})", name=name, level=level_name(level))


def seat_name(game: Game, side: Side) -> str:
    if level := game.level(side):
        return animal_name(level)
    if game.is_together:
        return _("Everyone")
    if player := game.seat(side).player:
        return player.name
    return _("anyone") if game.phase is Phase.OPEN else _("a former player")


def names_in(game: Game) -> dict[Side, Piece]:
    return {side: bold(seat_name(game, side)) for side in Side}


def mention_of(game: Game, side: Side) -> Piece:
    player = game.seat(side).player
    return Mention(player.user, player.name) if player else names_in(game)[side]


def players_of(game: Game) -> tuple[str, str]:
    return seat_name(game, Side.SOUTH), seat_name(game, Side.NORTH)


def game_title(game: Game) -> Text:
    return joined(" ", [bold(title_of(game.variant)), _("game #{number}", number=game.id)])


def pairing(names: dict[Side, Piece]) -> Text:
    """Both names with their sides' marks. A no-break space keeps each mark beside its name."""
    south, north = (joined("\N{NO-BREAK SPACE}", [SIDE_EMOJI[side], names[side]]) for side in Side)
    return say("{south} v {north}", south=south, north=north)


def heading_of(game: Game, names: dict[Side, Piece]) -> Text:
    return joined(" · ", [game_title(game), pairing(names)])


def place_name(place: Place, seen_from: Place, if_direct: str = "") -> Piece:
    """A link to the channel, or no name at all for someone who is not in the same server."""
    if place.server_id == seen_from.server_id:
        return ChannelLink(place.channel, if_direct or _("a private conversation"))
    return _("another community")


def too_many_warning(game: Game) -> Text | None:
    if game.unrated is Unrated.FORGOTTEN_LOSSES:
        return say("Casual: earlier results between you two were erased lately.")
    if game.unrated is not Unrated.TOO_MANY:
        return None
    return say(
        "Casual: you two have had {count} rated games today.",
        count=RATED_GAMES_A_DAY,
    )
