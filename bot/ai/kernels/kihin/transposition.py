"""The hash table of what the Kihin solver has proved.

A slot says: "with these cups and this gap, the mover (or the opponent) can force so many more
stones within so many moves". The stores are left out, so it serves any score that needs no more.

From its lowest bit, a slot packs those stones (5 bits), whether they are the mover's (1), the key
(51) and the length of the proof (6). The key is the whole board, so a match is exact: a nibble for
each hollow, the two rows interleaved, then the gap. An empty slot is zero, which no key is.
"""

import numpy as np
from numpy.typing import NDArray

from bot.ai.kernels.jit import part, types
from bot.ai.kernels.kihin.move_tables import CUPS, ONE_IN_EACH_CUP, needs
from bot.ai.kernels.kihin.rules import GAP
from bot.ai.kernels.rows.board import PITS, count, placed
from bot.ai.kernels.transposition import HIGH_BITS_SHIFT, MIX_MINE, MIX_THEIRS

HashTable = NDArray[np.int64]
TABLE = types.int64[::1]

UNKNOWN = 0
"""In place of a verdict, which is a proof's length in moves: positive if the mover wins."""

STONES_MASK = 0b11111
MOVER_WINS = 1 << 5
KEY_SHIFT = 6
LENGTH_SHIFT = 57
KEY_MASK = (1 << (LENGTH_SHIFT - KEY_SHIFT)) - 1
LONGEST = 63

NIBBLE_BITS = 4
HIGH_NIBBLES = 0xF0 * ONE_IN_EACH_CUP

SLOTS_A_BUCKET = 4
SLOTS_A_MEGABYTE = 1 << 17


def new_table(megabytes: int) -> HashTable:
    """An empty hash table, rounded down to a power of two so that a mask finds the bucket."""
    return np.zeros(SLOTS_A_MEGABYTE << (megabytes.bit_length() - 1), np.int64)


@part
def _has_key(mine: int, theirs: int) -> bool:
    """Whether the board fits a key. A cup of 16 or more, which is rare, overflows its nibble."""
    return not (mine | theirs) & HIGH_NIBBLES


@part
def _key(mine: int, theirs: int) -> int:
    return (mine & CUPS) | (theirs & CUPS) << NIBBLE_BITS | placed(count(mine, GAP), PITS)


@part
def _bucket(slots: int, key: int) -> int:
    mixed = key * MIX_MINE
    mixed = (mixed ^ (mixed >> HIGH_BITS_SHIFT)) * MIX_THEIRS
    return (mixed >> HIGH_BITS_SHIFT) & (slots - SLOTS_A_BUCKET)


@part
def recall(table: HashTable, mine: int, theirs: int, moves_left: int) -> int:
    """The verdict on this board, if a proof is kept that ends within `moves_left`."""
    key = _key(mine, theirs)
    first = _bucket(len(table), key)
    verdict = UNKNOWN
    for way in range(SLOTS_A_BUCKET):
        slot = int(table[np.uint64(first + way)])
        if (slot >> KEY_SHIFT) & KEY_MASK == key:
            winner, sign = (mine, 1) if slot & MOVER_WINS else (theirs, -1)
            if needs(winner) <= slot & STONES_MASK and slot >> LENGTH_SHIFT <= moves_left:
                verdict = sign * (slot >> LENGTH_SHIFT)
    return verdict if _has_key(mine, theirs) else UNKNOWN


@part
def remember(table: HashTable, mine: int, theirs: int, verdict: int) -> None:
    """Keep a proof in place of the bucket's oldest, so earlier games never clog the table."""
    if abs(verdict) > LONGEST or not _has_key(mine, theirs):
        return
    key = _key(mine, theirs)
    first = _bucket(len(table), key)
    for way in range(SLOTS_A_BUCKET - 1):
        table[first + way] = table[first + way + 1]
    result = MOVER_WINS | needs(mine) if verdict > 0 else needs(theirs)
    table[first + SLOTS_A_BUCKET - 1] = abs(verdict) << LENGTH_SHIFT | key << KEY_SHIFT | result
