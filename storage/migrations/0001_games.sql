-- Times are seconds since the Unix epoch.

CREATE TABLE servers (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    key      TEXT NOT NULL,  -- the platform's id for the server or workspace
    UNIQUE (platform, key)
);

CREATE TABLE places (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers,
    channel   TEXT NOT NULL,  -- '' stands for the whole server, and holds its ratings
    UNIQUE (server_id, channel)
);

CREATE TABLE players (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    user     TEXT NOT NULL,
    UNIQUE (platform, user)
);

-- People go by different names on different servers.
CREATE TABLE members (
    player_id INTEGER NOT NULL REFERENCES players,
    server_id INTEGER NOT NULL REFERENCES servers,
    name      TEXT NOT NULL,
    PRIMARY KEY (player_id, server_id)
) WITHOUT ROWID;

-- A challenge is a game in its first phase, so one message follows it from offer to result.
CREATE TABLE games (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    variant     TEXT NOT NULL,
    phase       TEXT NOT NULL,
    host        TEXT NOT NULL,     -- the side of whoever asked for the game
    sides_drawn INTEGER NOT NULL,  -- by lot, and kept secret until play starts
    created_at  REAL NOT NULL,
    revision    INTEGER NOT NULL,
    moves       TEXT NOT NULL,     -- separated by spaces
    unrated     TEXT,              -- why, or NULL for a rated game
    thinking    INTEGER NOT NULL,  -- the computer is to move
    deadline    REAL,
    ended_at    REAL,
    winner      TEXT,
    reason      TEXT,
    rematch_by  TEXT,
    rematch_id  INTEGER
);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_thinking ON games (id) WHERE thinking;

-- A seat holds a player or a computer level.
CREATE TABLE seats (
    game_id   INTEGER NOT NULL REFERENCES games,
    side      TEXT NOT NULL,
    place_id  INTEGER NOT NULL REFERENCES places,
    player_id INTEGER REFERENCES players,
    level     TEXT,
    result    TEXT,  -- NULL until the game or the offer ends
    PRIMARY KEY (game_id, side)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_id, result, place_id) WHERE player_id IS NOT NULL;

CREATE TABLE boards (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id  INTEGER NOT NULL REFERENCES games,
    place_id INTEGER NOT NULL REFERENCES places,
    thread   TEXT NOT NULL,
    message  TEXT,              -- NULL until it has been posted
    shown    INTEGER NOT NULL,  -- the message shows this revision or a later one
    retired  INTEGER NOT NULL DEFAULT 0,
    due_at   REAL,              -- when to bring it up to date; NULL if current or given up on
    failures INTEGER NOT NULL DEFAULT 0,
    obstacle TEXT               -- why the last attempt failed
);
CREATE INDEX boards_by_game ON boards (game_id);
CREATE INDEX boards_due ON boards (due_at) WHERE due_at IS NOT NULL;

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
    PRIMARY KEY (place_id, ladder, player_id)
) WITHOUT ROWID;
CREATE INDEX ratings_ranked ON ratings (place_id, ladder, rating DESC, player_id, played_at);

-- Each row holds the inputs of one rating change, so that the table above can be rebuilt.
CREATE TABLE ledger (
    id                 INTEGER PRIMARY KEY,
    game_id            INTEGER NOT NULL REFERENCES games,
    place_id           INTEGER NOT NULL REFERENCES places,
    ladder             TEXT NOT NULL,
    player_id          INTEGER NOT NULL REFERENCES players,
    at                 REAL NOT NULL,
    score              REAL NOT NULL,
    opponent_rating    REAL NOT NULL,
    opponent_deviation REAL NOT NULL,
    rating_before      REAL NOT NULL,
    rating_after       REAL NOT NULL,
    deviation_after    REAL NOT NULL,
    UNIQUE (game_id, player_id, place_id)
);
CREATE INDEX ledger_by_player ON ledger (player_id, place_id, ladder);

-- Picture URLs stay in old messages, so the key that signs them must outlive every token.
CREATE TABLE keys (
    name  TEXT PRIMARY KEY,
    value BLOB NOT NULL
) WITHOUT ROWID;
INSERT INTO keys VALUES ('pictures', randomblob(32));
