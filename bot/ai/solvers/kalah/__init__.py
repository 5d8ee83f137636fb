"""Kalah's exact solver, with its opening book and endgame table."""
