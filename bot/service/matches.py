"""A match: two games from the same start, with the sides swapped, and its running score."""

from dataclasses import replace

from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side
from bot.service.game import Game, Practice, Unrated
from storage.records import GameRecord, Phase, Seat


def is_by_seeds(game: Game) -> bool:
    """Whether a match is scored in seeds, rather than a point a win and half a draw."""
    return game.line.start.is_won_on_score


def points(game: Game, side: Side) -> float:
    """What this game alone adds to the match, so far."""
    position, outcome = game.position, game.outcome
    if not position.is_won_on_score:
        if outcome is None or outcome.is_void:
            return 0
        return 0.5 if outcome.winner is None else outcome.winner is side
    if not outcome or outcome.is_void or position.outcome or outcome.reason is Reason.ADJUDICATED:
        return position.score(side)
    if outcome.reason is Reason.AGREED:
        return position.score(side) + position.in_play / 2
    return position.score(side) + position.in_play * (outcome.winner is side)


def total(game: Game, side: Side) -> float:
    """The match score so far of whoever has that side in this game."""
    carried = game.record.south_carries if side is Side.SOUTH else game.record.north_carries
    return carried + points(game, side)


def leader(game: Game) -> Side | None:
    if game.outcome and game.outcome.reason is Reason.TOO_SLOW:
        return game.outcome.winner
    south, north = (total(game, side) for side in Side)
    return None if south == north else Side.SOUTH if south > north else Side.NORTH


def is_decided_by(game: Game) -> bool:
    """Whether the game ended a match, and gave it a result."""
    return bool(game.leg and game.outcome and not (game.outcome.is_void or game.next_leg_id))


def final_outcome(game: Game) -> Outcome | None:
    """The outcome for a picture to crown: the match's if the game decided one, or else its own."""
    if game.outcome and is_decided_by(game):
        return Outcome(leader(game), game.outcome.reason)
    return game.outcome


def goes_on(game: Game) -> bool:
    """Whether a game that has just ended is to be followed by a second."""
    if game.leg != 1 or game.outcome is None or game.outcome.is_void:
        return False
    return game.outcome.reason not in {Reason.NO_SHOW, Reason.ADJUDICATED, Reason.TOO_SLOW}


def swapped(game: Game, now: float) -> GameRecord:
    """A new game on the same terms, with the sides swapped."""
    seats = (Seat(Side(s.side).opponent, s.place, s.player, s.level) for s in game.record.seats)
    return GameRecord(
        variant=game.variant.id,
        phase=Phase.PLAYING,
        seats=tuple(seats),
        host=game.host.opponent,
        sides_drawn=False,
        created_at=now,
        unrated=game.unrated if game.unrated in {Unrated.CASUAL, Unrated.COMPUTER} else None,
        clock=game.clock,
        reply_only=game.reply_only,
        board_language=game.board_language,
        start=game.record.start,
        practice=game.practice,
        vote_time=game.record.vote_time,
        assisted=game.practice is Practice.POSITION,
    )


def second_leg(first: Game, now: float) -> GameRecord:
    return replace(
        swapped(first, now),
        leg=2,
        other_leg_id=first.id,
        tournament_id=first.tournament_id,
        round=first.round,
        south_took=first.record.north_took,
        north_took=first.record.south_took,
        # Its boards come from the first, so this makes them out of date whatever they show.
        revision=first.revision + 1,
        south_carries=points(first, Side.NORTH),
        north_carries=points(first, Side.SOUTH),
    )
