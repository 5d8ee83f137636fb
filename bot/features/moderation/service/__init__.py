"""The feature's use cases, which know nothing of the chat."""
