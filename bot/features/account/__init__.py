"""Settings, blocks, and exporting or erasing data."""
