-- Fair starts, matches, South's edge, seasons, moderation, and limits that outlast erasure.

ALTER TABLE games ADD COLUMN start TEXT;  -- a position text; NULL is the variant's usual start
ALTER TABLE games ADD COLUMN leg INTEGER NOT NULL DEFAULT 0;  -- 1 or 2 in a match
ALTER TABLE games ADD COLUMN other_leg_id INTEGER;
-- In a second leg, what whoever now has each side scored in the first.
ALTER TABLE games ADD COLUMN south_carries REAL NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN north_carries REAL NOT NULL DEFAULT 0;
-- It was too short a win to count for its winner, though it does for its loser.
ALTER TABLE games ADD COLUMN unrewarded INTEGER NOT NULL DEFAULT 0;

ALTER TABLE places ADD COLUMN fair INTEGER NOT NULL DEFAULT 0;
ALTER TABLE places ADD COLUMN zone TEXT NOT NULL DEFAULT 'UTC';
ALTER TABLE places ADD COLUMN digest TEXT;  -- 'week' or 'month'
DROP INDEX places_by_puzzle;
CREATE INDEX places_by_puzzle ON places (zone, puzzle_posted) WHERE daily_puzzle IS NOT NULL;

ALTER TABLE members ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0;

-- The rating points that this player's side was taken to be worth.
ALTER TABLE ledger ADD COLUMN edge REAL NOT NULL DEFAULT 0;
ALTER TABLE ledger ADD COLUMN short INTEGER NOT NULL DEFAULT 0;  -- as the game was
-- The opponent's id, which tells one from another even when it no longer leads to anyone.
ALTER TABLE ledger ADD COLUMN opponent INTEGER NOT NULL DEFAULT 0;
UPDATE ledger SET opponent = coalesce(
    (SELECT player_id FROM seats WHERE game_id = ledger.game_id AND player_id != ledger.player_id), 0
);
-- A row that has been voided, or that is from before its ladder was reset, has step 0.
CREATE INDEX ledger_by_ladder ON ledger (place_id, ladder);
CREATE INDEX ledger_by_time ON ledger (place_id, at);
CREATE INDEX appearances_by_place ON appearances (place_id, ended_at, game_id);

-- South's advantage, once rated games have moved it from the measured figure.
CREATE TABLE edges (
    kind        TEXT PRIMARY KEY,  -- a variant's id, with ' fair' for its fair starts
    edge        REAL NOT NULL,
    information REAL NOT NULL      -- how sure that is: one over its variance, in log-odds
) WITHOUT ROWID;

-- What a limit must remember, whether or not the people concerned have been forgotten.
CREATE TABLE marks (
    fingerprint BLOB NOT NULL,  -- a keyed hash of a person's id, or of two people's
    kind        TEXT NOT NULL,
    at          REAL NOT NULL,
    until       REAL NOT NULL,
    known_as    INTEGER NOT NULL  -- the id that the ledger has for them, or 0
);
CREATE INDEX marks_by_fingerprint ON marks (fingerprint, kind);
CREATE INDEX marks_by_age ON marks (until);

-- An answer's place and time, and when the day after it ended there. Older ones were in UTC.
ALTER TABLE puzzle_answers ADD COLUMN place_id INTEGER REFERENCES places;
ALTER TABLE puzzle_answers ADD COLUMN at REAL;
ALTER TABLE puzzle_answers ADD COLUMN streak_until REAL;
CREATE INDEX puzzle_answers_by_place ON puzzle_answers (place_id, day) WHERE place_id IS NOT NULL;

-- A week or a month in which a channel finished a game.
CREATE TABLE seasons (
    place_id  INTEGER NOT NULL REFERENCES places,
    period    TEXT NOT NULL,
    first_day INTEGER NOT NULL,
    ends_at   REAL NOT NULL,
    closed    INTEGER NOT NULL DEFAULT 0,  -- its champions are stored
    digest    TEXT,                        -- 'due' or 'done', from when it is first closed
    PRIMARY KEY (place_id, period, first_day)
) WITHOUT ROWID;
CREATE INDEX seasons_open ON seasons (ends_at) WHERE NOT closed;
CREATE INDEX seasons_to_post ON seasons (ends_at) WHERE digest = 'due';

INSERT INTO seasons (place_id, period, first_day, ends_at)
SELECT DISTINCT place_id, 'week', monday, (monday + 7) * 86400 FROM (
    SELECT place_id, (CAST(ended_at / 86400 AS INTEGER) + 3) / 7 * 7 - 3 AS monday
    FROM appearances WHERE ended_at > 0
);
INSERT INTO seasons (place_id, period, first_day, ends_at)
SELECT DISTINCT place_id, 'month',
       strftime('%s', ended_at, 'unixepoch', 'start of month') / 86400,
       strftime('%s', ended_at, 'unixepoch', 'start of month', '+1 month')
FROM appearances WHERE ended_at > 0;

CREATE TABLE champions (
    place_id  INTEGER NOT NULL REFERENCES places,
    period    TEXT NOT NULL,
    first_day INTEGER NOT NULL,
    ladder    TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    points    INTEGER NOT NULL,
    PRIMARY KEY (place_id, period, first_day, ladder, player_id)
) WITHOUT ROWID;
CREATE INDEX champions_by_player ON champions (player_id, place_id);

CREATE TABLE bans (
    place_id    INTEGER NOT NULL REFERENCES places,  -- a channel, or the whole server
    fingerprint BLOB NOT NULL,
    player_id   INTEGER REFERENCES players,          -- NULL while they are forgotten
    PRIMARY KEY (fingerprint, place_id)
) WITHOUT ROWID;
CREATE INDEX bans_by_player ON bans (player_id);
CREATE INDEX bans_by_place ON bans (place_id);

CREATE TABLE moderation_log (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    place_id     INTEGER NOT NULL REFERENCES places,  -- a channel, or the whole server
    action       TEXT NOT NULL,
    at           REAL NOT NULL,
    moderator_id INTEGER REFERENCES players,
    subject_id   INTEGER REFERENCES players,
    game         INTEGER,  -- its number, which the log keeps even if the game goes
    ladder       TEXT,
    undoes       INTEGER,  -- an earlier row
    through      INTEGER,  -- the last row of the ledger that a reset covers
    games        INTEGER NOT NULL DEFAULT 0,  -- how many it has changed
    for_server   INTEGER NOT NULL DEFAULT 0,  -- its moderator managed the whole server
    undone       INTEGER NOT NULL DEFAULT 0,
    pending      INTEGER NOT NULL DEFAULT 0   -- it is still being carried out
);
CREATE INDEX moderation_by_place ON moderation_log (place_id);
CREATE INDEX moderation_by_moderator ON moderation_log (moderator_id);
CREATE INDEX moderation_by_subject ON moderation_log (subject_id);
CREATE INDEX moderation_pending ON moderation_log (id) WHERE pending;

ALTER TABLE seats ADD COLUMN voided_by INTEGER;  -- a row of the log
CREATE INDEX seats_voided ON seats (voided_by) WHERE voided_by IS NOT NULL;

-- Ladders whose ratings are to be worked out again from the ledger.
CREATE TABLE recounts (
    place_id INTEGER NOT NULL REFERENCES places,
    ladder   TEXT NOT NULL,
    PRIMARY KEY (place_id, ladder)
) WITHOUT ROWID;
