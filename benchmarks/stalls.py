"""Whether one big channel or career slows anything: `python -m benchmarks.stalls [PART ...]`.

Every request goes through the real chat, and is timed until its answer is drawn.

growth: One channel has 5,000 players, one of them with 2,000 games; another has ten times both.
A third of the players are idle and half share one of two ratings. Two bots, one for each, take
turns at each request, asked by the player with the games, who ranks near the bottom. Medians are
compared. Leaderboards count their players, so they are shown but not judged.

beside: The channel has 50,000 players. Ten of them have 20,000 games each for the exports, and one
has for the erasures and the voiding. In a fresh process, two people elsewhere play on: first
alone, then beside one piece of work. Their slowest move during it is compared with their median
move before it. Memory is the rise in the process's peak. Files are sent at once, so it doesn't
include any that a slow upload would hold. Beside `forget-me` and voiding the ratio is not judged,
but every move must be drawn within the time that platforms allow for acknowledging its press.
"""

import asyncio
import json
import os
import resource
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import closing
from pathlib import Path
from random import Random

from benchmarks import crowd
from benchmarks.in_process import PLATFORM, NullPlatform, running_bot
from bot.features.ladder.actions import HISTORY, LADDER, LADDER_VIEWS
from bot.games.catalogue import DEFAULT
from bot.service.people import Venue

PLAYERS, GAMES = 50_000, 20_000
ROUNDS = 60
IDLE_MOVES = 200
MOST_GROWTH, MOST_DELAY, MOST_MEGABYTES = 1.5, 20, 100
ELSEWHERE = Venue(PLATFORM, "elsewhere", "1")
BEYOND_THE_LAST = 99_999
SECONDS_TO_ACKNOWLEDGE = 3
FORGETTING, VOIDING = "forget-me, with a reader open", "voiding one person's games"


def _fill(database: Path, players: int, games: int, regulars: int) -> None:
    position, moves, dice = DEFAULT.start, [], Random(0)
    for _ in range(24):
        moves.append(dice.choice(list(position.legal_moves())))
        position = position.play(moves[-1]).position
    crowd.fill(database, " ".join(moves), players, games, regulars)


