import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.ai import endgames
from bot.ai.kernels.kalah import endgame as kalah_endgame
from tests.conftest import ROOT

SEEDS = endgames.SMALLEST


@pytest.fixture
def table(tmp_path):
    endgames.prepare(tmp_path, SEEDS, "kalah")
    return endgames.table_path(tmp_path, SEEDS, "kalah")


def must_not_build(_done, _total):
    pytest.fail("the table was built again")


def flipped(data, place):
    damaged = bytearray(data)
    damaged[place] ^= 1
    return damaged


def test_progress_rises_to_the_whole_table(tmp_path):
    steps = []
    assert not endgames.is_ready(tmp_path, SEEDS, "kalah")
    endgames.prepare(tmp_path, SEEDS, "kalah", lambda *step: steps.append(step))
    assert steps == sorted(set(steps))
    assert steps[-1] == (125_970, 125_970)
    assert endgames.is_ready(tmp_path, SEEDS, "kalah")


def test_a_sound_table_is_left_alone(tmp_path, table):
    endgames.prepare(tmp_path, SEEDS, "kalah", must_not_build)


def test_a_loaded_table_cannot_be_written_to(tmp_path, table):
    with endgames.load(tmp_path, SEEDS, "kalah") as mapped, pytest.raises(TypeError):
        mapped[0] = 1


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda data: b"", id="empty"),
        pytest.param(lambda data: data[:-1], id="truncated"),
        pytest.param(lambda data: data + b"\0", id="lengthened"),
        pytest.param(lambda data: flipped(data, 70_000), id="one bit"),
        pytest.param(lambda data: flipped(data, -5), id="another format"),
    ],
)
def test_a_damaged_table_is_refused_and_rebuilt(tmp_path, table, damage):
    sound = table.read_bytes()
    table.write_bytes(damage(sound))
    assert not endgames.is_ready(tmp_path, SEEDS, "kalah")
    assert endgames.load(tmp_path, SEEDS, "kalah") is None
    endgames.prepare(tmp_path, SEEDS, "kalah")
    assert table.read_bytes() == sound


def test_a_full_disk_is_an_error_and_leaves_nothing(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        endgames.prepare(tmp_path, SEEDS, "kalah")
    assert {path.suffix for path in tmp_path.rglob("kalah*")} <= {".lock"}


def test_what_a_killed_build_left_is_cleared_whatever_its_size(tmp_path, table):
    leftover = endgames.table_path(tmp_path, SEEDS + 1, "kalah").with_suffix(".partial")
    leftover.write_bytes(b"half a table")
    endgames.prepare(tmp_path, SEEDS, "kalah", must_not_build)
    assert not leftover.exists()


def test_a_build_in_progress_is_neither_loaded_nor_cleared(tmp_path, table):
    def meanwhile(_done, _total):
        assert not endgames.is_ready(tmp_path, SEEDS + 1, "kalah")
        endgames.prepare(tmp_path, SEEDS, "kalah")

    endgames.prepare(tmp_path, SEEDS + 1, "kalah", meanwhile)
    assert endgames.is_ready(tmp_path, SEEDS + 1, "kalah")


def test_several_preparing_at_once_build_one_table(tmp_path, monkeypatch):
    builds, build = [], kalah_endgame.build
    monkeypatch.setattr(kalah_endgame, "build", lambda *args: builds.append(1) or build(*args))
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(endgames.prepare, [tmp_path] * 3, [13] * 3, ["kalah"] * 3))
    assert len(builds) == 1
    assert endgames.is_ready(tmp_path, 13, "kalah")


@pytest.mark.parametrize("seeds", [endgames.SMALLEST - 1, endgames.LARGEST + 1])
def test_a_size_out_of_range_is_refused(tmp_path, seeds):
    with pytest.raises(ValueError, match="seeds"):
        endgames.prepare(tmp_path, seeds, "kalah")


def test_finding_the_table_ready_loads_neither_numba_nor_numpy(tmp_path, table):
    script = f"""
import pathlib, sys
from bot.ai import endgames
endgames.prepare(pathlib.Path(sys.argv[1]), {SEEDS}, "kalah")
assert not {{"numba", "numpy"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script, tmp_path], cwd=ROOT, check=True)
