"""Bans, voided games and reset ladders."""
