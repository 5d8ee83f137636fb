-- Tables, clocks, notices, settings and erasure.

ALTER TABLE servers ADD COLUMN locale TEXT;
ALTER TABLE servers ADD COLUMN removed_at REAL;  -- when the bot was removed from it
CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at IS NOT NULL;

ALTER TABLE places ADD COLUMN language TEXT;  -- NULL follows the server
ALTER TABLE places ADD COLUMN pictures INTEGER NOT NULL DEFAULT 1;
ALTER TABLE places ADD COLUMN default_game TEXT NOT NULL DEFAULT 'kalah';
ALTER TABLE places ADD COLUMN default_clock INTEGER NOT NULL DEFAULT 259200;
ALTER TABLE places ADD COLUMN threads INTEGER NOT NULL DEFAULT 0;
ALTER TABLE places ADD COLUMN links INTEGER NOT NULL DEFAULT 1;

ALTER TABLE players ADD COLUMN own_language TEXT;  -- NULL follows their app
ALTER TABLE players ADD COLUMN notices INTEGER NOT NULL DEFAULT 1;
ALTER TABLE players ADD COLUMN challenges INTEGER NOT NULL DEFAULT 1;
CREATE INDEX members_by_server ON members (server_id);
CREATE INDEX ratings_by_player ON ratings (player_id);

ALTER TABLE games ADD COLUMN code TEXT;  -- while a table is open
ALTER TABLE games ADD COLUMN clock INTEGER NOT NULL DEFAULT 0;  -- seconds a move; 0 is none
ALTER TABLE games ADD COLUMN deadline_place_id INTEGER;  -- whose platform's downtime stops it
ALTER TABLE games ADD COLUMN started_at REAL;
ALTER TABLE games ADD COLUMN waiter_seen_at REAL;  -- when the side not to move last acted
ALTER TABLE games ADD COLUMN proposal TEXT;  -- a draw or a takeback that awaits an answer
ALTER TABLE games ADD COLUMN proposed_by TEXT;
ALTER TABLE games ADD COLUMN assisted INTEGER NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX games_by_code ON games (code) WHERE code IS NOT NULL;
UPDATE games SET started_at = created_at WHERE phase IN ('playing', 'finished');
UPDATE games SET deadline_place_id = (SELECT place_id FROM seats WHERE game_id = id AND side = host)
WHERE deadline IS NOT NULL;

-- A seat with no player and no level is empty, or its player has been forgotten.
CREATE INDEX seats_by_place ON seats (place_id, result);

ALTER TABLE boards ADD COLUMN wants_thread INTEGER NOT NULL DEFAULT 0;

-- Mentions that are waiting to be sent. A game's are replaced whenever a move is made.
CREATE TABLE notices (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id  INTEGER NOT NULL REFERENCES games,
    side     TEXT NOT NULL,
    place_id INTEGER NOT NULL REFERENCES places,
    kind     TEXT NOT NULL,
    due_at   REAL NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX notices_by_game ON notices (game_id);
CREATE INDEX notices_due ON notices (due_at);

-- When each platform was last being served, so that clocks can be given back the time since.
CREATE TABLE heartbeats (
    platform TEXT PRIMARY KEY,
    at       REAL NOT NULL
) WITHOUT ROWID;

CREATE TABLE wrong_codes (
    player_id INTEGER NOT NULL REFERENCES players,
    at        REAL NOT NULL
);
CREATE INDEX wrong_codes_by_player ON wrong_codes (player_id);
