"""The web server, with its health checks, metrics and board pictures."""
