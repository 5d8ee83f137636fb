"""Glicko-2 ratings, and the ledger of their changes."""
