"""Getting messages out: replies, the outbox, and the scheduler of due work."""
