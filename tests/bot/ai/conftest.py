from bot.ai.workshop import Workshop
from tests.conftest import CACHE_DIR
from tests.rig import TABLE_SEEDS

# Kernels compile as the test modules import them, which is before any fixture runs.
Workshop(CACHE_DIR, TABLE_SEEDS).open()
