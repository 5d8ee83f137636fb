PRAGMA application_id = 1835950956;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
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
, wants_thread INTEGER NOT NULL DEFAULT 0);
INSERT INTO "boards" VALUES(1,1,2,'','board-1',64,0,NULL,0,NULL,0);
INSERT INTO "boards" VALUES(2,2,2,'','board-2',63,0,NULL,0,NULL,0);
INSERT INTO "boards" VALUES(3,3,2,'','board-3',0,0,NULL,0,NULL,0);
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
, code TEXT, clock INTEGER NOT NULL DEFAULT 0, deadline_place_id INTEGER, started_at REAL, waiter_seen_at REAL, proposal TEXT, proposed_by TEXT, assisted INTEGER NOT NULL DEFAULT 0);
INSERT INTO "games" VALUES(1,'oware','finished','south',0,1.79821258587239217758e+09,64,'E b F e E c C a B e D a E a F b C d F c E d D e E f D a A c C f D e F b E d A f C c A e F d D f E e F f A a B b C c D d E e F',NULL,0,NULL,1.79821258658561134334e+09,NULL,'repetition',NULL,NULL,NULL,259200,NULL,1.79821258588000416761e+09,1.79821258657579278938e+09,NULL,NULL,0);
INSERT INTO "games" VALUES(2,'oware','playing','south',0,1.79821258659624814988e+09,63,'E b F e E c C a B e D a E a F b C d F c E d D e E f D a A c C f D e F b E d A f C c A e F d D f E e F f A a B b C c D d E e',NULL,0,1.79847178749361920357e+09,NULL,NULL,NULL,NULL,NULL,NULL,259200,2,1.79821258660396027565e+09,1.79821258749361920356e+09,NULL,NULL,0);
INSERT INTO "games" VALUES(3,'oware','offered','south',0,1.79821258750863575935e+09,0,'',NULL,0,1.79829898750863575928e+09,NULL,NULL,NULL,NULL,NULL,NULL,259200,2,NULL,NULL,NULL,NULL,0);
CREATE TABLE heartbeats (
    platform TEXT PRIMARY KEY,
    at       REAL NOT NULL
) WITHOUT ROWID;
INSERT INTO "heartbeats" VALUES('terminal',1.79821258586416435247e+09);
CREATE TABLE keys (
    name  TEXT PRIMARY KEY,
    value BLOB NOT NULL
) WITHOUT ROWID;
INSERT INTO "keys" VALUES('pictures',X'A2D7768CE947661C761F88F2DE2D56C4D8F4E5B858A1DD5025DF5337BCDBE5A4');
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
INSERT INTO "ledger" VALUES(1,1,2,'oware',1,1.79821258658561134334e+09,0.5,1500.0,350.0,1500.0,1500.0,2.90318961613842702728e+02);
INSERT INTO "ledger" VALUES(2,1,2,'oware',2,1.79821258658561134334e+09,0.5,1500.0,350.0,1500.0,1500.0,2.90318961613842702728e+02);
INSERT INTO "ledger" VALUES(3,1,1,'oware',1,1.79821258658561134334e+09,0.5,1500.0,350.0,1500.0,1500.0,2.90318961613842702728e+02);
INSERT INTO "ledger" VALUES(4,1,1,'oware',2,1.79821258658561134334e+09,0.5,1500.0,350.0,1500.0,1500.0,2.90318961613842702728e+02);
CREATE TABLE members (
    player_id INTEGER NOT NULL REFERENCES players,
    server_id INTEGER NOT NULL REFERENCES servers,
    name      TEXT NOT NULL,
    PRIMARY KEY (player_id, server_id)
) WITHOUT ROWID;
INSERT INTO "members" VALUES(1,1,'alice');
INSERT INTO "members" VALUES(2,1,'bob');
INSERT INTO "members" VALUES(3,1,'carol');
INSERT INTO "members" VALUES(4,1,'dave');
CREATE TABLE notices (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id  INTEGER NOT NULL REFERENCES games,
    side     TEXT NOT NULL,
    place_id INTEGER NOT NULL REFERENCES places,
    kind     TEXT NOT NULL,
    due_at   REAL NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "notices" VALUES(251,2,'south',2,'reminder',1.79840698749361920351e+09,0);
INSERT INTO "notices" VALUES(252,2,'south',2,'turn',1.79821288748044276232e+09,0);
CREATE TABLE places (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers,
    channel   TEXT NOT NULL, language TEXT, pictures INTEGER NOT NULL DEFAULT 1, default_game TEXT NOT NULL DEFAULT 'kalah', default_clock INTEGER NOT NULL DEFAULT 259200, threads INTEGER NOT NULL DEFAULT 0, links INTEGER NOT NULL DEFAULT 1, daily_puzzle TEXT, puzzle_posted INTEGER NOT NULL DEFAULT 0,  -- '' stands for the whole server, and holds its ratings
    UNIQUE (server_id, channel)
);
INSERT INTO "places" VALUES(1,1,'',NULL,1,'kalah',259200,0,1,NULL,0);
INSERT INTO "places" VALUES(2,1,'general',NULL,1,'kalah',259200,0,1,NULL,0);
CREATE TABLE platform_records (
    platform TEXT NOT NULL,
    kind     TEXT NOT NULL,
    key      TEXT NOT NULL,
    value    TEXT NOT NULL,
    saved_at REAL NOT NULL,
    PRIMARY KEY (platform, kind, key)
) WITHOUT ROWID;
CREATE TABLE players (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    user     TEXT NOT NULL, own_language TEXT, notices INTEGER NOT NULL DEFAULT 1, challenges INTEGER NOT NULL DEFAULT 1,
    UNIQUE (platform, user)
);
INSERT INTO "players" VALUES(1,'terminal','alice',NULL,1,1);
INSERT INTO "players" VALUES(2,'terminal','bob',NULL,1,1);
INSERT INTO "players" VALUES(3,'terminal','carol',NULL,1,1);
INSERT INTO "players" VALUES(4,'terminal','dave',NULL,1,1);
CREATE TABLE puzzle_answers (
    player_id INTEGER NOT NULL REFERENCES players,
    day       INTEGER NOT NULL,
    game      TEXT NOT NULL,
    solved    INTEGER NOT NULL,
    PRIMARY KEY (player_id, day, game)
) WITHOUT ROWID;
CREATE TABLE puzzles (
    day    INTEGER NOT NULL,
    game   TEXT NOT NULL,
    puzzle TEXT NOT NULL,  -- JSON
    PRIMARY KEY (day, game)
) WITHOUT ROWID;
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
INSERT INTO "ratings" VALUES(1,'oware',1,1500.0,2.90318961613842702728e+02,5.9998961443143539185e-02,1500.0,0,1,0,1.79821258658561134334e+09);
INSERT INTO "ratings" VALUES(1,'oware',2,1500.0,2.90318961613842702728e+02,5.9998961443143539185e-02,1500.0,0,1,0,1.79821258658561134334e+09);
INSERT INTO "ratings" VALUES(2,'oware',1,1500.0,2.90318961613842702728e+02,5.9998961443143539185e-02,1500.0,0,1,0,1.79821258658561134334e+09);
INSERT INTO "ratings" VALUES(2,'oware',2,1500.0,2.90318961613842702728e+02,5.9998961443143539185e-02,1500.0,0,1,0,1.79821258658561134334e+09);
CREATE TABLE reviews (
    game_id  INTEGER PRIMARY KEY REFERENCES games,
    verdicts TEXT NOT NULL  -- JSON, one for each move
);
CREATE TABLE seats (
    game_id   INTEGER NOT NULL REFERENCES games,
    side      TEXT NOT NULL,
    place_id  INTEGER NOT NULL REFERENCES places,
    player_id INTEGER REFERENCES players,
    level     TEXT,
    result    TEXT,  -- NULL until the game or the offer ends
    PRIMARY KEY (game_id, side)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,'north',2,2,NULL,'draw');
INSERT INTO "seats" VALUES(1,'south',2,1,NULL,'draw');
INSERT INTO "seats" VALUES(2,'north',2,2,NULL,NULL);
INSERT INTO "seats" VALUES(2,'south',2,1,NULL,NULL);
INSERT INTO "seats" VALUES(3,'north',2,4,NULL,NULL);
INSERT INTO "seats" VALUES(3,'south',2,3,NULL,NULL);
CREATE TABLE servers (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    key      TEXT NOT NULL, locale TEXT, removed_at REAL,  -- the platform's id for the server or workspace
    UNIQUE (platform, key)
);
INSERT INTO "servers" VALUES(1,'terminal','local','en',NULL);
CREATE TABLE wrong_codes (
    player_id INTEGER NOT NULL REFERENCES players,
    at        REAL NOT NULL
);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_thinking ON games (id) WHERE thinking;
CREATE INDEX seats_by_player ON seats (player_id, result, place_id) WHERE player_id IS NOT NULL;
CREATE INDEX boards_by_game ON boards (game_id);
CREATE INDEX boards_due ON boards (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ratings_ranked ON ratings (place_id, ladder, rating DESC, player_id, played_at);
CREATE INDEX ledger_by_player ON ledger (player_id, place_id, ladder);
CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at IS NOT NULL;
CREATE INDEX members_by_server ON members (server_id);
CREATE INDEX ratings_by_player ON ratings (player_id);
CREATE UNIQUE INDEX games_by_code ON games (code) WHERE code IS NOT NULL;
CREATE INDEX seats_by_place ON seats (place_id, result);
CREATE INDEX notices_by_game ON notices (game_id);
CREATE INDEX notices_due ON notices (due_at);
CREATE INDEX wrong_codes_by_player ON wrong_codes (player_id);
CREATE INDEX platform_records_by_age ON platform_records (platform, kind, saved_at);
CREATE INDEX places_by_puzzle ON places (puzzle_posted) WHERE daily_puzzle IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('servers',4);
INSERT INTO "sqlite_sequence" VALUES('places',8);
INSERT INTO "sqlite_sequence" VALUES('players',4);
INSERT INTO "sqlite_sequence" VALUES('games',3);
INSERT INTO "sqlite_sequence" VALUES('boards',3);
INSERT INTO "sqlite_sequence" VALUES('notices',252);
COMMIT;
