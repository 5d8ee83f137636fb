"""The game service, free of any chat library."""
