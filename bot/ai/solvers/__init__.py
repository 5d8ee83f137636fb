"""Exact play, for the variants in which it is within reach."""
