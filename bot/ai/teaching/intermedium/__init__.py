"""What to teach in Intermedium."""
