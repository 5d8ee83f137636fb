"""The two-row board of Kalah, Oware and Avalanche."""
