"""Each game's lessons, as data: first its rules, then some tactics."""
