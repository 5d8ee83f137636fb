"""Charts of ratings and of reviewed games."""
