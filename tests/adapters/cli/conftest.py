import os
import subprocess
import sys

import pytest

from adapters.settings import Settings
from tests.rig import TABLE_SEEDS

COMMAND = [sys.executable, "-m", "adapters.cli"]


@pytest.fixture
def environment(tmp_path, cache_dir):
    """With none of the developer's own settings, so that no test can reach a real platform."""
    inherited = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
    ours = {
        "MANCALA_DATABASE": tmp_path / "db",
        "MANCALA_CACHE_DIR": cache_dir,
        "PYTHONUTF8": 1,
        "MANCALA_HTTP_PORT": 0,
        "MANCALA_METRICS_PORT": 0,
        "MANCALA_ENDGAME_SEEDS": TABLE_SEEDS,
    }
    return inherited | {name: str(value) for name, value in ours.items()}


@pytest.fixture
def mancala(tmp_path, environment):
    """Runs the real command in a folder of its own."""

    def run(*arguments, typed="", **settings):
        return subprocess.run(
            [*COMMAND, *arguments],
            input=typed,
            env=environment | settings,
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            check=False,
        )

    return run
