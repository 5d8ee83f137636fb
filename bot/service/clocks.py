"""What a change to a game means for its deadline, and for the notices that its players get."""

from dataclasses import replace
from enum import StrEnum

from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side
from bot.service.game import Game
from storage.database import Storage
from storage.records import GameRecord, Phase

MINUTE, HOUR, DAY = 60, 3600, 86400
SHORTEST_CLOCK, LONGEST_CLOCK = MINUTE, 7 * DAY

AWAY_AFTER = 5 * MINUTE
"""How long since their last move before someone is taken not to be watching."""

LEFT_AFTER_A_FAILURE = MINUTE
"""The least time that a player has to move once the bot has failed them."""

REMINDER_SHARE = 0.25
"""The part of the clock that is left when the reminder is sent."""


class NoticeKind(StrEnum):
    """Why a player is called back to a game. The values are stored, so they never change."""

    TURN = "turn"
    REMINDER = "reminder"
    ENDED = "ended"
    PROPOSAL = "proposal"
    REMATCH = "rematch"
    THREAD = "thread"
    READY = "ready"


def time_taken(game: Game, side: Side, now: float) -> float:
    """Seconds that a side has used so far in a tournament pairing, not counting downtime."""
    taken = game.record.south_took if side is Side.SOUTH else game.record.north_took
    if side is game.turn and game.deadline:
        taken += max(0.0, game.clock - max(0.0, game.deadline - now))
    return taken


def with_deadline(before: Game | None, after: Game, now: float) -> GameRecord:
    """The record with its deadline and last-seen times updated. Every move resets the clock."""
    record = after.record
    if after.phase in {Phase.OFFERED, Phase.OPEN}:
        return replace(record, deadline_place_id=after.seat(after.host).place.id)
    if before and before.tournament_id and _moved_on(before, after):
        south, north = (time_taken(before, side, now) for side in Side)
        record = replace(record, south_took=south, north_took=north)
    if after.turn is None:
        return replace(record, deadline=None, deadline_place_id=None, unseen=False)
    if not _moved_on(before, after):
        return record
    if before is None or before.turn is None:
        # Whoever answers an offer is here now. Its host was last seen when they made it.
        seen = now if after.turn is after.host else record.waiter_seen_at or record.created_at
        record = replace(record, started_at=now, waiter_seen_at=seen)
    elif before.turn is not after.turn:
        record = replace(record, waiter_seen_at=now)
    record = replace(record, unseen=record.unseen and not record.moves)
    if not record.clock or after.computer or record.unseen:
        return replace(record, deadline=None, deadline_place_id=None)
    place = after.seat(after.turn).place
    return replace(record, deadline=now + after.clock, deadline_place_id=place.id)


def with_time_given_back(game: Game, since: float, until: float) -> Game:
    """The game with that span added to its deadline, leaving from a minute to a full clock."""
    assert game.deadline is not None
    left = min(max(game.deadline - since, LEFT_AFTER_A_FAILURE), game.clock)
    return Game(replace(game.record, deadline=max(game.deadline, until + left)))


def _moved_on(before: Game | None, after: Game) -> bool:
    if before is None or before.phase != after.phase or before.is_unseen != after.is_unseen:
        return True
    return before.record.moves != after.record.moves


async def schedule_notices(storage: Storage, before: Game | None, after: Game, now: float) -> None:
    if after.is_unseen or after.is_together:
        return
    notices = [(kind, side, now) for kind, side in questions(after) - questions(before)]
    if _moved_on(before, after):
        if before is not None:
            await storage.notices.clear(after.id)
        notices += _notices(before, after, now)
    for kind, side, due_at in notices:
        if (seat := after.seat(side)).player is not None:
            await storage.notices.add(after.id, side, seat.place.id, kind, due_at)


def questions(game: Game | None) -> set[tuple[NoticeKind, Side]]:
    """The proposal or rematch request that awaits an answer, and the side that must answer."""
    if game and game.proposal:
        return {(NoticeKind.PROPOSAL, game.proposal[1].opponent)}
    if game and game.rematch_asked_by and not game.rematch_id:
        return {(NoticeKind.REMATCH, game.rematch_asked_by.opponent)}
    return set()


def _notices(before: Game | None, after: Game, now: float) -> list[tuple[NoticeKind, Side, float]]:
    if after.turn is None:
        return [(NoticeKind.ENDED, side, now) for side in _missed_the_end(before, after, now)]
    notices = []
    deadline = after.record.deadline
    reminder_at = deadline and deadline - REMINDER_SHARE * after.clock
    if reminder_at:
        notices.append((NoticeKind.REMINDER, after.turn, reminder_at))
        if after.awaited:
            notices.append((NoticeKind.REMINDER, after.awaited, reminder_at))
    if before and before.is_unseen and not after.history:
        # Its board has just mentioned the rest.
        direct = (s for s in Side if (p := after.seat(s).player) and p.preferences.direct_notices)
        return [*notices, *((NoticeKind.READY, side, now) for side in direct)]
    away_at = _mover_last_seen(before, after, now) + AWAY_AFTER
    if away_at <= now:
        notices.append((NoticeKind.TURN, after.turn, now))
    elif not after.computer and away_at < (reminder_at or away_at + 1):
        # They may be watching, or may have overlooked an extra turn. A move clears this.
        notices.append((NoticeKind.TURN, after.turn, away_at))
    return notices


def _is_new_turn(before: Game | None, after: Game) -> bool:
    return before is None or before.turn is not after.turn


def _mover_last_seen(before: Game | None, after: Game, now: float) -> float:
    if before is None or not _is_new_turn(before, after):
        return now
    if before.turn is None:
        host_seen = before.record.waiter_seen_at or before.record.created_at
        return host_seen if after.turn is after.host else now
    return before.record.waiter_seen_at or now


def _missed_the_end(before: Game | None, after: Game, now: float) -> list[Side]:
    """Who needs telling that the game is over: whoever didn't end it, if they seem to be away."""
    if before is None or before.turn is None or after.outcome is None or after.computer:
        return []
    if now < (before.record.waiter_seen_at or now) + AWAY_AFTER:
        return []
    match after.outcome:
        case Outcome(reason=Reason.AGREED):
            return [Side(before.record.proposed_by or before.turn)]
        case Outcome(Side() as winner, Reason.RESIGNED):
            return [winner]
    return [before.turn.opponent] if after.position.outcome else list(Side)
