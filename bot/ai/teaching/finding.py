"""Finds rated puzzles in seeded games. Each is proved by a search that guesses nothing."""

from pathlib import Path
from random import Random

from pydantic import TypeAdapter

from bot.ai.teaching.catalogue import COACHES, coach_of
from bot.ai.teaching.exercises import Found
from bot.ai.teaching.self_play import self_play
from bot.games.position import Line, Variant

PUZZLE_GAMES = tuple(game for game, coach in COACHES.items() if coach.puzzles)
FEWEST_CHOICES = 3

STARTERS = Path(__file__).with_name("starters.jsonl")
"""`benchmarks.starter_puzzles` writes it."""
JSON = TypeAdapter(Found)


def find_puzzle(variant: Variant, seed: int, rating: float) -> Found | None:
    """The puzzle nearest to `rating` in one seeded game, if that game has any."""
    coach = coach_of(variant)
    assert coach.puzzles is not None
    # As text, a position has no history, so no earlier one can be repeated.
    starts = [variant.parse(str(line.position)) for line in self_play(variant, seed)]
    starts = [start for start in starts if start.count_moves() >= FEWEST_CHOICES]
    if coach.most_positions:
        starts = Random(seed).sample(starts, min(len(starts), coach.most_positions))
    found = (each for start in starts for each in coach.puzzles(Line(variant, start)))
    return min(found, key=lambda each: abs(each.rating - rating), default=None)


def starter_puzzles() -> list[Found]:
    """The puzzles that every stock begins with."""
    return [JSON.validate_json(line) for line in STARTERS.read_text("utf-8").splitlines()]
