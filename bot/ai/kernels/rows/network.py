"""A small neural network that guesses the mover's *gain*: their lead from the seeds in pits.

Each pit's count picks one row of `WIDTH` weights. The twelve rows are added, clipped to between 0
and `FULL`, and squared, and an output row, picked by the seeds in play, weighs the result. It is
all in integers, so every machine gives the same answer.
"""

from importlib import resources
from typing import cast

import numpy as np
from numpy.typing import NDArray

from bot.ai.kernels.jit import part, types
from bot.ai.kernels.memory import Pointer
from bot.ai.kernels.rows.board import PITS, count
from bot.ai.kernels.rows.indexing import ALL_SEEDS

Weights = NDArray[np.int16]
WEIGHTS = types.int16[::1]

WIDTH = 128
PIT_ROWS = 32
"""Fuller pits share the last one."""
SEEDS_AN_OUTPUT = 4
FIRST_OUTPUT = 2 * PITS * PIT_ROWS
ROWS = FIRST_OUTPUT + ALL_SEEDS // SEEDS_AN_OUTPUT + 1

FULL = 255
HEAVIEST_OUTPUT = 127
"""So that its product with `FULL` fits 16 bits."""
OUTPUT_SHIFT = 16

# Narrowing every step is what lets the compiler work on sixteen weights at once.
_int16, _int32 = cast("type[int]", np.int16), cast("type[int]", np.int32)


def read_weights(package: str) -> Weights:
    """Read a package's network: `ROWS` rows of little-endian 16-bit integers."""
    data = (resources.files(package) / "weights.bin").read_bytes()
    return np.frombuffer(data, "<i2", ROWS * WIDTH).astype(np.int16)


@part
def input_row(row: int, pit: int, side: int) -> int:
    return (side * PITS + pit) * PIT_ROWS + min(count(row, pit), PIT_ROWS - 1)


@part
def output_row(seeds: int) -> int:
    return FIRST_OUTPUT + seeds // SEEDS_AN_OUTPUT


@part
def guess_gain(weights: Pointer | Weights, mine: int, theirs: int, seeds: int) -> int:
    """The network's guess, in units of which `SEED` make a seed. All the pits hold `seeds`."""
    output, total = output_row(seeds) * WIDTH, _int32(0)
    for unit in range(WIDTH):
        level = _int16(0)
        for pit in range(PITS):
            level = _int16(level + weights[input_row(mine, pit, 0) * WIDTH + unit])
            level = _int16(level + weights[input_row(theirs, pit, 1) * WIDTH + unit])
        level = min(max(level, _int16(0)), _int16(FULL))
        total = _int32(total + _int16(level * weights[output + unit]) * level)
    return total >> OUTPUT_SHIFT
