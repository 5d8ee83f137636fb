"""What the bot offers, a folder a feature."""
