"""Peak memory of a real `mancala serve`: `python -m benchmarks.memory`. Linux only.

It starts with an empty cache, so the peak includes compiling and building the endgame table, while
people on a loopback Slack play the strongest level of every game. The figure is the proportional
set size of all its processes, which counts the shared table once.
"""

import asyncio
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

from harness.faults.platforms import pits_off
from harness.slack.blocks import read, read_view
from harness.slack.server import APP_TOKEN, BOT_TOKEN, LoopbackSlack
from harness.slack.workspace import View

PROFILES = {
    "defaults": ({}, 1000),
    "small": ({"MANCALA_WORKERS": "1", "MANCALA_ENDGAME_SEEDS": "16"}, 512),
}
"""Settings, and the limit in MB."""

GAMES = ("perfect kalah", "perfect kalah north", "perfect kihin", "hard intermedium")
PRESSED = ("/move/", "/draft/", "/confirm/", "/rematch/")
SECONDS_WITH_TABLE = 30


def megabytes(pid: int) -> float:
    """Of a process and all its descendants."""
    total = 0.0
    with suppress(OSError):  # it may end while we look
        for line in Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines():
            total += int(line.split()[1]) * 1024 / 1e6 if line.startswith("Pss:") else 0
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(megabytes(int(child)) for child in children.read_text().split())
    return total


async def _keep_playing(slack: LoopbackSlack, number: int, terms: str) -> None:
    workspace, dice = slack.workspace, Random(number)
    user, channel = workspace.user(f"player{number}"), workspace.channel(f"room{number}")
    await slack.deliver(slack.command(user, channel, f"play {terms}"))
    while True:
        await asyncio.sleep(0.3)
        modals = [view for view in workspace.views.values() if view.user == user.id]
        for covered in modals[:-1]:  # a second press may have come before the first one's modal
            workspace.close_view(covered.id)
        here = modals[-1:] or [m for m in workspace.messages.values() if m.channel == channel.id]
        for shown in sorted(here, key=lambda each: each.version, reverse=True):
            if isinstance(shown, View):
                reading, press = read_view(shown, workspace.name_of), slack.press_in
            else:
                reading, press = read(shown.blocks, workspace.name_of), slack.press
            unwanted = {reading.buttons.get("Back"), *pits_off(reading, [user.name])}
            controls = [each for each in reading.buttons.values() if each not in unwanted]
            if ids := [each for each in controls if any(kind in each for kind in PRESSED)]:
                control = dice.choice(ids)
                if isinstance(shown, View) and "/confirm/" in control:
                    await slack.deliver(slack.submit(user, shown))
                else:
                    await slack.deliver(press(user, shown, control))
                break


async def _peak(settings: dict[str, str], folder: Path) -> float:
    slack = LoopbackSlack()
    await slack.start()
    environment = settings | {
        "PATH": os.defpath,
        "SLACK_API_URL": slack.api_url,
        "SLACK_BOT_TOKEN": BOT_TOKEN,
        "SLACK_APP_TOKEN": APP_TOKEN,
        "MANCALA_DATABASE": str(folder / "db"),
        "MANCALA_CACHE_DIR": str(folder / "cache"),
    }
    log = folder / "log"
    with log.open("wb") as errors:
        bot = await asyncio.create_subprocess_exec(
            sys.executable,
            "-m",
            "adapters.cli",
            "serve",
            env=environment,
            cwd=folder,
            stderr=errors,
        )
    players: list[asyncio.Task[None]] = []
    try:
        await asyncio.wait_for(slack.connected(), 120)
        players = [asyncio.create_task(_keep_playing(slack, *each)) for each in enumerate(GAMES)]
        peak, samples_left = 0.0, SECONDS_WITH_TABLE * 4
        async with asyncio.timeout(1200):
            while samples_left:
                await asyncio.sleep(0.25)
                peak = max(peak, megabytes(bot.pid))
                samples_left -= "The endgame table is ready" in log.read_text()
        assert not any(player.done() for player in players), "a player stopped"
        return peak
    finally:
        for player in players:
            player.cancel()
        bot.terminate()
        await bot.wait()
        await slack.stop()


def run() -> bool:
    print("| Settings | Peak MB | Limit |\n|---|---|---|")
    met = True
    for name, (settings, limit) in PROFILES.items():
        with tempfile.TemporaryDirectory() as folder:
            peak = asyncio.run(_peak(settings, Path(folder)))
        shown = " ".join(f"{key}={value}" for key, value in settings.items()) or name
        print(
            f"| {shown} | {peak:.0f} | {limit}{'' if peak < limit else ' (missed)'} |", flush=True
        )
        met = met and peak < limit
    return met


if __name__ == "__main__":
    sys.exit(0 if run() else 1)
