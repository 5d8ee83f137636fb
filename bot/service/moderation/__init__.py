"""What moderators can do, and carrying it out."""
