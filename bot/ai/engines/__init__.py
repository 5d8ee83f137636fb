"""The Easy, Medium and Hard players of each game."""
