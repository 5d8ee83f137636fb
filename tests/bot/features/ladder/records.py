"""Random careers, written straight to a database."""

import sqlite3
from contextlib import closing
from random import Random

from bot.service.people import Venue
from tests.rig import DAY, START

HOME, AWAY = Venue("terminal", "home", "general"), Venue("terminal", "away", "general")
PLAYERS = 4
_RESULTS = [("win", "loss")] * 3 + [("loss", "win"), ("draw", "draw"), ("void", "void")]


async def add(rig, **sizes):
    """Write the careers into a running bot's database, and count them in its totals."""
    write(rig.database, **sizes)
    rig.query(
        "UPDATE ledger SET step = (SELECT count(*) FROM ledger AS own WHERE own.id <= ledger.id"
        " AND (own.player_id, own.place_id) = (ledger.player_id, ledger.place_id))"
    )
    rig.query("UPDATE ledger SET shown_before = 800, shown_after = rating_after - 160")
    rig.query("UPDATE ratings SET shown = rating - 160")
    async with rig.service.games.writing() as tx:
        for (game_id,) in rig.query("SELECT id FROM games"):
            await tx.storage.totals.update([game_id])


def write(path, games=120, crowd=0):
    """Players 1 to 4 play at home (place 1), and 4 also from away (place 3). Games end in no
    particular order. The crowd only have ratings, many of them equal.
    """
    dice = Random(1)
    with closing(sqlite3.connect(path)) as db, db:
        for server, name in ((1, "home"), (2, "away")):
            db.execute(
                "INSERT INTO servers (id, platform, key) VALUES (?, 'terminal', ?)", (server, name)
            )
            for channel in ("general", ""):
                db.execute(
                    "INSERT INTO places (server_id, channel) VALUES (?, ?)", (server, channel)
                )
        for player in range(1, PLAYERS + crowd + 1):
            db.execute(
                "INSERT INTO players (platform, user) VALUES ('terminal', ?)", [f"p{player}"]
            )
            db.execute(
                "INSERT INTO members (player_id, server_id, name) VALUES (?, 1, ?)",
                (player, f'太郎 "{player}"'),
            )
            db.execute(
                "INSERT INTO ratings (place_id, ladder, player_id, rating, deviation, volatility,"
                " peak, wins, draws, losses, played_at)"
                " VALUES (1, 'kalah', ?, ?, 80, 0.06, 1800, ?, 0, 1, ?)",
                (
                    player,
                    dice.choice([1500, dice.uniform(1200, 1800)]),
                    dice.choice([1, 4, 4, 9]),
                    START - dice.random() * 90 * DAY,
                ),
            )
        db.execute("INSERT INTO members (player_id, server_id, name) VALUES (4, 2, 'abroad')")
        for game in range(1, games + 1):
            _write_game(db, game, dice)


def _write_game(db, game, dice):
    variant = dice.choice(["kalah", "kalah:seeds=6", "kihin"])
    db.execute(
        "INSERT INTO games (id, variant, phase, host, sides_drawn, created_at, revision, moves,"
        " thinking, ended_at, winner, reason)"
        " VALUES (?, ?, 'finished', 'south', 0, 0, 0, '', 0, ?, 'south', 'resigned')",
        (game, variant, game // 2 + dice.randrange(5)),
    )
    players, results = dice.sample(range(1, PLAYERS + 1), 2), dice.choice(_RESULTS)
    if dice.random() < 0.2:
        players[1], results = None, dice.choice([results, ("assisted-win", "loss")])
    for side, player, result in zip(("south", "north"), players, results, strict=True):
        place = dice.choice([1, 3]) if player == 4 else 1
        seat = (game, side, place, player, None if player else "easy", result)
        columns = "game_id, side, place_id, player_id, level, result"
        db.execute(f"INSERT INTO seats ({columns}) VALUES (?, ?, ?, ?, ?, ?)", seat)
        if player:
            db.execute(
                "INSERT INTO ledger (game_id, place_id, ladder, player_id, at, score,"
                " opponent_rating, opponent_deviation, rating_before, rating_after,"
                " deviation_after) VALUES (?, ?, 'kalah', ?, 0, 1, 1500, 80, 1500, ?, 80)",
                (game, place, player, dice.uniform(1200, 1800)),
            )
