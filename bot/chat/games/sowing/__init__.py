"""The sowing games in words."""
