"""Kihin's exact solver, with its opening book."""
