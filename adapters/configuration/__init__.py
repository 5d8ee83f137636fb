"""Reads settings as operators write them. `adapters.settings` puts the parts together."""
