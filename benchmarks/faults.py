"""The long fault run against a real `mancala serve`: `python -m benchmarks.faults`. Linux only.

Simulated people play on a loopback Discord and Slack while `harness/faults/` injects every fault.
Some hold tournaments, of each format on each platform. A kill takes about a second on two cores.
"""

import argparse
import asyncio
import math
import sys
import tempfile
import time
from pathlib import Path

from harness.faults.process import ROOT
from harness.faults.run import FAULTS, fault_run

KILLS = 1000
KILLS_A_ROUND = 250
"""After these come all the other faults, and the computer has time to move."""
GROUPS = 24
CACHE_DIR = ROOT / ".pytest_cache" / "mancala"


def run(seed: int = 1, kills: int = KILLS) -> bool:
    began, rounds = time.monotonic(), math.ceil(kills / KILLS_A_ROUND)

    def say(news: str) -> None:
        print(f"{time.monotonic() - began:4.0f} s: {news}", file=sys.stderr, flush=True)

    with tempfile.TemporaryDirectory() as folder:
        findings = asyncio.run(
            fault_run(
                Path(folder),
                CACHE_DIR,
                seed=seed,
                rounds=rounds,
                kills_a_round=math.ceil(kills / rounds),
                groups=GROUPS,
                say=say,
            )
        )
    print(f"Seed {seed}, {time.monotonic() - began:.0f} s.\n\n| Fault | Injected |\n|---|---|")
    for fault in FAULTS:
        print(f"| {fault} | {findings.injected[fault]} |")
    print("\n| Afterwards | Count |\n|---|---|")
    for name, figure in {**findings.figures, "broken invariants": len(findings.wrong)}.items():
        print(f"| {name} | {figure} |")
    for line in findings.wrong:
        print(line)
    return not findings.wrong


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kills", type=int, default=KILLS)
    sys.exit(0 if run(**vars(parser.parse_args())) else 1)
