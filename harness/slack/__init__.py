"""A loopback Slack."""
