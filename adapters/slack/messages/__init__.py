"""Turning screens into Slack messages, and sending them."""
