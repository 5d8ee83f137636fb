"""The packed board and the search that all two-row games share."""
