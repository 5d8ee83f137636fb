"""What happens during a move. Narration and highlights read these instead of sowing again."""

from dataclasses import dataclass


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
    """The game ended, and each row's seeds went to its store."""

    south: int
    north: int


Event = Sown | Captured | ExtraTurn | Swept
