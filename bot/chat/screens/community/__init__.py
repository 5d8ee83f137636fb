"""The leaderboard, stats, history and settings."""
