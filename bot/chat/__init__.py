"""The command table and the screens, free of any platform."""
