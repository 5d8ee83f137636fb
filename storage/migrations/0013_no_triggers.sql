-- The bot's own code keeps the totals and the ledger's steps, and ranks are counted from an index.

DROP TRIGGER seat_added;
DROP TRIGGER seat_changed;
DROP TRIGGER seat_removed;
DROP TRIGGER seat_for_nobody;
DROP TRIGGER game_changed;
DROP TRIGGER appearance_added;
DROP TRIGGER appearance_removed;
DROP TRIGGER opponent_changed;
DROP TRIGGER gap_left;
DROP TRIGGER tally_emptied;
DROP TRIGGER recount_streak;
DROP TRIGGER entry_added;
DROP TRIGGER rating_added;
DROP TRIGGER rating_changed;
DROP TRIGGER rating_removed;
DROP TRIGGER change_block;
DROP TRIGGER block_emptied;
DROP TRIGGER block_filled;
DROP VIEW counted_seats;
DROP VIEW streak_recounts;
DROP VIEW block_changes;
DROP TABLE ladder_blocks;

-- Two tables each lose a column. They are copied, because DROP COLUMN needs SQLite 3.35.

ALTER TABLE appearances RENAME TO old_appearances;
-- Each player's finished games in one place.
CREATE TABLE appearances (
    player_id   INTEGER NOT NULL,
    place_id    INTEGER NOT NULL,
    ended_at    REAL NOT NULL,
    game_id     INTEGER NOT NULL,
    side        TEXT NOT NULL,
    ladder      TEXT NOT NULL,
    level       TEXT NOT NULL,  -- the computer's, or '' against a person
    opponent_id INTEGER,
    result      TEXT NOT NULL,
    PRIMARY KEY (player_id, place_id, ended_at, game_id, side)
) WITHOUT ROWID;
INSERT INTO appearances
SELECT player_id, place_id, ended_at, game_id, side, ladder, level, opponent_id, result
FROM old_appearances;
DROP TABLE old_appearances;
CREATE UNIQUE INDEX appearances_by_game ON appearances (game_id, side);
CREATE INDEX appearances_by_place ON appearances (place_id, ended_at, game_id);
CREATE INDEX appearances_against ON appearances (player_id, opponent_id, ended_at)
WHERE opponent_id IS NOT NULL;

ALTER TABLE ratings RENAME TO old_ratings;
CREATE TABLE ratings (
    place_id   INTEGER NOT NULL REFERENCES places,
    ladder     TEXT NOT NULL,
    player_id  INTEGER NOT NULL REFERENCES players,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    peak       REAL NOT NULL,
    wins       INTEGER NOT NULL,
    draws      INTEGER NOT NULL,
    losses     INTEGER NOT NULL,
    played_at  REAL NOT NULL,
    unlisted   INTEGER NOT NULL DEFAULT 0,  -- the player has left the server, or is banned
    PRIMARY KEY (place_id, ladder, player_id)
) WITHOUT ROWID;
-- In a damaged file, a rating that belongs to nobody would otherwise stop the upgrade.
INSERT INTO ratings
SELECT place_id, ladder, player_id, rating, deviation, volatility, peak, wins, draws, losses,
       played_at, unlisted
FROM old_ratings
WHERE +player_id IN (SELECT id FROM players) AND +place_id IN (SELECT id FROM places);
DROP TABLE old_ratings;
CREATE INDEX ratings_by_player ON ratings (player_id);
-- It holds every column that a count needs.
CREATE INDEX ratings_ranked
ON ratings (place_id, ladder, unlisted, rating DESC, player_id, played_at, wins, draws, losses);
