"""The use cases, in a folder a subject, and the game and repository that they share."""
