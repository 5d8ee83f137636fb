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


async def test_a_query_sees_what_was_queued_before_it_once_and_in_order(pipeline):
    for pit in "BA":
        pipeline.queue(ADD, [pit])
    for _ in range(2):
        assert [row["pit"] for row in await pipeline.run(ALL)] == ["B", "A"]


async def test_nothing_runs_after_a_queued_statement_that_fails(pipeline):
    for pit in "AAB":
        pipeline.queue(ADD, [pit])
    with pytest.raises(sqlite3.IntegrityError):
        await pipeline.run(ADD, ["C"])
    assert [row["pit"] for row in await pipeline.run(ALL)] == ["A"]