async def _requests(platform: NullPlatform, players: int, games: int) -> dict[str, float]:
    async def ladder(view: tuple[bool, bool], page: int) -> float:
        name = next(name for name, each in LADDER_VIEWS.items() if each == view)
        return await press(LADDER.button("", "kalah", name, page).id, "p0")

    async def history(page: int) -> float:
        return await press(HISTORY.button("", 1, page).id, "p0")

    async def press(control: str, expected: str) -> float:
        seconds = await platform.press("p0", "page", control, private=True)
        assert expected in repr(platform.last), platform.last
        return seconds

    times = {
        "leaderboard": await platform.command("p0", "leaderboard"),
        "leaderboard, middle page": await ladder((False, False), players // 30),
        "leaderboard, last page": await ladder((False, False), BEYOND_THE_LAST),
        "leaderboard of all, last page": await ladder((True, True), BEYOND_THE_LAST),
        "leaderboard week": await platform.command("p0", "leaderboard", "week"),
        "stats": await platform.command("p0", "stats"),
        "stats, one game": await platform.follow("p0", "career"),
        "stats, chart": await platform.follow("p0", "chart"),
    }
    assert platform.last.figure
    return times | {
        "history": await platform.command("p0", "history"),
        "history, middle page": await history(games // 10),
        "history, last page": await history(BEYOND_THE_LAST),
    }


async def _growth(folder: Path) -> bool:
    sizes = [(PLAYERS // 10, GAMES // 10), (PLAYERS, GAMES)]
    for name, size in zip(("small", "large"), sizes, strict=True):
        _spawn("fill", folder / name, *size, 1)
    times: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    async with running_bot(folder / "small") as small, running_bot(folder / "large") as large:
        for _ in range(ROUNDS):
            for index, platform in enumerate((small, large)):
                for name, seconds in (await _requests(platform, *sizes[index])).items():
                    times[name][index].append(seconds * 1000)
    print("| ms | 5,000 players, 2,000 games | 50,000 players, 20,000 games | Ratio |")
    print("|---|---|---|---|")
    met = True
    for name, samples in times.items():
        few, many = map(statistics.median, samples)
        is_met = many / few <= MOST_GROWTH or name.startswith("leaderboard")
        print(f"| {name} | {few:.1f} | {many:.1f} | {many / few:.2f}×{_mark(is_met)} |")
        met = met and is_met
    return met


async def _export(platform: NullPlatform, people: list[str]) -> None:
    await asyncio.gather(*(platform.command(each, "export") for each in people))
    assert len(platform.file_sizes) == len(people)
    assert min(platform.file_sizes) > 500 * GAMES


async def _forget(platform: NullPlatform, database: Path) -> None:
    with closing(sqlite3.connect(database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM servers").fetchall()
        await platform.command("p0", "forget-me")
        await platform.follow("p0", "forget")
    assert _sql(database, "SELECT 1 FROM players WHERE id = 1") == []


async def _erase_server(platform: NullPlatform, database: Path) -> None:
    _sql(database, "UPDATE servers SET removed_at = 1 WHERE id = 1")
    await platform.chat.scheduler.run_due_jobs()
    while _sql(database, "SELECT 1 FROM servers WHERE removed_at IS NOT NULL"):  # noqa: ASYNC110
        await asyncio.sleep(0.5)
    assert _sql(database, "SELECT 1 FROM members WHERE server_id = 1") == []


async def _void(platform: NullPlatform, database: Path) -> None:
    _sql(
        database,
        "INSERT INTO moderation_log (place_id, action, at, moderator_id, subject_id, pending)"
        f" VALUES (2, 'void', {time.time()}, 3, 1, 1)",
    )
    await platform.chat.scheduler.run_due_jobs()
    waiting = "SELECT 1 FROM moderation_log WHERE pending UNION SELECT 1 FROM recounts"
    while _sql(database, waiting):  # noqa: ASYNC110
        await asyncio.sleep(0.5)
    assert _sql(database, "SELECT 1 FROM ratings WHERE player_id = 1") == []


WORK: dict[str, Callable[[NullPlatform, Path], Awaitable[None]]] = {
    "ten exports by one person": lambda platform, _: _export(platform, ["p0"] * 10),
    "exports by ten people": lambda platform, _: _export(platform, [f"p{n}" for n in range(10)]),
    FORGETTING: _forget,
    "a server's erasure": _erase_server,
    VOIDING: _void,
}


async def _moves(platform: NullPlatform) -> AsyncIterator[float]:
    dice = Random(0)
    while True:
        board = await platform.start_game("south", "north")
        while board.live:
            yield await platform.move(board, dice)


async def _sample(database: Path, name: str) -> list[float]:
    async with running_bot(database) as platform:
        moves = _moves(platform.at(ELSEWHERE))
        idle = [await anext(moves) for _ in range(IDLE_MOVES)]
        before, began, slowest = _peak_megabytes(), time.perf_counter(), 0.0
        work = asyncio.ensure_future(WORK[name](platform, database))
        while not work.done():
            slowest = max(slowest, await anext(moves))
        await work
        seconds, rise = time.perf_counter() - began, _peak_megabytes() - before
    return [statistics.median(idle) * 1000, slowest * 1000, rise, seconds]


def _beside(folder: Path) -> bool:
    _spawn("fill", folder / "ten", PLAYERS, GAMES, 10)
    _spawn("fill", folder / "one", PLAYERS, GAMES, 1)
    print("| Beside | Median idle move, ms | Slowest move, ms | Ratio | Memory, MB | Took, s |")
    print("|---|---|---|---|---|---|")
    met = True
    for name in WORK:
        database = folder / "copy"
        shutil.copy(folder / ("ten" if "exports" in name else "one"), database)
        with database.open("rb+") as copy:
            os.fsync(copy)  # or a move's commit would wait for the copy to reach the disk
        idle, slowest, rise, seconds = json.loads(_spawn("sample", database, name))
        is_quick, is_small = slowest / idle <= MOST_DELAY, rise < MOST_MEGABYTES
        if name in {FORGETTING, VOIDING}:
            is_quick = slowest < 1000 * SECONDS_TO_ACKNOWLEDGE
        print(
            f"| {name} | {idle:.1f} | {slowest:.0f} | {slowest / idle:.1f}×{_mark(is_quick)}"
            f" | +{rise:.0f}{_mark(is_small)} | {seconds:.0f} |",
            flush=True,
        )
        met = met and is_quick and is_small
    return met


def _mark(is_met: bool) -> str:
    return "" if is_met else " (missed)"


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def _sql(database: Path, sql: str) -> list[object]:
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(sql).fetchall()


def _spawn(*arguments: object) -> str:
    command = [sys.executable, "-m", "benchmarks.stalls", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def run(parts: list[str]) -> bool:
    met = True
    with tempfile.TemporaryDirectory() as folder:
        if "beside" in parts:  # first, as a child would inherit this process's peak memory
            met = _beside(Path(folder))
            print()
        if "growth" in parts:
            met = asyncio.run(_growth(Path(folder))) and met
    return met


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["fill", database, *sizes]:
            _fill(Path(database), *map(int, sizes))
        case ["sample", database, name]:
            print(json.dumps(asyncio.run(_sample(Path(database), name))))
        case parts if set(parts) <= {"beside", "growth"}:
            sys.exit(0 if run(parts or ["beside", "growth"]) else 1)
        case _:
            sys.exit("The parts are beside and growth.")
