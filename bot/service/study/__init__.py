"""Lessons, hints, reviews, the analysis board, puzzles and finished games."""
