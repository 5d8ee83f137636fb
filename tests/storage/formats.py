"""Turns a database back into an older format, so that a test can upgrade it."""

import sqlite3
from contextlib import closing

from storage.connecting import APPLICATION_ID
from storage.migrate import migrations


def rewrite_in_format(path, version):
    """Keep the rows, in the columns that both formats have."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as old:
        header = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version};"
        old.executescript("\n".join([header, *migrations()[:version]]))
        schema = "SELECT name, sql FROM main.sqlite_master WHERE type = ?"
        triggers = old.execute(schema, ["trigger"]).fetchall()
        for name, _ in triggers:  # or they would count the copied games again
            old.execute(f"DROP TRIGGER {name}")
        old.execute("ATTACH ? AS new", [str(path)])
        for table, _ in old.execute(schema, ["table"]).fetchall():
            if shared := ", ".join(_columns(old, "main", table) & _columns(old, "new", table)):
                old.execute(f"DELETE FROM main.{table}")
                old.execute(f"INSERT INTO main.{table} ({shared}) SELECT {shared} FROM new.{table}")
        old.execute("DETACH new")
        for _, sql in triggers:
            old.execute(sql)
        with closing(sqlite3.connect(path)) as file:
            old.backup(file)


def _columns(connection, schema, table):
    return {row[1] for row in connection.execute(f"PRAGMA {schema}.table_info({table})")}
