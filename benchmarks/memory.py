"""Peak memory of a real `mancala serve`: `python -m benchmarks.memory`. Linux only.

It starts with an empty cache, so the peak includes compiling and building the endgame tables, while
people play the strongest level of every game, and bursts of presses in 1,000 other games overload
it. The figure is the proportional set size of all its processes, which counts a shared table once.
"""

import asyncio
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

from benchmarks.load import CROWD, PUBLIC_URL
from harness.faults.deployment import Deployment, deployed
from harness.faults.load import LoadGenerator
from harness.faults.platforms import SlackPlatform, pits_off
from harness.slack.blocks import read, read_view
from harness.slack.workspace import View

PROFILES = {
    "defaults": ({"MANCALA_WORKERS": "2", "MANCALA_ENDGAME_SEEDS": "20"}, 1000),
    "small": ({"MANCALA_WORKERS": "1", "MANCALA_ENDGAME_SEEDS": "16"}, 512),
}
"""Settings, and the limit in MB."""

GAMES = (
    "perfect kalah",
    "perfect kalah north",
    "perfect kihin",
    "master oware",
    "hard intermedium",
)
PRESSED = ("/move/", "/draft/", "/confirm/", "/rematch/")
SECONDS_WITH_TABLES = 30
"""From when the log says that both the tables and the searches are ready."""
BURST_RATE, BURST_SECONDS, PAUSE = 600, 10, 20


def megabytes(pid: int) -> float:
    """Of a process and all its descendants."""
    total = 0.0
    with suppress(OSError):  # it may end while we look
        for line in Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines():
            total += int(line.split()[1]) * 1024 / 1e6 if line.startswith("Pss:") else 0
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(megabytes(int(child)) for child in children.read_text().split())
    return total


async def _keep_playing(platform: SlackPlatform, terms: str) -> None:
    slack, workspace, dice = platform.server, platform.server.workspace, Random(terms)
    user, channel = platform.people[platform.person()], platform.room().channel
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


async def _keep_overloading(deployment: Deployment) -> None:
    """The pauses let the workers compile, which they do at a low priority."""
    await (load := LoadGenerator(deployment)).start_games(CROWD)
    while True:
        await load.press_at(BURST_RATE, BURST_SECONDS)
        await asyncio.sleep(PAUSE)


async def _peak(settings: dict[str, str], folder: Path) -> float:
    settings = settings | {"MANCALA_PUBLIC_URL": PUBLIC_URL}
    async with deployed(folder, folder / "cache", **settings) as deployment:
        bot = deployment.process
        deployment.slack.server.forwarding[PUBLIC_URL] = await bot.url(private=False)
        players = [deployment.spawn(_keep_playing(deployment.slack, terms)) for terms in GAMES]
        players.append(deployment.spawn(_keep_overloading(deployment)))
        peak, samples_left = 0.0, SECONDS_WITH_TABLES * 4
        async with asyncio.timeout(1200):
            while samples_left:
                await asyncio.sleep(0.25)
                peak = max(peak, megabytes(bot.pid))
                samples_left -= sum(" are ready" in line for line in bot.log) >= 2
        assert not any(player.done() for player in players), "a player stopped"
        return peak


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
