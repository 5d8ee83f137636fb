"""What happens during a move. Narration and highlights read these instead of sowing again."""

from dataclasses import dataclass

from bot.games.sides import Side


@dataclass(frozen=True, slots=True)
class Sown:
    """Everything in `source` was lifted, and one dropped on each cell of `path`."""

    source: str
    path: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Captured:
    """The mover took `count` from `cells`."""

    cells: tuple[str, ...]
    count: int


@dataclass(frozen=True, slots=True)
class ExtraTurn:
    """The mover moves again."""


@dataclass(frozen=True, slots=True)
class Swept:
    """The game ended, and each store got this many of the seeds that were left in pits."""

    south: int
    north: int


@dataclass(frozen=True, slots=True)
class GapChosen:
    hollow: str


@dataclass(frozen=True, slots=True)
class CupMoved:
    """The cup in `source` went to `target`, so `source` is now the gap."""

    source: str
    target: str


@dataclass(frozen=True, slots=True)
class Compared:
    """The last cup sown, and the one facing it. The fuller gave up its surplus."""

    cups: tuple[str, str]
    counts: tuple[int, int]
    """The stones in each cup, before the fuller was cut."""
    harvester: Side | None
    """Whose row the fuller stands in. It need not be the mover; None if the cups were level."""
    surplus: int


@dataclass(frozen=True, slots=True)
class CityTaken:
    city: str


@dataclass(frozen=True, slots=True)
class Spared:
    """These seeds were not captured, because they were all that the opponent had."""

    count: int


@dataclass(frozen=True, slots=True)
class TuzdykMade:
    """The opponent's `pit` became the mover's tuzdyk."""

    pit: str


@dataclass(frozen=True, slots=True)
class Collected:
    """The seeds that were sown into a tuzdyk went to its holder, who need not be the mover."""

    tuzdyk: str
    seeds: int


Event = (
    Spared
    | Sown
    | Captured
    | ExtraTurn
    | Swept
    | GapChosen
    | CupMoved
    | Compared
    | CityTaken
    | TuzdykMade
    | Collected
)
