"""Setting up, running and following tournaments."""
