-- Notices on the board or by direct message, declines and blocks, and games outside channels.

ALTER TABLE places ADD COLUMN table_wait INTEGER;  -- seconds; NULL follows the operator's setting

ALTER TABLE players ADD COLUMN direct_notices INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN last_choices TEXT;  -- from the New game screen
ALTER TABLE players ADD COLUMN welcomed INTEGER NOT NULL DEFAULT 0;

-- The bot can show it only in answer to a command or a press.
ALTER TABLE games ADD COLUMN reply_only INTEGER NOT NULL DEFAULT 0;

-- Whom the message calls when it is posted, and why, as in 'south:turn north:ended'.
ALTER TABLE boards ADD COLUMN mentions TEXT NOT NULL DEFAULT '';

-- Challenges that the player has declined from one person since last accepting one.
CREATE TABLE declines (
    player_id     INTEGER NOT NULL REFERENCES players,
    challenger_id INTEGER NOT NULL REFERENCES players,
    times         INTEGER NOT NULL,
    at            REAL NOT NULL,  -- of the latest
    PRIMARY KEY (player_id, challenger_id)
) WITHOUT ROWID;

CREATE INDEX declines_by_challenger ON declines (challenger_id);

CREATE TABLE blocks (
    player_id  INTEGER NOT NULL REFERENCES players,
    blocked_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (player_id, blocked_id)
) WITHOUT ROWID;

CREATE INDEX blocks_by_blocked ON blocks (blocked_id);
