"""Runs the benchmarks, each in a process of its own: `python -m benchmarks [NAME ...]`.

All of them take about four hours. It exits 1 if any misses its target.
"""

import argparse
import shlex
import subprocess
import sys
from pathlib import Path

BENCHMARKS: dict[str, tuple[str, ...]] = {
    "kalah_values": (),
    "kihin_values": (),
    "kalah_book": ("kalah", "--check", "--fresh"),
    "kalah_book classic": ("--check", "--fresh"),
    "kalah_openings": ("kalah", "--check"),
    "kalah_openings classic": ("--check",),
    "kalah_reviews": (),
    "kalah_reviews classic": (),
    "kihin_book": ("--check",),
    "fair_kalah": ("--check",),
    "fair_avalanche": ("--check",),
    "fair_perfect": (),
    "kalah_peer": (),
    "explanations": (),
    "levels": (),
    "opponents": (),
    "edges": ("--check",),
    "openspiel": (),
    "aalina": (),
    "sides": (),
    "memory": (),
    "waking": (),
    "parsers": (),
    "scale": (),
    "stalls": (),
    "serving": (),
    "turns": (),
    "slack_boards": (),
    "load": (),
    "tournament": (),
    "faults": (),
}
NEEDS_PEER = {"kalah_peer": "--cmancala", "aalina": "--aalina"}


def _run(*arguments: object) -> bool:
    return subprocess.call([sys.executable, "-m", *map(str, arguments)]) == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--cmancala", type=Path, help="a CMancala binary, for kalah_peer")
    parser.add_argument("--aalina", type=shlex.split, help="the command that starts it, quoted")
    parser.add_argument("--bbp", type=Path, help="a bbpPairings binary, for tournament")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - BENCHMARKS.keys():
        parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")
    if not _run("adapters.cli", "prepare"):
        return 1

    peers = {
        "kalah_peer": arguments.cmancala and ("--cmancala", arguments.cmancala),
        "aalina": arguments.aalina and ("--", *arguments.aalina),
        "tournament": arguments.bbp and ("--bbp", arguments.bbp),
    }
    missed = []
    for name in arguments.names or BENCHMARKS:
        print(f"\n## {name}\n", flush=True)
        if name in NEEDS_PEER and not peers[name]:
            print(f"Skipped, as {NEEDS_PEER[name]} was not given.")
        elif not _run(*f"benchmarks.{name}".split(), *BENCHMARKS[name], *(peers.get(name) or ())):
            missed.append(name)
    print(
        f"\nMissed or failed: {', '.join(missed)}"
        if missed
        else "\nAll that ran met their targets."
    )
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
