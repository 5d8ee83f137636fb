"""How a level thinks, and so how it errs."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True, slots=True)
class Temperament:
    nodes: int
    """The most positions that it looks at for one move."""

    turns: int
    """How far it looks. One is its own move alone, and two includes the reply."""

    whim: float
    """The most, in seeds, by which it may fancy one move over another. This varies its play."""

    counts_to: int | None = None
    """The largest handful that it always counts out. None means any."""

    candidates: int | None = None
    """The most moves that it weighs, overlooking the rest. None means all."""

    def counts_out(self, seeds: float, dice: Random) -> bool:
        """Whether it works out where a handful ends. The bigger the handful, the less likely."""
        # Choosing Kihin's gap lifts no seeds.
        return self.counts_to is None or dice.random() < (self.counts_to / max(seeds, 1)) ** 2
