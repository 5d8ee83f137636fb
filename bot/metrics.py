"""What the bot counts, for Prometheus. No label holds anything that a user chose."""

from prometheus_client import Counter, Histogram

REQUESTS = Counter("mancala_requests", "Commands and presses", ["platform", "outcome"])
ANSWER_SECONDS = Histogram(
    "mancala_answer_seconds", "Deciding the answer to a request", ["platform"]
)
UNDELIVERED = Counter("mancala_undelivered", "Messages that failed to go", ["platform", "obstacle"])
SEARCH_SECONDS = Histogram("mancala_search_seconds", "The computer's moves, less their wait")
SEARCH_FAILURES = Counter("mancala_search_failures", "Searches whose worker died or raised")
