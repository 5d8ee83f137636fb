"""Leaderboards, seasons, stats and history."""
