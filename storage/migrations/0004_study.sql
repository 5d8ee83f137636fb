-- Reviews and daily puzzles. A day is counted from 1970-01-01, in UTC.

CREATE TABLE reviews (
    game_id  INTEGER PRIMARY KEY REFERENCES games,
    verdicts TEXT NOT NULL  -- JSON, one for each move
);

-- Kept once made, so that a day's puzzle stays the same across an upgrade.
CREATE TABLE puzzles (
    day    INTEGER NOT NULL,
    game   TEXT NOT NULL,
    puzzle TEXT NOT NULL,  -- JSON
    PRIMARY KEY (day, game)
) WITHOUT ROWID;

-- Only a person's first answer, given on the day.
CREATE TABLE puzzle_answers (
    player_id INTEGER NOT NULL REFERENCES players,
    day       INTEGER NOT NULL,
    game      TEXT NOT NULL,
    solved    INTEGER NOT NULL,
    PRIMARY KEY (player_id, day, game)
) WITHOUT ROWID;

ALTER TABLE places ADD COLUMN daily_puzzle TEXT;  -- the game whose puzzle is posted here
ALTER TABLE places ADD COLUMN puzzle_posted INTEGER NOT NULL DEFAULT 0;  -- the last day it was
CREATE INDEX places_by_puzzle ON places (puzzle_posted) WHERE daily_puzzle IS NOT NULL;
