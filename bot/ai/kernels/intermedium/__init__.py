"""Intermedium's compiled rules and search."""
