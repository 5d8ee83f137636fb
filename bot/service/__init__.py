"""The game service: games, offers, moves, clocks, people and ratings."""
