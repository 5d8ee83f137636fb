"""SQLite: migrations, typed records and all the SQL."""
