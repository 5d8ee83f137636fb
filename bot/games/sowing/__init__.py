"""The games that are played by one sowing engine, each from a ruleset."""
