"""The stored state of messages that are waiting to be posted or edited."""
