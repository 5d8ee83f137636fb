"""Intermedium's Easy, Medium and Hard players."""
