"""Screens about tournaments."""
