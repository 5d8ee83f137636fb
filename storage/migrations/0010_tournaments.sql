-- Tournaments. Standings are never stored: they follow from the pairings.

ALTER TABLE places ADD COLUMN anyone_organises INTEGER NOT NULL DEFAULT 1;

CREATE TABLE tournaments (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    place_id     INTEGER NOT NULL REFERENCES places,
    thread       TEXT NOT NULL,     -- where its card is
    organiser_id INTEGER REFERENCES players,
    name         TEXT NOT NULL,
    asked_format TEXT,              -- NULL leaves it to the number of players
    format       TEXT,
    variant      TEXT NOT NULL,
    fair_starts  INTEGER NOT NULL,
    single       INTEGER NOT NULL,
    casual       INTEGER NOT NULL,
    clock        INTEGER NOT NULL,
    time_zone    TEXT NOT NULL,
    starts_at    REAL,              -- NULL waits for its organiser
    weekly       INTEGER NOT NULL,  -- it is yet to be followed by next week's
    lapses       INTEGER NOT NULL,  -- weeks in a row before it that had too few players
    board_language TEXT,            -- its organiser's, where the channel has none
    stage        TEXT NOT NULL,
    deadline     REAL,              -- of the stage or the round; NULL once it has ended
    timed_from   REAL NOT NULL,     -- when that was set
    rounds       INTEGER NOT NULL,
    round        INTEGER NOT NULL,
    board_thread TEXT               -- NULL until one has been asked for
);
CREATE INDEX tournaments_by_place ON tournaments (place_id);
CREATE INDEX tournaments_by_organiser ON tournaments (organiser_id);
CREATE INDEX tournaments_live ON tournaments (place_id) WHERE deadline IS NOT NULL;

CREATE TABLE entries (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    player_id     INTEGER REFERENCES players,  -- NULL once they are forgotten
    status        TEXT NOT NULL,
    number        INTEGER,                     -- their seed, from the start
    rating        INTEGER NOT NULL,
    first_round   INTEGER NOT NULL,
    checked_in    INTEGER NOT NULL,
    trophy        INTEGER,                     -- 1 to 3
    UNIQUE (tournament_id, player_id)
);
CREATE INDEX entries_by_player ON entries (player_id);

CREATE TABLE pairings (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    round         INTEGER NOT NULL,
    south         INTEGER NOT NULL,  -- an entry's number
    north         INTEGER,           -- NULL for a bye
    verdict       TEXT,              -- stored by the transaction that ends its last game
    ruling        TEXT,              -- why the verdict is not that game's
    game_id       INTEGER,           -- its latest; NULL while it waits for one
    decider       INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tournament_id, round, south),
    UNIQUE (tournament_id, round, north)
);
CREATE INDEX pairings_by_game ON pairings (game_id);
CREATE INDEX pairings_open ON pairings (tournament_id, game_id) WHERE verdict IS NULL;

-- Its card and its result, as `boards` is for games.
CREATE TABLE tournament_posts (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    kind          TEXT NOT NULL,
    salt          TEXT NOT NULL,
    message       TEXT,
    changes       INTEGER NOT NULL DEFAULT 0,  -- it rises whenever the message falls behind
    retired       INTEGER NOT NULL DEFAULT 0,
    due_at        REAL,
    failures      INTEGER NOT NULL DEFAULT 0,
    obstacle      TEXT
);
CREATE INDEX posts_by_tournament ON tournament_posts (tournament_id);
CREATE INDEX posts_due ON tournament_posts (due_at) WHERE due_at IS NOT NULL;

ALTER TABLE games ADD COLUMN tournament_id INTEGER;
ALTER TABLE games ADD COLUMN round INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN decider INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN unseen INTEGER NOT NULL DEFAULT 0;  -- its clock waits for its board
-- Seconds that whoever has each side has taken over their moves in this pairing.
ALTER TABLE games ADD COLUMN south_took REAL NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN north_took REAL NOT NULL DEFAULT 0;
CREATE INDEX games_unseen ON games (tournament_id) WHERE unseen;
