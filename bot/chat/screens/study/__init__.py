"""Hints, reviews, replays and puzzles."""
