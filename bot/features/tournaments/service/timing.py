"""How long a tournament waits before it starts, and how long its rounds last."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.service.calendar import zone_named
from bot.service.clocks import DAY, MINUTE
from storage.tournaments import Stage, Tournament

FURTHEST_START = 90 * DAY
OPEN_FOR = 7 * DAY
"""How long a tournament with no start time waits for its organiser before it starts anyway."""
CHECK_IN = 10 * MINUTE
FAST_CLOCK = 30 * MINUTE
"""Up to this, players must be there at the start, so they are asked to check in."""


MOVES_A_GAME = 30
SHORTEST_ROUND, LONGEST_ROUND = 30 * MINUTE, 14 * DAY


def has_check_in(tournament: Tournament) -> bool:
    return tournament.starts_at is not None and tournament.clock <= FAST_CLOCK


def awaits_check_in(tournament: Tournament) -> bool:
    """Whether it is open for entries, with its check-in still to come."""
    is_before_start = (tournament.deadline or 0) < (tournament.starts_at or 0)
    return tournament.stage is Stage.OPEN and is_before_start


def opened(tournament: Tournament, now: float) -> Tournament:
    """The tournament opened for entries, with its check-in or else its start as the deadline."""
    starts_at = tournament.starts_at or now + OPEN_FOR
    # One that starts soon needs no check-in, as whoever joins it is there.
    is_early = has_check_in(tournament) and starts_at - now > CHECK_IN
    deadline = starts_at - CHECK_IN if is_early else starts_at
    return replace(tournament, stage=Stage.OPEN, deadline=deadline, timed_from=now)


def a_week_later(tournament: Tournament, now: float) -> Tournament:
    """The tournament moved to the same local time in the next week that is still to come."""
    zone = zone_named(tournament.time_zone)
    start = datetime.fromtimestamp(tournament.starts_at or now, zone)
    if tournament.local_start:
        start = datetime.fromisoformat(tournament.local_start).replace(tzinfo=zone)
    start += timedelta(weeks=1)
    while start.timestamp() <= now + CHECK_IN:
        start += timedelta(weeks=1)
    local_start = start.replace(tzinfo=None).isoformat()
    return replace(tournament, starts_at=start.timestamp(), local_start=local_start)


def round_length(clock: int, *, single: bool) -> int:
    return max(SHORTEST_ROUND, min(clock * MOVES_A_GAME * (1 if single else 2), LONGEST_ROUND))


def with_full_round(tournament: Tournament, now: float) -> Tournament:
    length = round_length(tournament.clock, single=tournament.single)
    return replace(tournament, deadline=now + length, timed_from=now)
