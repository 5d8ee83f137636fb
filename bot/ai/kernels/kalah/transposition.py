"""The exact search's hash table: bounds on takes, in buckets that keep the costliest.

An entry is one word. From the lowest bit: 6 bits for the least that the take can be, 6 for the
most, 41 for the position's index, and 5 for the work that it cost, as a logarithm. With the work
on top, the cheapest entry is the smallest word. An unused entry is zero, which is correct for
index 0, the empty board.

No best move is kept: trying first the move that met another target made searches longer.
"""

import math

import numpy as np
from numpy.typing import NDArray

from bot.ai.kernels.jit import part
from bot.ai.kernels.memory import Pointer

Entries = NDArray[np.int64]

ENTRY_BITS = 22
ENTRIES = 1 << ENTRY_BITS
WAYS = 4
CACHE_LINE = 64

MOST_SHIFT, INDEX_SHIFT, WORK_SHIFT = 6, 12, 53
TAKE_MASK = (1 << MOST_SHIFT) - 1
INDEX_MASK = (1 << (WORK_SHIFT - INDEX_SHIFT)) - 1
MOST_WORK = 31

SCATTER = 0x2545_F491_4F6C_DD1D
"""Any large odd number: the top bits of a product with it depend on all of the index."""


def new_entries() -> Entries:
    """An empty hash table, aligned so that no bucket straddles two cache lines."""
    words = np.zeros(ENTRIES + CACHE_LINE, np.int64)
    skip = -words.ctypes.data % CACHE_LINE // words.itemsize
    return words[skip : skip + ENTRIES]


def age(entries: Entries) -> None:
    """Forget what the entries cost, so that they stay valid but are evicted first."""
    entries &= (1 << WORK_SHIFT) - 1


@part
def bucket_of(index: int) -> int:
    return ((index * SCATTER) >> (64 - ENTRY_BITS)) & (ENTRIES - WAYS)


@part
def _matches(entry: int, index: int) -> bool:
    return (entry >> INDEX_SHIFT) & INDEX_MASK == index


@part
def recall(entries: Pointer, index: int, seeds: int) -> tuple[int, int]:
    """The least and the most that the take can be."""
    bucket = bucket_of(index)
    found = seeds << MOST_SHIFT
    for way in range(WAYS):
        entry = entries[bucket + way]
        found = entry if _matches(entry, index) else found
    return found & TAKE_MASK, (found >> MOST_SHIFT) & TAKE_MASK


@part
def remember(entries: Pointer | Entries, index: int, least: int, most: int, nodes: int) -> None:
    bucket = bucket_of(index)
    work = min(int(math.log2(nodes)) + 1, MOST_WORK)
    place = bucket
    for way in range(bucket, bucket + WAYS):
        if _matches(entries[way], index):
            place, work = way, max(work, entries[way] >> WORK_SHIFT)
            break
        place = way if entries[way] < entries[place] else place
    entries[place] = least | most << MOST_SHIFT | index << INDEX_SHIFT | work << WORK_SHIFT
