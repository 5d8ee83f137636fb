"""Leaderboards, stats, settings and privacy."""
