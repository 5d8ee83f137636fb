"""The puzzles that every stock begins with. `benchmarks.starter_puzzles` writes their file."""

from pathlib import Path

from pydantic import TypeAdapter

from bot.ai.teaching.exercises import Found

FILE = Path(__file__).with_name("starters.jsonl")
JSON = TypeAdapter(Found)


def starter_puzzles() -> list[Found]:
    return [JSON.validate_json(line) for line in FILE.read_text("utf-8").splitlines()]
