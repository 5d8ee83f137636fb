"""Hints, reviews, puzzles and finished games."""
