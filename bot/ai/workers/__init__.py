"""The worker processes that searches run in, and the queue in front of them."""
