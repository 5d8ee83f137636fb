import sqlite3

import pytest

from storage.connecting import connect
from storage.pipeline import Pipeline

ADD = "INSERT INTO seeds VALUES (?)"
ALL = "SELECT pit FROM seeds ORDER BY rowid"


@pytest.fixture
async def pipeline(tmp_path):
    async with connect(tmp_path / "db") as connection:
        await connection.execute("CREATE TABLE seeds (pit UNIQUE)")
        yield Pipeline(connection)


async def pits(pipeline):
    return [row["pit"] for row in await pipeline.run(ALL)]


async def test_a_query_sees_what_was_queued_before_it_once_and_in_order(pipeline):
    async with pipeline.transaction("BEGIN"):
        for pit in "BA":
            pipeline.queue(ADD, [pit])
        assert await pits(pipeline) == ["B", "A"]
    assert await pits(pipeline) == ["B", "A"]


async def test_a_queued_statement_that_fails_undoes_the_transaction(pipeline):
    async def add(names):
        async with pipeline.transaction("BEGIN"):
            for pit in names:
                pipeline.queue(ADD, [pit])

    with pytest.raises(sqlite3.IntegrityError):
        await add("AAB")
    await add("C")
    assert await pits(pipeline) == ["C"]


async def test_a_change_outside_a_transaction_is_refused_rather_than_dropped(pipeline):
    with pytest.raises(RuntimeError):
        pipeline.queue(ADD, ["A"])
    async with pipeline.transaction("BEGIN"):
        pass
    with pytest.raises(RuntimeError):
        pipeline.queue(ADD, ["A"])
