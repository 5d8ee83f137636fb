"""Makes the large databases of the scale and stalls benchmarks."""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from benchmarks.in_process import PLATFORM
from storage.connecting import APPLICATION_ID
from storage.database import open_database
from storage.migrate import migrations

FORMAT = 11
"""Its triggers work out the totals of rows that are written in bulk."""

_FILL = """
PRAGMA synchronous = OFF; PRAGMA cache_size = -500000;
BEGIN;
CREATE TEMP TABLE n AS WITH RECURSIVE up(i) AS (
    SELECT 0 UNION ALL SELECT i + 1 FROM up WHERE i + 1 < {players} + {games} * {regulars}
) SELECT i FROM up;
INSERT INTO servers (id, platform, key) VALUES (1, '{platform}', '1');
INSERT INTO places (id, server_id, channel) VALUES (1, 1, '1'), (2, 1, '');
INSERT INTO players (id, platform, user) SELECT i + 1, '{platform}', 'p' || i
FROM n LIMIT {players};
INSERT INTO members (player_id, server_id, name)
SELECT id, 1, user FROM players;

-- Everyone has played once. The regulars, from p0 on, then play the rest in turn.
CREATE TEMP TABLE g (id INTEGER PRIMARY KEY, south, north, won, at);
INSERT INTO g (south, north) SELECT i + 1, i + 2 FROM n WHERE i % 2 = 0 AND i < {players};
INSERT INTO g (south, north) SELECT 1 + i % {regulars}, 21 + i % ({players} - 20)
FROM n LIMIT {games} * {regulars};
UPDATE g SET won = id * 7 % 11 < 6, at = {now} - 86400 * (91 - 90.0 * id / (SELECT max(id) FROM g));
INSERT INTO games (id, variant, phase, host, sides_drawn, created_at, started_at, revision, moves,
    thinking, ended_at, winner, reason)
SELECT id, 'kalah', 'finished', 'south', 0, at, at, 9, '{moves}', 0, at,
    iif(won, 'south', 'north'), 'resigned' FROM g;
INSERT INTO seats (game_id, side, place_id, player_id, result)
SELECT id, side, 1, iif(is_south, south, north), iif(won = is_south, 'win', 'loss')
FROM g CROSS JOIN (SELECT 'north' AS side, 0 AS is_south UNION SELECT 'south', 1);
INSERT INTO boards (game_id, place_id, thread, message, shown) SELECT id, 1, '', id, 9 FROM g;
INSERT INTO ledger (game_id, place_id, ladder, player_id, at, score, opponent_rating,
    opponent_deviation, rating_before, rating_after, deviation_after, opponent)
SELECT game_id, places.id, 'kalah', player_id, at, result = 'win', 1500, 80,
    1500 + game_id % 97 / 7.0, 1500 + game_id % 89 / 7.0, 80, iif(side = 'south', north, south)
FROM g CROSS JOIN seats ON game_id = g.id CROSS JOIN places;

-- As in life, many share the rating that one win or one loss gives. A third are idle.
INSERT INTO ratings (place_id, ladder, player_id, rating, deviation, volatility, peak, wins, draws,
    losses, played_at)
SELECT places.id, 'kalah', players.id,
    CASE WHEN players.id = 1 THEN 1250 WHEN players.id % 4 = 0 THEN 1662.3
         WHEN players.id % 4 = 1 THEN 1337.7 ELSE 1200 + players.id * 7919 % 60000 / 100.0 END,
    80, 0.06, 1800, 20, 0, 20, {now} - 86.4 * ((players.id - 1) * 104729 % 90000)
FROM players, places;
INSERT INTO heartbeats VALUES ('{platform}', {now});
COMMIT;
"""


def create(database: Path, script: str) -> None:
    """Make a database in the format of release 0.2.0, run the script on it, and upgrade it."""
    header = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript("\n".join([header, *migrations()[:FORMAT], script]))
        connection.execute("PRAGMA journal_mode = WAL")
    asyncio.run(_upgrade(database))


async def _upgrade(path: Path) -> None:
    async with open_database(path) as database:
        await database.scrub()  # deletes the copy from before the upgrade


def fill(database: Path, moves: str, players: int, games: int, regulars: int) -> None:
    """Make one crowded channel. Each of the `regulars`, at most 20, gets that many `games`."""
    sizes = {"players": players, "games": games, "regulars": regulars}
    create(database, _FILL.format(platform=PLATFORM, now=time.time(), moves=moves, **sizes))
