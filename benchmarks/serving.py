"""What a Kalah move costs to serve, beside release 0.1.0: `python -m benchmarks.serving`.

Linux only. The release is taken from this clone's history. Both run as a real `mancala serve`, on
loopback platforms of their own, and take turns at the same seeded moves, at a rate that both keep
up with. The cost is the CPU time of the bot's process, for a move with its picture.
"""

import asyncio
import io
import os
import pickle
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

from PIL import Image

from benchmarks.faults import CACHE_DIR
from benchmarks.load import PUBLIC_URL
from harness.faults.deployment import deployed
from harness.faults.load import LoadGenerator
from harness.faults.process import ROOT, cpu_seconds

RELEASE = "c196488"
TARGET = 0.6
GAMES, RATE, SECONDS = 40, 30, 5
WARMING_TURNS, TURNS = 2, 6

DRAW = """
import asyncio, pickle, random, sys
from bot.chat.screen import draw
from bot.games.catalogue import VARIANTS
from bot.render.scenes import scene_of
pictures, dice = [], random.Random(0)
for _ in range(3):
    position = VARIANTS["kalah"].start
    while position.turn:
        played = position.play(dice.choice(list(position.legal_moves())))
        pictures.append(asyncio.run(draw(scene_of(position := played.position, [played]))))
pickle.dump(pictures, sys.stdout.buffer)
"""


def _check_out(folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder / RELEASE, filter="data")
    return folder / RELEASE


async def _costs(folder: Path, sources: dict[str, Path]) -> dict[tuple[str, str], float]:
    """In milliseconds, by platform and version."""
    seconds, moves, loads = Counter(), Counter(), {}
    async with AsyncExitStack() as stack:
        for version, source in sources.items():
            (home := folder / f"{version} bot").mkdir()
            settings = {"PYTHONPATH": f"{source}:{ROOT}", "MANCALA_PUBLIC_URL": PUBLIC_URL}
            deployment = await stack.enter_async_context(deployed(home, CACHE_DIR, **settings))
            pictures = await deployment.process.url(private=False)
            deployment.slack.server.forwarding[PUBLIC_URL] = pictures
            for platform in deployment.platforms:
                await (load := LoadGenerator(deployment, [platform])).start_games(GAMES)
                loads[platform.name, version] = load, deployment.process.pid
        for turn in range(WARMING_TURNS + TURNS):
            for key, (load, pid) in sorted(loads.items()):
                began = cpu_seconds(pid)
                await load.settle(interval := await load.press_at(RATE, SECONDS))
                assert len(interval.boards) == interval.moves, f"{key} left boards undrawn"
                assert not interval.repeats, f"{key} did not keep up"
                if turn >= WARMING_TURNS:
                    seconds[key] += cpu_seconds(pid) - began
                    moves[key] += interval.moves
    return {key: 1000 * seconds[key] / moves[key] for key in loads}


def _pictures(source: Path) -> list[bytes]:
    environment = os.environ | {"PYTHONPATH": str(source)}
    command = [sys.executable, "-W", "ignore", "-c", DRAW]
    return pickle.loads(subprocess.check_output(command, cwd=source, env=environment))


def _pixels(png: bytes) -> bytes:
    return Image.open(io.BytesIO(png)).convert("RGBA").tobytes()


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        sources = {"old": _check_out(Path(name)), "new": ROOT}
        pairs = list(zip(*map(_pictures, sources.values()), strict=True))
        costs = asyncio.run(_costs(Path(name), sources))
    print("| CPU ms a move | 0.1.0 | Now | Ratio |\n|---|---|---|---|")
    ratios = []
    for platform in ("discord", "slack"):
        old, new = (costs[platform, version] for version in sources)
        ratios.append(new / old)
        print(f"| {platform.title()} | {old:.1f} | {new:.1f} | {new / old:.2f} |")
    changed = sum(_pixels(old) != _pixels(new) for old, new in pairs)
    larger = sum(len(new) > len(old) for old, new in pairs)
    old, new = (sum(map(len, each)) / len(pairs) / 1000 for each in zip(*pairs, strict=True))
    print(f"\nOf {len(pairs)} pictures, {changed} differ and {larger} are larger.")
    print(f"They average {new:.0f} KB, from {old:.0f} KB. The target ratio is {TARGET}.")
    return 0 if max(ratios) <= TARGET and not changed and not larger else 1


if __name__ == "__main__":
    sys.exit(main())
