-- What an adapter must remember across restarts, such as Slack's installations.
CREATE TABLE platform_records (
    platform TEXT NOT NULL,
    kind     TEXT NOT NULL,
    key      TEXT NOT NULL,
    value    TEXT NOT NULL,
    saved_at REAL NOT NULL,
    PRIMARY KEY (platform, kind, key)
) WITHOUT ROWID;
CREATE INDEX platform_records_by_age ON platform_records (platform, kind, saved_at);
