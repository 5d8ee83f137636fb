"""Kihin's compiled rules and exact search."""
