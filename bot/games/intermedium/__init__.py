"""Intermedium's rules, and the grid that it is played on."""
