"""The sowing engine: a position that plays by whichever `Rule`s it is given."""

import re
from dataclasses import dataclass, replace
from enum import IntFlag, auto
from typing import Self

from bot.games.errors import Flaw, ImpossiblePosition, MalformedPosition
from bot.games.events import Captured, Collected, Event, ExtraTurn, Sown, TuzdykMade
from bot.games.outcome import Outcome, Reason
from bot.games.position import Played, Position
from bot.games.rows import RowPosition
from bot.games.sides import Side

TUZDYK_SEEDS = 3


class Rule(IntFlag):
    """What a game adds to plain sowing.

    With none, seeds go into pits alone, and the game ends with a sweep when the side to move has
    nothing to sow.
    """

    OWN_STORE = auto()
    """Seeds go into the mover's store too. A last seed in a store earns another move."""
    OTHER_STORE = auto()
    FIRST_STAYS = auto()
    """The first seed goes back into its pit, unless it is alone."""
    RELAY = auto()
    """A last seed among others sows them on. It needs `OWN_STORE`, or a move might never end."""
    CAPTURE_FACING = auto()
    """A last seed in the mover's empty pit is captured with the seeds opposite, if any."""
    CAPTURE_LONE = auto()
    """It is captured even if there are none."""
    CAPTURE_EVEN = auto()
    """A last seed that makes an opponent's pit even captures that pit."""
    TUZDYK = auto()
    """One that makes three there wins the pit itself, and all that is later sown into it."""
    EITHER_ROW = auto()
    """The game ends as soon as either row is empty."""
    FINISHER_TAKES = auto()
    """At the end, the side whose row is empty takes the other row's seeds."""
    MAJORITY = auto()
    """The game ends with no sweep once a store holds over half of the seeds, or each holds half."""
    RACE = auto()
    """The first to empty their own row wins, and stores don't count. The move cap is a draw."""


