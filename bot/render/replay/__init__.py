"""A whole game as an animated GIF."""
