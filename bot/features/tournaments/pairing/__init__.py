"""Pairings, standings and exports of tournaments, as pure functions of an `Event`."""
