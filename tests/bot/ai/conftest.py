from bot.ai.config import SearchConfig
from tests.conftest import CACHE_DIR
from tests.rig import TABLE_SEEDS

# Kernels compile as the test modules import them, which is before any fixture runs.
SearchConfig(CACHE_DIR, TABLE_SEEDS).apply()
