"""The rating that players are shown."""

import sqlite3
from contextlib import closing
from dataclasses import asdict
from random import Random

import pytest

from bot.service.ratings.glicko import Rating
from bot.service.ratings.ledger import FIRST_SHOWN, applied, standing_after
from storage.migrate import migrations
from storage.records import LedgerEntry
from tests.rig import DAY


@pytest.mark.parametrize(("score", "shown"), [(1, 1082), (0.5, 919), (0, 757)])
def test_a_first_game_between_newcomers(score, shown):
    assert round(standing_after(None, Rating(), score, 0).shown) == shown


def career(seed, games=150):
    """Ledger entries and standings, against the very weak and strong, with gaps of years."""
    dice, standing, now = Random(seed), None, 0
    for game in range(games):
        now += dice.choice([0, 0, 0, 1, 30, 2000]) * DAY
        opponent = dice.uniform(500, 2500), dice.uniform(45, 350)
        entry = LedgerEntry(game, 1, "kalah", seed, now, dice.choice([0, 0.5, 1]), *opponent)
        entry, standing = applied(entry, standing)
        yield entry, standing


@pytest.mark.parametrize("seed", range(10))
def test_a_win_always_raises_it_and_a_loss_never_does(seed):
    before = FIRST_SHOWN
    for entry, standing in career(seed):
        assert entry.score != 1 or standing.shown > before
        assert entry.score != 0 or standing.shown <= before
        before = standing.shown


def insert(db, table, row):
    stored = {name: value for name, value in row.items() if not name.startswith("shown")}
    marks = ", ".join("?" * len(stored))
    db.execute(f"INSERT INTO {table} ({', '.join(stored)}) VALUES ({marks})", [*stored.values()])


def test_an_upgrade_gives_what_playing_the_games_would_have():
    careers = [list(career(seed)) for seed in range(5)]
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("\n".join(migrations()[:13]))
        for step, games in enumerate(zip(*careers, strict=True), 1):
            for entry, _standing in games:
                insert(db, "ledger", asdict(entry) | {"step": step})
        for entry, standing in (each[-1] for each in careers):
            key = {"place_id": 1, "ladder": "kalah", "player_id": entry.player_id}
            insert(db, "ratings", key | asdict(standing))
        db.executescript(migrations()[13])
        ledger = db.execute("SELECT shown_before, shown_after FROM ledger ORDER BY player_id, id")
        assert [*ledger] == [(e.shown_before, e.shown_after) for each in careers for e, _ in each]
        ratings = db.execute("SELECT shown, shown_peak FROM ratings ORDER BY player_id")
        assert [*ratings] == [(each[-1][1].shown, each[-1][1].shown_peak) for each in careers]
