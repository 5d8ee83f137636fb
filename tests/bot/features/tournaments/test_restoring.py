"""After a restore, a button that was posted for something lost acts on nothing else."""

import shutil

import pytest

from storage.backup import back_up
from tests.bot.features.tournaments.steps import answer, begin
from tests.steps import confirmed

TABLES = ("games", "tournaments", "pairings", "players", "moderation_log")


async def use_every_kind_of_number(terminal, *players):
    await begin(terminal, "single", players)
    await confirmed(terminal, players[1], "resign")
    await confirmed(terminal, "olga", f"moderate void @{players[0]}")
    rig = terminal.rig
    return {table: rig.query(f"SELECT max(id) FROM {table}")[0][0] for table in TABLES}


@pytest.mark.parametrize("copy", ["a backup", "a backup on a new host", "a copy of the file"])
async def test_no_lost_number_is_given_out_again(terminal, rig, tmp_path, copy):
    await terminal.type("olga: menu")
    back_up(rig.database, saved := tmp_path / "copy")
    if copy == "a copy of the file":
        rig.query("PRAGMA wal_checkpoint(TRUNCATE)")
        shutil.copy(rig.database, saved)
    lost = await use_every_kind_of_number(terminal, "alice", "bob")

    await terminal.disconnect()
    await rig.stop()
    for file in tmp_path.glob(f"{rig.database.name}{'*' if 'new host' in copy else ''}"):
        file.unlink()
    shutil.copy(saved, rig.database)
    await rig.start()
    await terminal.connect()
    await terminal.restart()

    await use_every_kind_of_number(terminal, "carol", "dave")
    for table, highest in lost.items():
        assert rig.query(f"SELECT id FROM {table} WHERE id <= ?", highest) == (
            [(1,)] if table == "players" else []
        )
    assert "no tournament #1" in (await answer(terminal, "erin: [id=mancala/enter/1]")).text
