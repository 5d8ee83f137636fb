"""Positions and games as text, in the forms that people and other programs write."""
