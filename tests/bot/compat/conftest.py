from tests.bot.ai import conftest  # noqa: F401 - it chooses the cache before kernels compile
