"""The chat framework: routing, screens, parsing and delivery, for any platform or feature."""
