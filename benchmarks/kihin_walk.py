"""Walks the Kihin positions that Perfect can meet, and measures what each costs it."""

import json
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

from bot.ai.solvers.kihin.book import HORIZON, Book, Entry
from bot.ai.solvers.kihin.solver import KihinSolver
from bot.games.kihin import START
from bot.games.outcome import LAST_MOVE
from bot.games.position import Position
from bot.games.sides import Side

EVERY_LINE_TO = 6
"""All that Perfect can meet within this many moves is measured. The gap counts as a move."""

CHEAP = 300_000
"""Beyond that, the walk goes on from any position whose proof costs more nodes than this."""

ALWAYS_BOOKED_TO = 2
"""Hints and reviews meet the first moves that Perfect would not play, so all are in the book."""

COSTLY = 500_000
"""A later position is booked if its proof costs more nodes than this."""

BIG_TABLE_MEGABYTES = 512

SKILLS = (0.0, 0.5, 1.0)
"""How often each sampled opponent takes care to play a winning move, where there is one."""


@dataclass(frozen=True, slots=True)
class Cost:
    """What one move cost Perfect, with an empty hash table of the default size."""

    proof: int
    """The nodes that it had to search. The rest of `nodes` is optional, and keeps to the budget."""
    nodes: int
    seconds: float


class _MeteredSolver(KihinSolver):
    proof = 0

    def winning_move(self, position: Position) -> str | None:
        move = super().winning_move(position)
        self.proof = self.nodes
        return move


class Walk:
    def __init__(self, book: Book) -> None:
        self.book = dict(book)
        self.costs: dict[Position, Cost] = {}
        self._oracle = KihinSolver(BIG_TABLE_MEGABYTES, book={})
        self._options: dict[Position, tuple[str, ...]] = {}

    def every_line(self) -> None:
        """Follow every reply to every move that Perfect may choose, as South and as North."""
        # The list grows as it is read, so the walk is breadth first.
        waiting: list[Position] = [START, *_children(START)]
        for position in waiting:
            if position.outcome or position in self.costs:
                continue
            cost = self.costs[position] = self.measure(position)
            if (
                position.moves_made + 2 <= EVERY_LINE_TO
                or cost.proof > CHEAP
                or str(position) in self.book
            ):
                for move in self.options(position):
                    waiting += _children(position.play(move).position)

    def sample_game(self, seed: int) -> dict[Position, Cost]:
        """Play one game out, and measure Perfect wherever `every_line` did not."""
        dice, costs = Random(seed), {}
        perfect, skill = list(Side)[seed % 2], SKILLS[seed % len(SKILLS)]
        position: Position = START
        while not position.outcome:
            if position.turn is perfect and position not in self.costs:
                costs[position] = self.measure(position)
            # A careful North would take the book's gap every time, so it isn't careful about that.
            careful = position.turn is perfect or (position != START and dice.random() < skill)
            moves = self.options(position) if careful else tuple(position.legal_moves())
            position = position.play(dice.choice(moves)).position
        return costs

    def measure(self, position: Position) -> Cost:
        solver, began = _MeteredSolver(book=self.book), time.process_time()
        choice = solver.choose(position, Random(str(position)))
        return Cost(solver.proof, choice.nodes, time.process_time() - began)

    def options(self, position: Position) -> tuple[str, ...]:
        """Out of book, the choice depends on the hash table: any win, or in a loss any move."""
        if entry := self.book.get(str(position)):
            return entry.moves
        if position not in self._options:
            self._options[position] = self._winners(position) or tuple(position.legal_moves())
        return self._options[position]

    def _winners(self, position: Position) -> tuple[str, ...]:
        verdicts = {move: self._oracle.verdict(position, move) for move in position.legal_moves()}
        assert all(abs(length) <= LAST_MOVE - HORIZON for length in verdicts.values())
        return tuple(move for move, verdict in verdicts.items() if verdict > 0)


class BookBuilder(Walk):
    """A walk that fills the book as it goes. It notes its work in `journal`, to resume from."""

    def __init__(self, journal: Path) -> None:
        super().__init__({})
        self._journal = journal
        self._notes = dict(_read_notes(journal))

    def write_book(self) -> Book:
        positions: list[Position] = [START]
        for position in positions:
            self.measure(position)
            if position.moves_made < ALWAYS_BOOKED_TO:
                positions += _children(position)
        self.every_line()
        return self.book

    def measure(self, position: Position) -> Cost:
        text = str(position)
        if text not in self._notes:
            cost = Cost(0, 0, 0)
            if position.moves_made > ALWAYS_BOOKED_TO:
                cost = super().measure(position)
            booked = position.moves_made <= ALWAYS_BOOKED_TO or cost.proof > COSTLY
            self._note(text, cost, self._entry(position) if booked else None)
        cost, entry = self._notes[text]
        if entry:
            self.book[text] = entry
        return cost

    def _entry(self, position: Position) -> Entry:
        if winners := self._winners(position):
            return Entry(wins=True, moves=winners)
        # Ties go by the length of proofs, so a table of its own makes the entry repeatable.
        solver = KihinSolver(BIG_TABLE_MEGABYTES, book={})
        return Entry(wins=False, moves=solver.hardest_moves(position))

    def _note(self, text: str, cost: Cost, entry: Entry | None) -> None:
        self._notes[text] = cost, entry
        with self._journal.open("a", encoding="utf-8") as journal:
            # The line break comes first, to close any line that an interruption left unfinished.
            journal.write("\n" + json.dumps([text, asdict(cost), entry and asdict(entry)]))


def _read_notes(journal: Path) -> Iterator[tuple[str, tuple[Cost, Entry | None]]]:
    journal.touch()
    for line in journal.read_text(encoding="utf-8").splitlines():
        try:
            text, cost, entry = json.loads(line)
        except json.JSONDecodeError:
            continue
        yield text, (Cost(**cost), entry and Entry(entry["wins"], tuple(entry["moves"])))


def _children(position: Position) -> list[Position]:
    return [position.play(move).position for move in position.legal_moves()]
