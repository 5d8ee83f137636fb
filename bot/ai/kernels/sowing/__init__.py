"""The search for any sowing game, on a board of any width."""
