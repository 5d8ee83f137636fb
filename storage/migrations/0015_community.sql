-- The rival's strength in this game, from 0 to 3. NULL against anyone else.
ALTER TABLE games ADD COLUMN strength REAL;

-- In a game that a channel plays together, the seconds that a vote runs for. Otherwise 0.
ALTER TABLE games ADD COLUMN vote_time INTEGER NOT NULL DEFAULT 0;

-- The vote on a game's next move, from when its first ballot is cast.
CREATE TABLE polls (
    game_id   INTEGER PRIMARY KEY REFERENCES games,
    ends_at   REAL NOT NULL,
    redraw_at REAL  -- when the board is to show ballots that it doesn't yet
);

-- Ballots on the next move, and on the last, which tell who is expected to vote again.
CREATE TABLE votes (
    id         INTEGER PRIMARY KEY,  -- in the order in which they were cast
    game_id    INTEGER NOT NULL REFERENCES games,
    player_id  INTEGER NOT NULL REFERENCES players,
    is_current INTEGER NOT NULL,
    move       TEXT NOT NULL,
    UNIQUE (game_id, is_current, player_id)
);
CREATE INDEX votes_by_player ON votes (player_id);

-- The achievements that the seat's player earned in this game, with spaces between.
ALTER TABLE seats ADD COLUMN earned TEXT;
CREATE INDEX seats_that_earned ON seats (player_id) WHERE earned IS NOT NULL;

-- People who have asked to be told when a table opens in a channel.
CREATE TABLE table_alerts (
    place_id  INTEGER NOT NULL REFERENCES places,
    player_id INTEGER NOT NULL REFERENCES players,
    is_on     INTEGER NOT NULL DEFAULT 1,
    told_at   REAL NOT NULL DEFAULT 0,
    due_table INTEGER,  -- the game that they are about to be told of
    PRIMARY KEY (place_id, player_id)
) WITHOUT ROWID;
CREATE INDEX table_alerts_by_player ON table_alerts (player_id);
CREATE INDEX table_alerts_due ON table_alerts (place_id) WHERE due_table IS NOT NULL;

-- The platform's id of the role that a channel's champion is given.
CREATE TABLE champion_roles (
    place_id INTEGER PRIMARY KEY REFERENCES places,
    role     TEXT NOT NULL
);

-- Those whom the bot has given a role. A row outlasts its player, until the role is taken back.
CREATE TABLE role_holders (
    place_id INTEGER NOT NULL REFERENCES places,
    role     TEXT NOT NULL,
    user     TEXT NOT NULL,
    PRIMARY KEY (place_id, role, user)
) WITHOUT ROWID;
