"""Runs the real `mancala serve` between both loopback platforms, under faults or load."""
