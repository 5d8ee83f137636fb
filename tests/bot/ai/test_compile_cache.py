"""Compiled code is kept between starts, and play never depends on that."""

import shutil
import subprocess
import sys

import pytest
from filelock import FileLock

from bot.ai import compile_cache, endgames
from bot.ai.catalogue import engine_for
from bot.ai.compile_cache import KERNELS, fingerprint, load_or_compile
from bot.ai.config import SearchConfig
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.games.catalogue import VARIANTS
from bot.games.position import Line

START = """
import pathlib, sys
from bot.games.position import Line
from bot.ai.compile_cache import use_cache
use_cache(pathlib.Path(sys.argv[1]))
"""
WHOLE_SEARCH = """
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.games.catalogue import DEFAULT
print(choose_move(Line.of(DEFAULT, ["C"]), Level.MEDIUM, 1))
from bot.ai.kernels.kalah import rules as kalah
from bot.ai.kernels.rows import search
print(all(k.stats.cache_hits for k in (kalah.play, kalah.evaluate, search.move_value)))
"""
INTERMEDIUM = """
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.games.catalogue import VARIANTS
print(choose_move(Line.of(VARIANTS["intermedium"]), Level.HARD, 1))
from bot.ai.kernels.intermedium import routes, search
print(all(k.stats.cache_hits for k in (search.board_value, routes._extend)))
print("bot.ai.kernels.rows.search" in sys.modules)
"""
# One small kernel is enough to show how a folder is treated, and is quick to compile.
ONE_KERNEL = """
from bot.ai.kernels.jit import kernel
from bot.ai.kernels.rows.board import EVALUATE, count
print(kernel(EVALUATE)(count)(0x0700, 1))
"""


def start(script, cache_dir):
    command = [sys.executable, "-c", START + script, str(cache_dir)]
    return subprocess.check_output(command, text=True).split()


def test_two_starts_in_a_row_load_the_search_and_agree(cache_dir):
    engine_for(VARIANTS["kalah"])
    first, second = start(WHOLE_SEARCH, cache_dir), start(WHOLE_SEARCH, cache_dir)
    assert first == second
    assert second[-1] == "True"


def test_a_second_start_loads_intermediums_recursive_kernels(cache_dir):
    engine_for(VARIANTS["intermedium"])
    move = choose_move(Line.of(VARIANTS["intermedium"]), Level.HARD, 1)
    assert start(INTERMEDIUM, cache_dir) == [move, "True", "False"]


def test_two_starts_at_once_mend_zeroed_code_with_one_warning(tmp_path):
    assert start(ONE_KERNEL, tmp_path) == ["7"]
    (code,) = tmp_path.glob(f"compiled/{fingerprint(KERNELS)}/**/*.nbc")
    sound = code.read_bytes()
    code.write_bytes(sound[:200] + bytes(1024) + sound[1224:])
    assert SearchConfig(tmp_path).damaged_files() == [code]
    command = [sys.executable, "-c", START + ONE_KERNEL, str(tmp_path)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    both = [subprocess.Popen(command, **pipes) for _ in range(2)]
    assert sorted(each.communicate() for each in both) == [
        ("7\n", ""),
        ("7\n", f"{code} is damaged, so it is being compiled again.\n"),
    ]
    assert SearchConfig(tmp_path).damaged_files() == []


def fill(folder):
    """Stands in for numba. Says whether it found anything to load."""
    found = any(folder.glob("*.nb?"))
    for name in ("k.nbi", "k.nbc"):
        (folder / name).write_text(name)
    return found


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(compile_cache, "_folder", None)
    compile_cache.use_cache(tmp_path)
    assert [load_or_compile("k", fill) for _ in range(2)] == [False, True]
    return tmp_path / "compiled" / fingerprint(KERNELS) / "k"


@pytest.mark.parametrize(
    ("name", "content"),
    [("k.nbi", ""), ("k.nbc", "k.n"), ("k.nbc", "k.nbi"), ("checksums.json", "\0\0")],
)
def test_a_damaged_file_is_named_and_never_loaded(folder, tmp_path, caplog, name, content):
    (folder / name).write_text(content)
    assert SearchConfig(tmp_path).damaged_files() == [folder / name]
    assert [load_or_compile("k", fill) for _ in range(2)] == [False, True]
    assert caplog.text.count(f"{name} is damaged") == 1


def test_code_without_a_checksum_is_never_loaded(folder):
    (folder / "checksums.json").unlink()
    assert load_or_compile("k", fill) is False


def test_a_process_that_holds_the_lock_too_long_is_not_waited_for(folder, monkeypatch):
    monkeypatch.setattr(compile_cache, "LONGEST_WAIT", 0)
    with FileLock(folder.with_suffix(".lock")):
        assert load_or_compile("k", lambda given: given) is None


def test_a_damaged_endgame_table_is_named_and_built_again(tmp_path, caplog):
    config, table = SearchConfig(tmp_path, 8), endgames.table_path(tmp_path, 8, "kalah")
    assert (config.damaged_files(), list(tmp_path.iterdir())) == ([], [])
    endgames.prepare(tmp_path, 8, "kalah")
    sound = table.read_bytes()
    table.write_bytes(sound[:4096] + bytes(4096) + sound[8192:])
    assert config.damaged_files() == [table]
    endgames.prepare(tmp_path, 8, "kalah")
    assert table.read_bytes() == sound
    assert f"{table} is damaged" in caplog.text


def test_a_cache_that_cannot_be_written_does_not_stop_play(tmp_path):
    # A file in the way stops even root, which permissions would not.
    (tmp_path / "file").touch()
    assert start(ONE_KERNEL, tmp_path / "file" / "cache") == ["7"]
    assert not list(KERNELS.rglob("*.nbi"))


def test_a_change_to_any_kernel_changes_the_folder(tmp_path):
    copy = shutil.copytree(KERNELS, tmp_path / "kernels")
    seen = {fingerprint(copy)}
    sources = list(copy.rglob("*.py"))
    for source in sources:
        source.write_text(source.read_text() + "\n")
        seen.add(fingerprint(copy))
    assert len(seen) == len(sources) + 1 > 1
