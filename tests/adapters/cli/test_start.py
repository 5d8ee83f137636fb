import runpy
from types import SimpleNamespace

import pytest

from adapters.settings import read_sources
from tests.conftest import ROOT


@pytest.fixture
def start(tmp_path, monkeypatch):
    """`start.py` in a clone of its own, run from the folder above."""
    clone = tmp_path / "clone #2"
    clone.mkdir()
    for name in ("start.py", "pyproject.toml", "constraints.txt"):
        (clone / name).write_bytes((ROOT / name).read_bytes())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MANCALA_ENV_FILE", "")
    return SimpleNamespace(**runpy.run_path(str(clone / "start.py")))


def test_an_intel_mac_is_told_why_before_anything_is_installed(start, monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    monkeypatch.setattr("subprocess.call", lambda *_, **__: pytest.fail("It tried to install."))
    with pytest.raises(SystemExit, match=r"Intel Macs.*Docker"):
        start.main([])


def test_from_another_folder_the_clones_settings_are_used(start):
    (start.ROOT / ".env").touch()
    start.choose_env_file("serve")
    assert read_sources().file == start.ROOT / ".env"


def test_a_folders_own_settings_win(start, tmp_path):
    for folder in (start.ROOT, tmp_path):
        (folder / ".env").touch()
    start.choose_env_file("setup")
    assert read_sources().file.absolute() == tmp_path / ".env"
