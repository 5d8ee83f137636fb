"""Kalah's compiled rules and exact search."""
