"""How the bot's speed and memory vary with its number of games: `python -m benchmarks.scale`.

The large database is the small one with ten times the servers. Each server has 50 people, 1,000
finished games and 10 live ones. Fresh processes measure the two in turn, and medians are compared.
Growth within one channel is measured by `benchmarks.stalls`.
"""

import asyncio
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from benchmarks import crowd
from benchmarks.in_process import PLATFORM, running_bot

SERVERS = (100, 1000)
SAMPLES = 7
TARGET = 1.5

_FILL = """
PRAGMA synchronous = OFF; PRAGMA cache_size = -500000;
BEGIN;
CREATE TEMP TABLE n AS WITH RECURSIVE up(i) AS (
    SELECT 0 UNION ALL SELECT i + 1 FROM up WHERE i + 1 < {servers} * 1010) SELECT i FROM up;
INSERT INTO servers (id, platform, key) SELECT i + 1, '{platform}', i + 1 FROM n LIMIT {servers};
INSERT INTO places (id, server_id, channel) SELECT 2 * id, id, '1' FROM servers;
INSERT INTO places (id, server_id, channel) SELECT 2 * id + 1, id, '' FROM servers;
INSERT INTO players (id, platform, user) SELECT i + 1, '{platform}', 'p' || i
FROM n LIMIT {servers} * 50;
INSERT INTO members (player_id, server_id, name)
SELECT id, (id - 1) / 50 + 1, user FROM players;

-- Servers' games are interleaved, as they would be in life.
CREATE TEMP TABLE g AS SELECT i + 1 AS id, i % {servers} + 1 AS server, i / {servers} AS nth,
    i >= {servers} * 1000 AS live FROM n;
INSERT INTO games (id, variant, phase, host, sides_drawn, created_at, started_at, revision, moves,
    thinking, clock, deadline, deadline_place_id, ended_at, winner, reason)
SELECT id, 'kalah', iif(live, 'playing', 'finished'), 'south', 0, {then}, {then}, 9,
    iif(live, 'A a C c', '{moves}'), 0, 259200, iif(live, {now} + 259200, NULL),
    iif(live, 2 * server, NULL), iif(live, NULL, {then} + nth), iif(live, NULL, 'south'),
    iif(live, NULL, 'empty-row') FROM g;
INSERT INTO seats (game_id, side, place_id, player_id, result)
SELECT id, side, 2 * server, (server - 1) * 50 + 1 + (nth + shift * (1 + nth / 50)) % 50,
    iif(live, NULL, result)
FROM g, (SELECT 'north' AS side, 1 AS shift, 'loss' AS result UNION SELECT 'south', 0, 'win');
INSERT INTO boards (game_id, place_id, thread, message, shown)
SELECT id, 2 * server, '', id, 9 FROM g;
INSERT INTO notices (game_id, side, place_id, kind, due_at)
SELECT id, 'south', 2 * server, 'reminder', {now} + 190000 FROM g WHERE live;
INSERT INTO ledger (game_id, place_id, ladder, player_id, at, score, opponent_rating,
    opponent_deviation, rating_before, rating_after, deviation_after)
SELECT game_id, place_id + wide, 'kalah', player_id, {then}, result = 'win', 1500, 80, 1500,
    1400 + abs(random()) % 200, 80
FROM seats, (SELECT 0 AS wide UNION SELECT 1) WHERE result IS NOT NULL;
INSERT INTO ratings (place_id, ladder, player_id, rating, deviation, volatility, peak, wins, draws,
    losses, played_at)
SELECT places.id, 'kalah', player_id, 1200 + abs(random()) % 600, 80, 0.06,
    1800, 20, 0, 20, {then} FROM members JOIN places USING (server_id);
INSERT INTO heartbeats VALUES ('{platform}', {now});
COMMIT;
"""
_MOVES = "C F b f A " * 9
"""Nothing that is measured replays a finished game, so only the size of its moves matters."""


def _fill(database: Path, servers: int) -> None:
    now = time.time()
    facts = {"platform": PLATFORM, "now": now, "then": now - 5 * 86400, "moves": _MOVES}
    crowd.create(database, _FILL.format(servers=servers, **facts))


async def _sample(database: Path, spawned_at: float, number: int) -> dict[str, float]:
    """Start-up runs from the launch of the process to the end of its first round of work."""
    async with running_bot(database) as platform:
        await platform.chat.scheduler.run_due_jobs()
        figures = {"start-up, ms": (time.time() - spawned_at) * 1000}
        times: dict[str, list[float]] = {
            "move": [],
            "leaderboard": [],
            "stats": [],
            "chart": [],
            "deadline scan": [],
        }
        for pair in range(3):
            person = 6 * number + 2 * pair
            board, dice = await platform.start_game(f"p{person}", f"p{person + 1}"), Random(pair)
            while board.live:
                times["move"].append(await platform.move(board, dice))
        for person in range(20):
            for command in ("leaderboard", "stats"):
                times[command].append(await platform.command(f"p{person}", command))
            await platform.follow(f"p{person}", "career")
            times["chart"].append(await platform.follow(f"p{person}", "chart"))
            assert platform.last.figure
            began = time.perf_counter()
            await platform.chat.scheduler.run_due_jobs()
            times["deadline scan"].append(time.perf_counter() - began)
    figures |= {f"{name}, ms": statistics.median(each) * 1000 for name, each in times.items()}
    return figures | {"peak memory, MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000}


def _spawn(*arguments: object) -> str:
    command = [sys.executable, "-m", "benchmarks.scale", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def run() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        databases = [Path(folder, str(servers)) for servers in SERVERS]
        for database, servers in zip(databases, SERVERS, strict=True):
            _spawn("fill", database, servers)  # a child would inherit this process's peak memory
        samples = [
            [json.loads(_spawn("sample", each, time.time(), number)) for each in databases]
            for number in range(SAMPLES)
        ]
        sizes = [each.stat().st_size / 1e6 for each in databases]
    print("| | 1,000 live, 100,000 finished | 10,000 live, 1,000,000 finished | Ratio |")
    print("|---|---|---|---|")
    met = True
    for name in samples[0][0]:
        small, large = (statistics.median(v[size][name] for v in samples) for size in (0, 1))
        is_met = large / small <= (1.05 if "memory" in name else TARGET)
        ratio = f"{large / small:.2f}×{'' if is_met else ' (missed)'}"
        print(f"| {name} | {small:.1f} | {large:.1f} | {ratio} |")
        met = met and is_met
    print(f"| file, MB | {sizes[0]:.0f} | {sizes[1]:.0f} | |")
    return met


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["fill", database, servers]:
            _fill(Path(database), int(servers))
        case ["sample", database, spawned_at, number]:
            print(json.dumps(asyncio.run(_sample(Path(database), float(spawned_at), int(number)))))
        case _:
            sys.exit(0 if run() else 1)
