"""Boards uploaded as files, for a bot that has no public address."""
