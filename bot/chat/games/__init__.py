"""How each game is put into words and controls."""
