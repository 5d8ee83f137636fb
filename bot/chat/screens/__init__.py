"""What the bot shows: one module for each family of screens."""
