from pathlib import Path

from bot.ai.cache import use_cache

# Kernels compile as the test modules import them, which is before any fixture runs.
use_cache(Path(__file__).parents[3] / ".pytest_cache" / "mancala")
