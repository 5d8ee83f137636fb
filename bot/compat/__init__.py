"""Keeps released Python names working after they have moved or been renamed."""
