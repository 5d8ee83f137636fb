"""What is said about fair starts, matches and tournament rounds."""

from bot.chat.games.catalogue import presenter_of
from bot.chat.names import names_in
from bot.chat.text import Piece, SmallPrint, Text, say
from bot.games.position import Variant
from bot.games.sides import Side
from bot.language import _
from bot.service import matches
from bot.service.game import Game


def fairness_notes(variant: Variant, *, fair: bool, match: bool) -> list[Piece | None]:
    """Notes on the fair start, the match and any imbalance, shown before a game is agreed to."""
    notes: list[Piece | None] = [fair_note(variant) if fair else None]
    if match and variant.start.is_won_on_score:
        notes += (say("Match: two games with sides swapped. The higher total wins."), conceding())
    elif match:
        notes.append(say("Match: two games with sides swapped, for a point each."))
    if warning := presenter_of(variant).imbalance():
        notes.append(SmallPrint(warning))
    return notes


def conceding() -> SmallPrint:
    return SmallPrint(_("Resign or run out of time, and all still in play goes to your opponent."))


def fair_note(variant: Variant) -> SmallPrint:
    if variant.rated:
        return SmallPrint(_("Fair start: proved to be a draw with best play."))
    return SmallPrint(_("Fair start: neither side can force a win in its first turn."))


def tournament_notes(game: Game) -> list[SmallPrint]:
    notes = []
    if game.tournament_id:
        where = _(
            "Tournament #{number}, round {round}", number=game.tournament_id, round=game.round
        )
        notes.append(SmallPrint(where))
    if game.is_decider:
        notes.append(SmallPrint(_("This game decides a level pairing. A draw puts North through.")))
    return notes


def running_score(game: Game) -> Text | None:
    """The match score so far, if any. Whoever was South in the first game is named first."""
    if not game.leg:
        return None
    first, names = Side.SOUTH if game.leg == 1 else Side.NORTH, names_in(game)
    return say(
        "Match, game {leg} of 2: {one} {score} {other}",
        leg=game.leg,
        one=names[first],
        score=match_score(game, first),
        other=names[first.opponent],
    )


def both_scores(game: Game, first: Side) -> Text:
    """The score in each game of a match that this one ended."""
    sides = first, first.opponent
    second = [matches.points(game, side) for side in sides]
    earlier = [
        matches.total(game, side) - points for side, points in zip(sides, second, strict=True)
    ]
    one, two = ("–".join(map(half_points, each)) for each in (earlier, second))
    return say("{one} in the first game, and {two} in the second.", one=one, two=two)


def match_score(game: Game, first: Side) -> str:
    return "–".join(half_points(matches.total(game, side)) for side in (first, first.opponent))


def half_points(points: float) -> str:
    whole, half = divmod(round(2 * points), 2)
    return f"{whole or ''}½" if half else str(whole)
