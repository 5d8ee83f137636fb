"""Version 0.1.0 wrote the dump: a game drawn by its rule, the same one move short, and an offer."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.service.audit import audit
from tests.bot.games.test_oware import OLD, STARVED
from tests.rig import Rig
from tests.steps import private, public
from tests.worlds.terminal import TerminalWorld

DUMP = Path(__file__).parents[2] / "vectors" / "oware-0.1.0.sql"


@pytest.fixture
async def rig(tmp_path, cache_dir):
    rig = Rig(tmp_path / "db", cache_dir)
    with closing(sqlite3.connect(rig.database)) as connection:
        connection.executescript(DUMP.read_text("utf-8"))
    [(rig.now,)] = rig.query("SELECT max(created_at) FROM games")
    await rig.start()
    yield rig
    await rig.stop()


async def test_stored_games_keep_their_rule_and_their_ladder(rig):
    terminal = TerminalWorld(rig)
    await terminal.connect()
    assert rig.query("SELECT variant FROM games") == [(OLD.id,), (OLD.id,), ("oware",)]
    assert (await audit(rig.service.games)).faults == []

    ending = public(await terminal.type(f"alice: move {STARVED[-1]}"))
    assert "24–24" in ending.text
    results = rig.query("SELECT winner, reason FROM games WHERE phase = 'finished'")
    assert results == [(None, "repetition")] * 2
    assert rig.query("SELECT DISTINCT ladder, game_id FROM ledger ORDER BY 2") == [
        ("oware", 1),
        ("oware", 2),
    ]

    *_, review = await terminal.command("alice", "review", number=1)
    assert "Review of Oware" in review.text
    assert "Oware" in private(await terminal.command("alice", "history"), "alice").text
