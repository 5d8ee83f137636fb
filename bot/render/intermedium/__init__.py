"""Intermedium's board."""
