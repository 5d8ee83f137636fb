"""A seeded ladder of equal players, one of whom always takes South."""

from random import Random
from statistics import fmean

from bot.service.ratings.edges import Edge
from bot.service.ratings.ledger import applied, rating_at
from storage.records import LedgerEntry

PLAYERS = 20
SECONDS_A_GAME = 3600


def south_hoggers_lead(seed, south_share, games, *, with_edge):
    """How far that player ends above the mean of the rest. Without the edge, sides are ignored."""
    dice, standings, edge = Random(seed), {}, Edge.measured("kalah")
    for game in range(games):
        pair = dice.sample(range(PLAYERS), 2)
        south, north = sorted(pair) if 0 in pair else pair
        score, now = float(dice.random() < south_share), game * SECONDS_A_GAME
        ratings = {player: rating_at(standings.get(player), now) for player in pair}
        points = edge.points * with_edge
        for player, other, result, own_edge in (
            (south, north, score, points),
            (north, south, 1 - score, -points),
        ):
            opponent = ratings[other].value, ratings[other].deviation
            entry = LedgerEntry(game, 0, "", player, now, result, *opponent, 0, 0, 0, own_edge)
            standings[player] = applied(entry, standings.get(player))[1]
        edge = edge.after(ratings[south], ratings[north], score)
    return standings.pop(0).rating - fmean(each.rating for each in standings.values())
