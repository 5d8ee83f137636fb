"""The menu, the home page and help."""
