-- Lessons, analysis boards, rated puzzles, and the messages that show daily puzzles.

ALTER TABLE games ADD COLUMN practice TEXT;  -- 'lesson' or 'position', if it was begun from one

-- What an analysis board or an explanation shows. A row never changes, and its key is a hash of it.
CREATE TABLE saved_lines (
    key       TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    kind      TEXT NOT NULL,  -- 'board', 'explanation' or 'shared'
    saved_at  REAL NOT NULL,
    variant   TEXT NOT NULL,
    start     TEXT,           -- NULL for the usual one
    main      TEXT NOT NULL,
    branch    TEXT NOT NULL,  -- a second line from the same start, or ''
    bottom    TEXT NOT NULL,
    origin    TEXT NOT NULL,  -- the control that leads back to an explanation, or ''
    UNIQUE (key, player_id, kind)
);
CREATE INDEX saved_lines_by_player ON saved_lines (player_id, kind);

CREATE TABLE lessons_done (
    player_id INTEGER NOT NULL REFERENCES players,
    game      TEXT NOT NULL,
    lesson    TEXT NOT NULL,
    PRIMARY KEY (player_id, game, lesson)
) WITHOUT ROWID;

CREATE TABLE puzzle_stock (
    id         INTEGER PRIMARY KEY,  -- a hash of its position, so no restore can reuse it
    game       TEXT NOT NULL,
    exercise   TEXT NOT NULL,        -- JSON
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL
);
CREATE INDEX puzzle_stock_by_rating ON puzzle_stock (game, rating);

CREATE TABLE puzzle_attempts (
    player_id INTEGER NOT NULL REFERENCES players,
    puzzle_id INTEGER NOT NULL REFERENCES puzzle_stock,
    shown_at  REAL NOT NULL,
    solved    INTEGER,  -- at the first try; NULL until that is over
    PRIMARY KEY (player_id, puzzle_id)
) WITHOUT ROWID;

CREATE TABLE puzzle_ratings (
    player_id  INTEGER NOT NULL REFERENCES players,
    game       TEXT NOT NULL,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    solved     INTEGER NOT NULL,
    tried      INTEGER NOT NULL,
    PRIMARY KEY (player_id, game)
) WITHOUT ROWID;

-- A channel's latest daily puzzle.
CREATE TABLE puzzle_posts (
    place_id INTEGER PRIMARY KEY REFERENCES places,
    day      INTEGER NOT NULL,
    game     TEXT NOT NULL,
    message  TEXT NOT NULL,
    solvers  INTEGER NOT NULL,  -- as the message says
    is_stale INTEGER NOT NULL
);
CREATE INDEX puzzle_posts_stale ON puzzle_posts (place_id) WHERE is_stale;
