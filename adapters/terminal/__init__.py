"""The bot in a terminal, needing no token."""
