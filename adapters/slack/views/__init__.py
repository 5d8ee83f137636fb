"""Modals and the Home tab, which show private screens outside the channel."""
