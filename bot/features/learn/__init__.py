"""Rules, lessons, hints, reviews, replays, the analysis board and puzzles."""
