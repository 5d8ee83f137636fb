"""The rows, typed. Sides, levels and reasons are the stored ids that `bot` defines."""

from dataclasses import dataclass
from enum import StrEnum

UNKNOWN_MESSAGE = "?"
"""Stands for the id of a message that was posted, if the platform didn't say what it is."""


@dataclass(frozen=True, slots=True)
class ChannelSettings:
    language: str | None
    pictures: bool
    default_game: str
    default_clock: int
    threads: bool
    links: bool
    daily_puzzle: str | None
    table_wait: int | None = None
    fair: bool = False
    zone: str = "UTC"
    digest: str | None = None
    anyone_organises: bool = True
    animated: bool = True
    """Whether pictures play the latest moves."""


@dataclass(frozen=True, slots=True)
class Place:
    """A channel. Games, ratings and stats are kept by place."""

    id: int
    server_id: int
    platform: str
    server: str
    channel: str
    settings: ChannelSettings
    server_locale: str | None
    server_removed: bool


@dataclass(frozen=True, slots=True)
class Preferences:
    own_language: str | None
    notices: bool
    challenges: bool
    direct_notices: bool = False
    last_choices: str | None = None
    welcomed: bool = False


@dataclass(frozen=True, slots=True)
class Player:
    """A person, under the name that they use on one server."""

    id: int
    user: str
    name: str
    preferences: Preferences


class Phase(StrEnum):
    OFFERED = "offered"
    OPEN = "open"
    """A table that anyone may join."""
    PLAYING = "playing"
    FINISHED = "finished"
    DECLINED = "declined"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


class Result(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    ASSISTED_WIN = "assisted-win"
    """Against the computer, with a takeback or a hint."""
    VOID = "void"
    """The offer or the game ended without counting."""


@dataclass(frozen=True, slots=True)
class RatingChange:
    """What a game did to the rating that a player is shown."""

    before: float
    after: float


@dataclass(frozen=True, slots=True)
class Seat:
    side: str
    place: Place
    player: Player | None = None
    level: str | None = None
    result: Result | None = None
    change: RatingChange | None = None
    """Read from the ledger; never written through a seat."""
    voided_by: int | None = None
    """The entry in the moderation log."""
    first_leg_change: RatingChange | None = None
    """In a match's second game, what the first did to this player's rating."""
    earned: tuple[str, ...] = ()
    """The achievements earned in this game or its match's first. Never written through a seat."""


@dataclass(frozen=True, slots=True)
class Poll:
    """The vote on a game's next move."""

    ends_at: float
    tally: tuple[tuple[str, int], ...]
    """Each move and its votes, the leader first. A tie goes to the move that was chosen first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class GameRecord:
    id: int = 0
    variant: str
    phase: Phase
    seats: tuple[Seat, ...]
    host: str
    sides_drawn: bool
    created_at: float
    revision: int = 0
    moves: tuple[str, ...] = ()
    unrated: str | None = None
    thinking: bool = False
    deadline: float | None = None
    ended_at: float | None = None
    winner: str | None = None
    reason: str | None = None
    rematch_by: str | None = None
    rematch_id: int | None = None
    code: str | None = None
    clock: int = 0
    deadline_place_id: int | None = None
    started_at: float | None = None
    waiter_seen_at: float | None = None
    proposal: str | None = None
    proposed_by: str | None = None
    assisted: bool = False
    reply_only: bool = False
    board_language: str | None = None
    table_code: str | None = None
    table_deadline: float | None = None
    start: str | None = None
    leg: int = 0
    other_leg_id: int | None = None
    south_carries: float = 0.0
    north_carries: float = 0.0
    unrewarded: bool = False
    tournament_id: int | None = None
    round: int = 0
    decider: bool = False
    unseen: bool = False
    north_here: bool = False
    """The side that moves second, which in Kihin is South, has said that they are here."""
    south_took: float = 0.0
    north_took: float = 0.0
    practice: str | None = None
    strength: float | None = None
    vote_time: int = 0
    poll: Poll | None = None
    """Read with the game; never written through it."""


@dataclass(frozen=True, slots=True)
class LiveLine:
    """The moves of a game in play, and whether the person who asks is playing in it."""

    variant: str
    start: str | None
    moves: str
    is_own: bool


@dataclass(frozen=True, slots=True)
class Board:
    """A message that shows a game."""

    id: int
    game_id: int
    place: Place
    thread: str
    message: str | None
    shown: int
    retired: bool
    due_at: float | None
    failures: int
    obstacle: str | None
    wants_thread: bool
    mentions: tuple[tuple[str, str], ...] = ()
    """The side and the kind of each notice that its post carries."""
    reply_only: bool = False
    """As its game is."""
    salt: str = ""


@dataclass(frozen=True, slots=True)
class Notice:
    id: int
    game_id: int
    side: str
    kind: str
    failures: int
    salt: str = ""


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's row on one ladder."""

    rating: float
    deviation: float
    volatility: float
    peak: float
    wins: int
    draws: int
    losses: int
    played_at: float
    shown: float
    """The rating that players see and are ranked by: `rating`, less a margin for doubt."""
    shown_peak: float

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


@dataclass(frozen=True, slots=True)
class LedgerEntry:
    game_id: int
    place_id: int
    ladder: str
    player_id: int
    at: float
    score: float
    opponent_rating: float
    opponent_deviation: float
    rating_before: float = 0.0
    rating_after: float = 0.0
    deviation_after: float = 0.0
    edge: float = 0.0
    short: bool = False
    opponent: int = 0
    shown_before: float = 0.0
    shown_after: float = 0.0


@dataclass(frozen=True, slots=True)
class Decline:
    """How often someone has declined one challenger since last accepting, and the last time."""

    times: int
    at: float
