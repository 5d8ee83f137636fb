"""The computer's Oware players."""
