"""Translation between the outside world and the bot: no rules, no SQL, no wording."""
