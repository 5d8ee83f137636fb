"""The memory of a real `mancala serve`: `python -m benchmarks.memory [PART ...]`. Linux only.

Each part starts a bot with an empty cache. The figure is the proportional set size of all its
processes, which counts a shared table once.

- `defaults` and `small` find the peak, which includes compiling and building the endgame tables.
  People play the strongest level of every game, while bursts of presses in 1,000 other games
  overload the bot. With the defaults, it is then left idle.
- `unused` leaves a bot idle from its first start.
- `played` leaves it idle after those people have played, without the overload.
"""

import asyncio
import sys
import tempfile
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random

from benchmarks.load import CROWD, PUBLIC_URL
from harness.faults.deployment import Deployment, deployed
from harness.faults.load import LoadGenerator
from harness.faults.platforms import SlackPlatform, pits_off
from harness.faults.process import Process
from harness.slack.blocks import read, read_view
from harness.slack.workspace import View

DEFAULTS = {"MANCALA_WORKERS": "2", "MANCALA_ENDGAME_SEEDS": "20"}
SMALL = {"MANCALA_WORKERS": "1", "MANCALA_ENDGAME_SEEDS": "16"}
PEAK_LIMIT, SMALL_PEAK_LIMIT, IDLE_LIMIT = 875, 507, 130
"""In MB."""
IDLE_SECONDS = 600

COMPILED = "The searches are ready"
BUILT = tuple(f"The {table} endgame table is ready" for table in ("kalah", "oware"))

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


@asynccontextmanager
async def _new_bot(settings: dict[str, str]) -> AsyncIterator[Deployment]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        async with deployed(
            folder, folder / "cache", MANCALA_PUBLIC_URL=PUBLIC_URL, **settings
        ) as bot:
            bot.slack.server.forwarding[PUBLIC_URL] = await bot.process.url(private=False)
            yield bot


def _has_logged(bot: Process, *messages: str) -> bool:
    return all(any(message in line for line in bot.log) for message in messages)


async def _peak_in_play(deployment: Deployment, *, overloaded: bool) -> float:
    """Play until everything has been compiled and built, and a while longer."""
    bot = deployment.process
    players = [deployment.spawn(_keep_playing(deployment.slack, terms)) for terms in GAMES]
    if overloaded:
        players.append(deployment.spawn(_keep_overloading(deployment)))
    peak, samples_left = 0.0, SECONDS_WITH_TABLES * 4
    async with asyncio.timeout(1200):
        while samples_left:
            await asyncio.sleep(0.25)
            peak = max(peak, megabytes(bot.pid))
            samples_left -= _has_logged(bot, COMPILED, *BUILT)
    assert not any(player.done() for player in players), "a player stopped"
    await deployment.cancel_tasks()
    return peak


async def _is_small_when_idle(bot: Process, what: str) -> bool:
    await asyncio.sleep(IDLE_SECONDS)
    assert bot.is_running, "the bot stopped"
    return _report(what, megabytes(bot.pid), IDLE_LIMIT)


def _report(what: str, figure: float, limit: int) -> bool:
    print(
        f"| {what} | {figure:.0f} | {limit}{'' if figure <= limit else ' (missed)'} |", flush=True
    )
    return figure <= limit


async def _defaults() -> bool:
    async with _new_bot(DEFAULTS) as deployment:
        peak = await _peak_in_play(deployment, overloaded=True)
        met = _report("The peak, with the defaults", peak, PEAK_LIMIT)
        return await _is_small_when_idle(deployment.process, "Idle after the overload") and met


async def _small() -> bool:
    async with _new_bot(SMALL) as deployment:
        peak = await _peak_in_play(deployment, overloaded=True)
        return _report("The peak, with the small settings", peak, SMALL_PEAK_LIMIT)


async def _unused() -> bool:
    async with _new_bot(DEFAULTS) as deployment:
        bot = deployment.process
        met = await _is_small_when_idle(bot, "Idle since its first start")
        assert _has_logged(bot, COMPILED), "the searches were never compiled"
        tables = sum(file.stat().st_size for file in bot.cache_dir.glob("endgames/*"))
        return _report("Its tables on disk", tables / 1e6, 0) and met


async def _played() -> bool:
    async with _new_bot(DEFAULTS) as deployment:
        await _peak_in_play(deployment, overloaded=False)
        return await _is_small_when_idle(deployment.process, "Idle after five people have played")


PARTS = {"small": _small, "defaults": _defaults, "unused": _unused, "played": _played}


def run(parts: Iterable[str]) -> bool:
    print("| | MB | Limit |\n|---|---|---|")
    met = [asyncio.run(PARTS[part]()) for part in parts]
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if run(sys.argv[1:] or PARTS) else 1)
