"""Learns the network of `bot.ai.kernels.rows.network` from nothing, by self-play.

Each generation plays games with the network so far. It is then fitted to the later half of all
the generations, by Adam on a Huber loss. Rounding differs between processors, so the bytes may too.
"""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numba
import numpy as np
from numpy.typing import NDArray

from bot.ai.kernels.rows import network
from bot.ai.kernels.rows.board import PITS, SEED
from bot.ai.kernels.rows.indexing import seeds_in
from bot.ai.kernels.rows.network import FIRST_OUTPUT, FULL, ROWS, WIDTH, Weights

Examples = NDArray[np.int64]
"""A row for each: the mover's pits, the other's, and the mover's gain in units of `SEED`."""
Floats = NDArray[np.float32]
SelfPlay = Callable[[Weights, int, np.random.Generator], Examples]
"""Plays one game, searching each move with the given effort."""

OUTPUT_SCALE = 64
SEEDS_AN_OUTPUT_UNIT = FULL**2 * OUTPUT_SCALE / (1 << network.OUTPUT_SHIFT) / SEED
HEAVIEST = network.HEAVIEST_OUTPUT / OUTPUT_SCALE
OUTLIER = 2.0
"""An error of more seeds than this pulls no harder."""
POSITIONS = 400_000
"""In a generation."""
BATCH, PASSES, RATE = 2048, 2, 0.004
MOMENTUM, SQUARES_MOMENTUM, DECAY = 0.9, 0.999, 0.02


@numba.njit(fastmath=True)
def _add_gradients(weights: Floats, gradients: Floats, batch: Examples) -> float:
    """It gives the sum of the absolute errors."""
    rows, levels, errors = np.empty(2 * PITS, np.int64), np.empty(WIDTH, np.float32), 0.0
    zero, one = np.float32(0), np.float32(1)
    for example in range(len(batch)):
        mine, theirs, gain = batch[example, 0], batch[example, 1], batch[example, 2]
        for pit in range(PITS):
            rows[pit] = network.input_row(mine, pit, 0)
            rows[PITS + pit] = network.input_row(theirs, pit, 1)
        output, total = network.output_row(seeds_in(mine) + seeds_in(theirs)), zero
        levels[:] = 0
        for row in rows:
            for unit in range(WIDTH):
                levels[unit] += weights[row, unit]
        for unit in range(WIDTH):
            level = levels[unit] = min(max(levels[unit], zero), one)
            total += level * level * weights[output, unit]
        error = total * SEEDS_AN_OUTPUT_UNIT - gain / SEED
        errors += abs(error)
        pull = np.float32(min(max(error, -OUTLIER), OUTLIER))
        for unit in range(WIDTH):
            level = levels[unit]
            gradients[output, unit] += pull * level * level
            levels[unit] = pull * (level + level) * weights[output, unit] if level < one else zero
        for row in rows:
            for unit in range(WIDTH):
                gradients[row, unit] += levels[unit]
    return errors


class Trainer:
    def __init__(self, dice: np.random.Generator) -> None:
        self._dice = dice
        self._weights = dice.normal(0.02, 0.06, (ROWS, WIDTH)).astype(np.float32)
        self._weights[FIRST_OUTPUT:] = np.resize([0.1, -0.1], WIDTH)
        self._mean, self._squares = np.zeros((2, ROWS, WIDTH), np.float32)
        self._steps = 0

    def fit(self, examples: Examples, passes: int, rate: float) -> float:
        """The rate falls to nothing on the way. It gives the last pass's mean error in seeds."""
        starts = range(0, len(examples), BATCH)
        rates = iter(np.linspace(rate, 0, passes * len(starts), dtype=np.float32))
        for _ in range(passes):
            shuffled = examples[self._dice.permutation(len(examples))]
            errors = sum(self._step(shuffled[at : at + BATCH], next(rates)) for at in starts)
        return errors / len(examples)

    def _step(self, batch: Examples, rate: np.float32) -> float:
        gradients = np.zeros_like(self._weights)
        errors = _add_gradients(self._weights, gradients, batch)
        self._steps += 1
        # The tiny terms keep unused weights' averages from becoming subnormal, which is slow.
        self._mean += (1 - MOMENTUM) * (gradients + 1e-12 - self._mean)
        self._squares += (1 - SQUARES_MOMENTUM) * (gradients**2 + 1e-12 - self._squares)
        spread = np.sqrt(self._squares / (1 - SQUARES_MOMENTUM**self._steps)) + 1e-3
        self._weights -= rate * (self._mean / spread + DECAY * self._weights)
        np.clip(self._weights, -HEAVIEST, HEAVIEST, out=self._weights)
        return errors

    @property
    def weights(self) -> Weights:
        scales = np.where(np.arange(ROWS) < FIRST_OUTPUT, FULL, OUTPUT_SCALE)
        return np.rint(self._weights * scales[:, None]).astype(np.int16).ravel()


def learn(self_play: SelfPlay, efforts: Sequence[int], file: Path) -> None:
    """A generation for each of `efforts`. The file is written after every one."""
    dice = np.random.default_rng(0)
    trainer, generations = Trainer(dice), []
    for number, effort in enumerate(efforts, 1):
        weights, games, positions = trainer.weights, [], 0
        while positions < POSITIONS:
            games.append(self_play(weights, effort, dice))
            positions += len(games[-1])
        generations.append(np.concatenate(games))
        error = trainer.fit(np.concatenate(generations[number // 2 :]), PASSES, RATE)
        file.write_bytes(trainer.weights.astype("<i2").tobytes())
        print(f"{time.process_time():4.0f} s: generation {number} is {error:.2f} seeds out")
