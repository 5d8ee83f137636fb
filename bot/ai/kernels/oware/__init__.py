"""Oware's compiled rules, endgame table and Master's search."""
