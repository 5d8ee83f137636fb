"""Whether every reader of typed text takes linear time: `python -m benchmarks.parsers [NAME ...]`.

Each reader is given hostile texts at its limit, and at a tenth of it. It exits 1 if a long one
costs more than fifteen times the CPU of its short one.
"""

import sys
import time
import timeit

from harness.readers import READERS, Reader, hostile_texts

TARGET = 15
SHORTEST_TIMING = 0.002
TRIES = 5


def _seconds(reader: Reader, text: str) -> float:
    timer, runs = timeit.Timer(lambda: reader.answer(text), timer=time.process_time), 1
    while (spent := timer.timeit(runs)) < SHORTEST_TIMING:
        runs *= 4
    return spent / runs


def _cost(reader: Reader, short: str, long: str) -> tuple[float, float]:
    """The growth, and the long text's seconds. A miss is timed again, in case it was noise."""
    least_short = least_long = float("inf")
    for _ in range(TRIES):
        least_short = min(least_short, _seconds(reader, short))
        least_long = min(least_long, _seconds(reader, long))
        if least_long <= TARGET * least_short or least_long > 1:
            break
    return least_long / least_short, least_long


def main() -> int:
    print("| Reader | Characters | Texts | Slowest | Most growth | In |\n|---|---|---|---|---|---|")
    worst = 0.0
    for reader in (each for each in READERS if each.name in sys.argv[1:] or not sys.argv[1:]):
        reader.answer("x")  # so that no first use of a table is timed
        costs = [(*_cost(reader, short, long), long[:30]) for short, long in hostile_texts(reader)]
        growth, _, text = max(costs)
        slowest = max(seconds for _, seconds, _ in costs)
        print(
            f"| {reader.name} | {reader.longest:,} | {len(costs)} | {slowest * 1000:.1f} ms "
            f"| {growth:.1f}× | {text!a:.40} |",
            flush=True,
        )
        worst = max(worst, growth)
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(main())
