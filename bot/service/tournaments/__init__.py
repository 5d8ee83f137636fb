"""Tournaments: setting one up, entering it, running it and reading its results."""
