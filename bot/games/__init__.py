"""Pure rules, one module a game, behind the protocol in `position`."""
