"""Moves both players' ratings when a rated game ends."""

from bot.games.sides import Side
from bot.service.game import Game, Unrated
from bot.service.ratings.glicko import Rating
from storage.database import Store
from storage.records import LedgerEntry, Result, Standing

IDLE_PERIOD = 7 * 24 * 3600
"""Each game is a rating period of its own, and so is each week without one."""

PROVISIONAL_DEVIATION = 110

RATED_GAMES_A_DAY = 10
"""Between the same two people, in any 24 hours. It stops friends from farming points."""

_SCORES: dict[Result | None, float] = {Result.WIN: 1.0, Result.DRAW: 0.5, Result.LOSS: 0.0}


def is_provisional(deviation: float) -> bool:
    return deviation > PROVISIONAL_DEVIATION


async def why_unrated(store: Store, game: Game, now: float) -> Unrated | None:
    """Why a game that is being offered or is starting will be unrated, if it will."""
    if game.unrated:
        return game.unrated
    south, north = (game.player(side).id for side in Side)
    played = await store.games.rated_between(south, north, since=now - 24 * 3600)
    return Unrated.TOO_MANY if played >= RATED_GAMES_A_DAY else None


async def rate(store: Store, game: Game, now: float) -> None:
    """Each rating moves where its player sits: once in the channel, and once server-wide."""
    ladder = game.variant.game
    channels = {side: game.seat(side).place for side in Side}
    servers = {side: await store.places.whole_server(channels[side]) for side in Side}
    for places in (channels, servers):
        old = {s: await store.ratings.get(places[s], ladder, game.player(s).id) for s in Side}
        for side in Side:
            opponent = rating_at(old[side.opponent], now)
            score = _SCORES[game.seat(side).result]
            new = standing_after(old[side], opponent, score, now)
            entry = LedgerEntry(
                game_id=game.id,
                place_id=places[side].id,
                ladder=ladder,
                player_id=game.player(side).id,
                at=now,
                score=score,
                opponent_rating=opponent.value,
                opponent_deviation=opponent.deviation,
                rating_before=rating_at(old[side], now).value,
                rating_after=new.rating,
                deviation_after=new.deviation,
            )
            await store.ratings.change(entry, new)


def rating_at(standing: Standing | None, now: float) -> Rating:
    if standing is None:
        return Rating()
    rating = Rating(standing.rating, standing.deviation, standing.volatility)
    return rating.idle_for(max(0.0, now - standing.played_at) / IDLE_PERIOD)


def standing_after(old: Standing | None, opponent: Rating, score: float, now: float) -> Standing:
    new = rating_at(old, now).after([(opponent, score)])
    wins, draws, losses = (old.wins, old.draws, old.losses) if old else (0, 0, 0)
    return Standing(
        rating=new.value,
        deviation=new.deviation,
        volatility=new.volatility,
        peak=max(old.peak, new.value) if old else new.value,
        wins=wins + (score == 1),
        draws=draws + (0 < score < 1),
        losses=losses + (score == 0),
        played_at=now,
    )
