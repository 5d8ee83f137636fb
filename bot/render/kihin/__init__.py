"""Kihin's board."""
