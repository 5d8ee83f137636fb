"""Compiled code is kept between starts, and play never depends on that."""

import shutil
import subprocess
import sys

from bot.ai.catalogue import engine_for
from bot.ai.compile_cache import KERNELS, fingerprint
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
    engine_for("kalah")
    first, second = start(WHOLE_SEARCH, cache_dir), start(WHOLE_SEARCH, cache_dir)
    assert first == second
    assert second[-1] == "True"


def test_a_second_start_loads_intermediums_recursive_kernels(cache_dir):
    engine_for("intermedium")
    move = choose_move(Line.of(VARIANTS["intermedium"]), Level.HARD, 1)
    assert start(INTERMEDIUM, cache_dir) == [move, "True", "False"]


def test_compiled_code_goes_in_the_cache_and_is_dropped_if_damaged(tmp_path):
    assert start(ONE_KERNEL, tmp_path) == ["7"]
    (index,) = tmp_path.glob(f"compiled/{fingerprint(KERNELS)}/*/*.nbi")
    index.write_bytes(b"damaged")
    assert start(ONE_KERNEL, tmp_path) == ["7"]
    assert not index.exists()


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
