"""Explanations, exercises and rated puzzles."""
