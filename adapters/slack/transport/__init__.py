"""How requests arrive from Slack: over Socket Mode or signed HTTP, then through Bolt."""
