"""Moves both players' ratings when a rated game ends."""

from dataclasses import astuple, replace

from bot.games.position import Variant
from bot.games.sides import Side
from bot.service import marks
from bot.service.game import Game, Unrated
from bot.service.ratings.edges import Edge
from bot.service.ratings.glicko import Rating
from storage.database import Storage
from storage.records import LedgerEntry, Result, Standing

IDLE_PERIOD = 7 * 24 * 3600
"""Each game is a rating period of its own, and so is each week without one."""

FIRST_SHOWN = Rating().value - 2 * Rating().deviation
"""The rating that a newcomer is shown."""

RATED_GAMES_A_DAY = 10
"""Between the same two people, in any 24 hours. It stops friends from farming points.

Tournaments have as many again, of their own.
"""
ERASED_LOSSES = 5
"""Someone who has erased this many recent losses to one person plays them casually."""

MOST_SHORT_WINS, SHORT_WINS_WINDOW = 2, 10
"""At most 2 of a player's latest 10 rated games may be short wins or short draws."""
USUAL_FULL_LENGTH = 20
"""In moves, of both sides together. Anything less is a short game."""
_FULL_LENGTHS = {"kihin": 14, "bestemshe": 10, "seeds=3": 14}
"""The games and the house rule whose honest games are shorter."""

_SCORES: dict[Result | None, float] = {Result.WIN: 1.0, Result.DRAW: 0.5, Result.LOSS: 0.0}


async def why_unrated(storage: Storage, game: Game, now: float) -> Unrated | None:
    """Why a game that is being offered or is starting will be unrated, if it will."""
    if game.unrated:
        return game.unrated
    south, north = (game.player(side).id for side in Side)
    played = await storage.games.rated_between(
        south, north, since=now - marks.RATED_GAME.lasts, in_tournaments=bool(game.tournament_id)
    )
    erased_losses = 0
    for side in Side:
        pair = marks.identity_of(game, side), marks.identity_of(game, side.opponent)
        played += len(await marks.RATED_GAME.times(storage, now, *pair))
        erased_losses = max(erased_losses, len(await marks.LOSS.times(storage, now, *pair)))
    if played >= RATED_GAMES_A_DAY:
        return Unrated.TOO_MANY
    return Unrated.FORGOTTEN_LOSSES if erased_losses >= ERASED_LOSSES else None


def is_short(game: Game) -> bool:
    return len(game.record.moves) < full_length(game.variant)


def full_length(variant: Variant) -> int:
    return min(
        _FULL_LENGTHS.get(each, USUAL_FULL_LENGTH) for each in (variant.game, *variant.options)
    )


async def with_short_win_judged(storage: Storage, game: Game) -> Game:
    """The ending game, with a short win unrewarded or a short draw unrated if over the limit.

    The loser's rating still falls, or anyone could escape a loss by resigning early. Only a full
    game makes room for another short win, so short games alone never take anyone far.
    """
    for side in Side if is_short(game) else ():
        seat, key = game.seat(side), (game.variant.game, game.player(side).id, SHORT_WINS_WINDOW)
        for place in (seat.place, await storage.places.whole_server(seat.place)):
            is_gaining = seat.result is not Result.LOSS
            if is_gaining and await storage.ratings.short_wins(place, *key) >= MOST_SHORT_WINS:
                if seat.result is Result.DRAW:
                    return Game(replace(game.record, unrated=Unrated.SHORT_WINS))
                return Game(replace(game.record, unrewarded=True))
    return game


async def rate(storage: Storage, game: Game, now: float) -> None:
    """Update the players' ratings, each in their own channel and server, and South's edge."""
    ladder, kind = game.variant.game, f"{game.variant.id}{' fair' * game.is_fair}"
    stored = await storage.ratings.edge(kind)
    edge = Edge(*stored) if stored else Edge.measured(kind)
    scores = {side: _SCORES[game.seat(side).result] for side in Side}
    channels = {side: game.seat(side).place for side in Side}
    servers = {side: await storage.places.whole_server(channels[side]) for side in Side}
    for places in (channels, servers):
        old = {s: await storage.ratings.get(places[s], ladder, game.player(s).id) for s in Side}
        for side in game.rated_sides:
            opponent = rating_at(old[side.opponent], now)
            result = LedgerEntry(
                game_id=game.id,
                place_id=places[side].id,
                ladder=ladder,
                player_id=game.player(side).id,
                at=now,
                score=scores[side],
                opponent_rating=opponent.value,
                opponent_deviation=opponent.deviation,
                edge=edge.points if side is Side.SOUTH else -edge.points,
                short=is_short(game),
                opponent=await _known_as(storage, game, side.opponent, now),
            )
            await storage.ratings.change(*applied(result, old[side]))
    if not is_short(game):  # or anyone could move it by throwing games
        south, north = (rating_at(old[side], now) for side in Side)
        await storage.ratings.save_edge(
            kind, *astuple(edge.after(south, north, scores[Side.SOUTH]))
        )


async def _known_as(storage: Storage, game: Game, side: Side, now: float) -> int:
    """The player's id, or their id before `forget-me`, so that they are no new opponent."""
    pair = marks.identity_of(game, side), marks.identity_of(game, side.opponent)
    return await marks.LOSS.known_as(storage, now, *pair) or game.player(side).id


def applied(entry: LedgerEntry, old: Standing | None) -> tuple[LedgerEntry, Standing]:
    """The entry with its outputs worked out from its inputs, and the standing that it leaves."""
    opponent = Rating(entry.opponent_rating - entry.edge, entry.opponent_deviation)
    new = standing_after(old, opponent, entry.score, entry.at)
    filled = replace(
        entry,
        rating_before=rating_at(old, entry.at).value,
        rating_after=new.rating,
        deviation_after=new.deviation,
        shown_before=old.shown if old else FIRST_SHOWN,
        shown_after=new.shown,
    )
    return filled, new


def rating_at(standing: Standing | None, now: float) -> Rating:
    if standing is None:
        return Rating()
    rating = Rating(standing.rating, standing.deviation, standing.volatility)
    return rating.idle_for(max(0.0, now - standing.played_at) / IDLE_PERIOD)


def standing_after(old: Standing | None, opponent: Rating, score: float, now: float) -> Standing:
    new = rating_at(old, now).after([(opponent, score)])
    wins, draws, losses = (old.wins, old.draws, old.losses) if old else (0, 0, 0)
    shown = shown_after(old, new, score)
    return Standing(
        rating=new.value,
        deviation=new.deviation,
        volatility=new.volatility,
        peak=max(old.peak, new.value) if old else new.value,
        wins=wins + (score == 1),
        draws=draws + (0 < score < 1),
        losses=losses + (score == 0),
        played_at=now,
        shown=shown,
        shown_peak=max(old.shown_peak, shown) if old else shown,
    )


def shown_after(old: Standing | None, new: Rating, score: float) -> float:
    """The rating to show: the Glicko-2 rating, less a margin of twice its deviation.

    The margin never widens, so a win raises the number even after a long absence. A loss doesn't
    raise it, although a newcomer's margin can shrink by more than the loss costs.
    """
    rating, shown = (old.rating, old.shown) if old else (Rating().value, FIRST_SHOWN)
    cautious = new.value - min(rating - shown, 2 * new.deviation)
    return min(cautious, shown) if score == 0 else cautious