@dataclass(frozen=True, slots=True)
class Sowing(RowPosition):
    rules: Rule = Rule.OWN_STORE | Rule.CAPTURE_FACING
    tuzdyks: tuple[int, ...] = ()
    """In ascending order. Each is held by the side opposite to its row."""

    @property
    def is_won_on_score(self) -> bool:
        return Rule.RACE not in self.rules

    @property
    def ends_at_majority(self) -> bool:
        return Rule.MAJORITY in self.rules

    @property
    def ends_with_either_row(self) -> bool:
        return Rule.EITHER_ROW in self.rules or Rule.RACE in self.rules

    def score(self, side: Side) -> int:
        """The seeds in that side's store or, in a race, those still in its row."""
        return RowPosition.score(self, side) if self.is_won_on_score else sum(self.row(side))

    def lead(self, side: Side) -> int:
        return RowPosition.lead(self, side if self.is_won_on_score else side.opponent)

    def gained_since(self, before: Position, side: Side) -> int:
        return RowPosition.gained_since(self, before, side) if self.is_won_on_score else 0

    def __str__(self) -> str:
        return self._text(dict.fromkeys(self.tuzdyks, "x"))

    def parse(self, text: str) -> Self:
        counts = re.split("[,/ ]", text)
        tuzdyks = tuple(cell for cell, count in enumerate(counts[:-1]) if count == "x")
        if len(tuzdyks) != text.count("x") or (tuzdyks and Rule.TUZDYK not in self.rules):
            raise MalformedPosition(text)
        parsed = RowPosition.parse(replace(self, tuzdyks=()), text.replace("x", "0"))
        for pit in tuzdyks:
            if not parsed._may_be_tuzdyk(pit):
                raise ImpossiblePosition(text, Flaw.BAD_TUZDYK)
            parsed = replace(parsed, tuzdyks=(*parsed.tuzdyks, pit))
        if parsed.turn or parsed.is_won_on_score:
            return parsed
        if sum(map(parsed.row_is_empty, Side)) != 1:
            return replace(parsed, outcome=Outcome(None, Reason.MOVE_CAP))
        return parsed._ended(Reason.ROW_CLEARED)

    def _move(self, mover: Side, pit: int, events: list[Event]) -> Self:
        layout, cells = self.layout, list(self.cells)
        while True:
            events.append(sown := self._sow(cells, mover, pit))
            pit = layout.cells[sown.path[-1]]
            if not (Rule.RELAY in self.rules and layout.is_pit(pit) and cells[pit] > 1):
                break
        for tuzdyk in (each for each in self.tuzdyks if cells[each]):
            seeds = self._bank(cells, layout.owner(tuzdyk).opponent, [tuzdyk])
            events.append(Collected(layout.names[tuzdyk], seeds))

        tuzdyks = self.tuzdyks
        if self._makes_tuzdyk(cells, mover, pit):
            tuzdyks, prey = tuple(sorted((*tuzdyks, pit))), [pit]
        else:
            prey = self._prey(cells, mover, pit)
        if prey:
            names = tuple(layout.names[each] for each in prey)
            events.append(Captured(names, self._bank(cells, mover, prey)))
        if tuzdyks != self.tuzdyks:
            events.append(TuzdykMade(layout.names[pit]))

        turn = mover.opponent if layout.is_pit(pit) else mover
        after = replace(
            self, cells=tuple(cells), turn=turn, moves_made=self.moves_made + 1, tuzdyks=tuzdyks
        )._settled(turn, events)
        if after.turn is mover:
            events.append(ExtraTurn())
        return after

    def _sow(self, cells: list[int], mover: Side, pit: int) -> Sown:
        stores = ((Rule.OWN_STORE, mover), (Rule.OTHER_STORE, mover.opponent))
        skipped = [self.layout.store[side] for rule, side in stores if rule not in self.rules]
        first_stays = Rule.FIRST_STAYS in self.rules and cells[pit] > 1
        return self.layout.sow(cells, pit, skipped, first_stays=first_stays)

    def _prey(self, cells: list[int], mover: Side, last: int) -> list[int]:
        """The pits that are captured by a last seed in `last`."""
        layout = self.layout
        if last in layout.pits[mover.opponent]:
            is_even = cells[last] and cells[last] % 2 == 0
            return [last] if Rule.CAPTURE_EVEN in self.rules and is_even else []
        if last not in layout.pits[mover] or cells[last] != 1:
            return []
        if cells[layout.facing(last)]:
            return [last, layout.facing(last)] if Rule.CAPTURE_FACING in self.rules else []
        return [last] if Rule.CAPTURE_LONE in self.rules else []

    def _makes_tuzdyk(self, cells: list[int], mover: Side, last: int) -> bool:
        is_three = last in self.layout.pits[mover.opponent] and cells[last] == TUZDYK_SEEDS
        return Rule.TUZDYK in self.rules and is_three and self._may_be_tuzdyk(last)

    def _may_be_tuzdyk(self, pit: int) -> bool:
        """A row has one at most, never in its last pit, nor in the same place as the other's."""
        layout = self.layout
        return layout.place(pit) < layout.width - 1 and not any(
            layout.owner(other) is layout.owner(pit) or layout.place(other) == layout.place(pit)
            for other in self.tuzdyks
        )

    def _bank(self, cells: list[int], side: Side, pits: list[int]) -> int:
        """Move those pits' seeds to that side's store, and count them."""
        seeds = sum(cells[pit] for pit in pits)
        for pit in pits:
            cells[pit] = 0
        cells[self.layout.store[side]] += seeds
        return seeds

    def _settled(self, turn: Side, events: list[Event]) -> Self:
        """This position, ended if the game is over."""
        if self.ends_at_majority and (ended := self._won_or_halved()):
            return ended
        if not any(map(self.row_is_empty, Side if self.ends_with_either_row else [turn])):
            return self
        if Rule.RACE in self.rules:
            return self._ended(Reason.ROW_CLEARED)
        reason = Reason.ROW_EMPTIED if self.ends_with_either_row else Reason.EMPTY_ROW
        return self._swept(reason, events, across=Rule.FINISHER_TAKES in self.rules)

    def _capped(self, events: list[Event]) -> Self:
        if Rule.RACE in self.rules:
            return replace(self, turn=None, outcome=Outcome(None, Reason.MOVE_CAP))
        return RowPosition._capped(self, events)

    def steps_of(self, played: Played) -> list[Played]:
        """One step for each handful."""
        *earlier, last = played.all_of(Sown)
        steps, cells = [], list(self.cells)
        for sown in earlier:
            self._sow(cells, played.side, self.layout.cells[sown.source])
            midway = replace(self, cells=tuple(cells))
            steps.append(Played(played.side, sown.source, (sown,), midway))
        return [*steps, replace(played, move=last.source, events=played.events[len(earlier) :])]
