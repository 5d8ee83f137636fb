"""An organiser's choices for a new tournament. Controls' ids carry them, without the name."""

from dataclasses import dataclass
from typing import Self

from bot.features.tournaments.pairing.event import Format
from bot.games.catalogue import current, from_short_id, short_id
from bot.games.position import Variant
from bot.service.clocks import DAY, LONGEST_CLOCK, MINUTE, SHORTEST_CLOCK
from storage.records import Place

LIVE_CLOCK = 2 * MINUTE

_SWITCHES = ("fair", "single", "casual", "weekly")


@dataclass(frozen=True, slots=True)
class Plan:
    variant: Variant
    clock: int | None = None
    """With None, it gets one that suits its kind."""
    format: Format | None = None
    starts_at: int = 0
    """With 0, it waits for its organiser."""
    fair: bool = False
    single: bool = False
    casual: bool = False
    weekly: bool = False
    name: str = ""
    zone: str | None = None
    """The time zone that a weekly tournament follows, if not the channel's."""
    local_start: str | None = None
    """The date and time as they were typed, if the clocks skip that time."""

    def clock_in(self, place: Place) -> int:
        """Its clock. People turn up for a set time, and otherwise play at the channel's pace."""
        if self.clock is not None:
            return self.clock
        return LIVE_CLOCK if self.starts_at else place.settings.default_clock or DAY

    def __str__(self) -> str:
        switches = "".join(name[0] for name in _SWITCHES if getattr(self, name))
        parts = (
            short_id(self.variant),
            self.clock or "",
            self.format or "",
            self.starts_at,
            switches,
        )
        return "~".join(map(str, parts))

    @classmethod
    def read(cls, text: str) -> Self:
        """Parse the text form. Raises `ValueError` or `KeyError` if it is malformed."""
        variant, clock, kind, starts_at, switches = text.split("~")
        seconds = int(clock) if clock else None
        is_a_clock = seconds is None or SHORTEST_CLOCK <= seconds <= LONGEST_CLOCK
        if not (is_a_clock and 0 <= int(starts_at) < 10**10):
            raise ValueError(text)
        fair, single, casual, weekly = (name[0] in switches for name in _SWITCHES)
        chosen = seconds, Format(kind) if kind else None, int(starts_at)
        return cls(current(from_short_id(variant)), *chosen, fair, single, casual, weekly)
