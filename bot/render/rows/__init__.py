"""The board of two rows and two stores, which most games share."""
