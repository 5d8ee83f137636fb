from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def cache_dir():
    """One folder for compiled code, so that the whole run compiles each search once."""
    return ROOT / ".pytest_cache" / "mancala"
