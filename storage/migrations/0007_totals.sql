-- Totals, so that stats, history and leaderboards need not count. All of it follows from `seats`,
-- `ledger` and `ratings`, and triggers keep it so. REPLACE fires no delete trigger, so it must
-- never be used on those tables. A player or a server on the platform 'erased' is being erased.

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
    number      INTEGER NOT NULL DEFAULT 0,  -- from 1, in the order of the key
    PRIMARY KEY (player_id, place_id, ended_at, game_id, side)
) WITHOUT ROWID;

CREATE VIEW counted_seats AS
SELECT mine.player_id, mine.place_id, coalesce(ended_at, 0) AS ended_at, mine.game_id, mine.side,
       substr(variant, 1, instr(variant || ':', ':') - 1) AS ladder,
       coalesce(theirs.level, '') AS level, theirs.player_id AS opponent_id, mine.result,
       0 AS number
FROM seats AS mine
JOIN games ON games.id = mine.game_id
JOIN seats AS theirs ON theirs.game_id = mine.game_id AND theirs.side != mine.side
WHERE +mine.player_id IS NOT NULL AND mine.result IN ('win', 'assisted-win', 'draw', 'loss');

CREATE TABLE tallies (
    player_id   INTEGER NOT NULL,
    place_id    INTEGER NOT NULL,
    opponent_id INTEGER NOT NULL,  -- 0 is everyone together
    ladder      TEXT NOT NULL,
    side        TEXT NOT NULL,
    level       TEXT NOT NULL,
    result      TEXT NOT NULL,
    games       INTEGER NOT NULL,
    PRIMARY KEY (player_id, place_id, opponent_id, ladder, side, level, result)
) WITHOUT ROWID;

-- The latest run of equal results against people.
CREATE TABLE streaks (
    player_id INTEGER NOT NULL,
    place_id  INTEGER NOT NULL,
    ladder    TEXT NOT NULL,
    result    TEXT NOT NULL,
    length    INTEGER NOT NULL,
    most_wins INTEGER NOT NULL,  -- in any run
    PRIMARY KEY (player_id, place_id, ladder)
) WITHOUT ROWID;

-- A ladder has three listings: its ranked players, those with too few games, and those who have
-- left the server or are banned. A trigger sets it, as no index covers a generated column.
ALTER TABLE ratings ADD COLUMN unlisted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN listing TEXT;
UPDATE ratings SET listing = ladder || CASE WHEN wins + draws + losses < 5 THEN ' new' ELSE '' END;
DROP INDEX ratings_ranked;
CREATE INDEX ratings_ranked ON ratings (place_id, listing, rating DESC, player_id, played_at);

-- A listing, cut into blocks of under 1,024 players. A rank is the sum of the blocks above, plus
-- a count within one. A block starts at (depth, tie_break), to be compared with (-rating,
-- player_id), and the first at -1e99, as a dump can't hold an infinity.
CREATE TABLE ladder_blocks (
    place_id  INTEGER NOT NULL,
    listing   TEXT NOT NULL,
    depth     REAL NOT NULL,
    tie_break INTEGER NOT NULL,
    players   INTEGER NOT NULL,
    active    INTEGER NOT NULL,  -- how many of them have played since...
    since     REAL NOT NULL,     -- ...this time, which is the same for a whole listing
    PRIMARY KEY (place_id, listing, depth, tie_break)
) WITHOUT ROWID;
CREATE INDEX ratings_by_age ON ratings (place_id, listing, played_at, rating);

-- From 1, for each player, place and ladder, so that a chart can pick its points.
ALTER TABLE ledger ADD COLUMN step INTEGER NOT NULL DEFAULT 0;

CREATE INDEX boards_by_place ON boards (place_id);

-- What is stored already.

INSERT INTO appearances
SELECT player_id, place_id, ended_at, game_id, side, ladder, level, opponent_id, result,
       row_number() OVER (PARTITION BY player_id, place_id ORDER BY ended_at, game_id, side)
FROM counted_seats;
CREATE UNIQUE INDEX appearances_by_game ON appearances (game_id, side);
CREATE INDEX appearances_by_number ON appearances (player_id, place_id, number);
CREATE INDEX appearances_against ON appearances (player_id, opponent_id, ended_at)
WHERE opponent_id IS NOT NULL;

INSERT INTO tallies
SELECT player_id, place_id, 0, ladder, side, level, result, count(*) FROM appearances
GROUP BY 1, 2, 4, 5, 6, 7;
INSERT INTO tallies
SELECT player_id, place_id, opponent_id, ladder, side, level, result, count(*) FROM appearances
WHERE opponent_id IS NOT NULL GROUP BY 1, 2, 3, 4, 5, 6, 7;

-- Set while many of a player's games are being changed, so that this is done once, afterwards.
ALTER TABLE players ADD COLUMN streaks_wait INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_with_streaks_waiting ON players (id) WHERE streaks_wait;

-- Inserting a row into this view works one streak out afresh.
CREATE VIEW streak_recounts (player_id, place_id, ladder) AS SELECT 0, 0, '' WHERE 0;
CREATE TRIGGER recount_streak INSTEAD OF INSERT ON streak_recounts
WHEN NOT EXISTS (SELECT 1 FROM players WHERE id = new.player_id AND streaks_wait) BEGIN
    DELETE FROM streaks
    WHERE player_id = new.player_id AND place_id = new.place_id AND ladder = new.ladder;
    INSERT INTO streaks
    SELECT new.player_id, new.place_id, new.ladder, result, count(*),
           max(count(*) * (result = 'win')) OVER ()
    FROM (
        -- Within a run, both row numbers rise together.
        SELECT result, number, row_number() OVER (ORDER BY number)
               - row_number() OVER (PARTITION BY result ORDER BY number) AS run
        FROM appearances
        WHERE player_id = new.player_id AND place_id = new.place_id AND ladder = new.ladder
          AND level = ''
    )
    GROUP BY result, run ORDER BY max(number) DESC LIMIT 1;
END;
INSERT INTO streak_recounts SELECT DISTINCT player_id, place_id, ladder FROM tallies;

INSERT INTO ladder_blocks
SELECT place_id, listing, CASE WHEN above = 0 THEN -1e99 ELSE -rating END,
       CASE WHEN above = 0 THEN 0 ELSE player_id END, players, active, since
FROM (
    -- The columns beside min() come from the row that it picks.
    SELECT place_id, listing, rating, player_id, min(above) AS above, count(*) AS players,
           sum(played_at >= since) AS active, since
    FROM (
        SELECT *, strftime('%s', 'now') - 60 * 86400 AS since,
               row_number() OVER (PARTITION BY place_id, listing ORDER BY rating DESC, player_id) - 1
               AS above
        FROM ratings
    )
    GROUP BY place_id, listing, above / 512
);

CREATE TABLE steps (id INTEGER PRIMARY KEY, step INTEGER NOT NULL);
INSERT INTO steps
SELECT id, row_number() OVER (PARTITION BY player_id, place_id, ladder ORDER BY id) FROM ledger
ORDER BY id;
UPDATE ledger SET step = (SELECT step FROM steps WHERE steps.id = ledger.id);
DROP TABLE steps;
DROP INDEX ledger_by_player;
CREATE INDEX ledger_by_player ON ledger (player_id, place_id, ladder, step);

-- From games and seats to appearances.

CREATE TRIGGER seat_added AFTER INSERT ON seats WHEN new.result IS NOT NULL BEGIN
    INSERT INTO appearances SELECT * FROM counted_seats WHERE game_id = new.game_id
    AND side NOT IN (SELECT side FROM appearances WHERE game_id = new.game_id);
END;

CREATE TRIGGER seat_changed AFTER UPDATE ON seats
WHEN coalesce(old.result, new.result) IS NOT NULL BEGIN
    DELETE FROM appearances WHERE game_id = old.game_id AND side = old.side;
    INSERT INTO appearances SELECT * FROM counted_seats
    WHERE game_id = new.game_id AND side = new.side;
    UPDATE appearances SET opponent_id = new.player_id
    WHERE game_id = new.game_id AND side != new.side AND opponent_id IS NOT new.player_id;
END;

CREATE TRIGGER seat_removed AFTER DELETE ON seats BEGIN
    DELETE FROM appearances WHERE game_id = old.game_id;
END;

CREATE TRIGGER game_changed AFTER UPDATE OF variant, ended_at ON games
WHEN new.ended_at IS NOT old.ended_at
  OR substr(new.variant, 1, instr(new.variant || ':', ':') - 1)
  != substr(old.variant, 1, instr(old.variant || ':', ':') - 1)
BEGIN
    DELETE FROM appearances WHERE game_id = new.id;
    INSERT INTO appearances SELECT * FROM counted_seats WHERE game_id = new.id;
END;

-- A request that began before its player was forgotten must not seat them again.
CREATE TRIGGER seat_for_nobody BEFORE INSERT ON seats
WHEN (SELECT platform FROM players WHERE id = new.player_id) = 'erased' BEGIN
    SELECT raise(ABORT, 'the player has been forgotten');
END;

-- From appearances to their numbers, tallies and streaks. A new one is nearly always the last,
-- so that nothing is renumbered or recounted.

CREATE TRIGGER appearance_added AFTER INSERT ON appearances BEGIN
    UPDATE appearances SET number = number + 1
    WHERE player_id = new.player_id AND place_id = new.place_id
      AND (ended_at, game_id, side) > (new.ended_at, new.game_id, new.side);
    UPDATE appearances SET number = coalesce(
        (SELECT number - 1 FROM appearances
         WHERE player_id = new.player_id AND place_id = new.place_id
           AND (ended_at, game_id, side) > (new.ended_at, new.game_id, new.side)
         ORDER BY ended_at, game_id, side LIMIT 1),
        (SELECT max(number) + 1 FROM appearances
         WHERE player_id = new.player_id AND place_id = new.place_id)
    ) WHERE game_id = new.game_id AND side = new.side;

    INSERT INTO tallies
    SELECT new.player_id, new.place_id, id, new.ladder, new.side, new.level, new.result, 1
    FROM (SELECT 0 AS id UNION ALL SELECT new.opponent_id) WHERE id IS NOT NULL
    ON CONFLICT (player_id, place_id, opponent_id, ladder, side, level, result)
    DO UPDATE SET games = games + 1;

    INSERT INTO streaks
    SELECT new.player_id, new.place_id, new.ladder, new.result, 1, new.result = 'win'
    WHERE new.level = ''
    ON CONFLICT (player_id, place_id, ladder) DO UPDATE SET
        result = new.result,
        length = length * (result = new.result) + 1,
        most_wins = max(most_wins, (new.result = 'win') * (length * (result = 'win') + 1));
    INSERT INTO streak_recounts SELECT new.player_id, new.place_id, new.ladder
    WHERE new.level = '' AND EXISTS (
        SELECT 1 FROM appearances WHERE player_id = new.player_id AND place_id = new.place_id
        AND (ended_at, game_id, side) > (new.ended_at, new.game_id, new.side)
        AND ladder = new.ladder AND level = ''
    );
END;

CREATE TRIGGER opponent_changed AFTER UPDATE OF opponent_id ON appearances BEGIN
    UPDATE tallies SET games = games - 1
    WHERE (player_id, place_id, opponent_id, ladder, side, level, result)
        = (old.player_id, old.place_id, old.opponent_id, old.ladder, old.side, old.level, old.result);
    INSERT INTO tallies
    SELECT new.player_id, new.place_id, new.opponent_id, new.ladder, new.side, new.level, new.result, 1
    WHERE new.opponent_id IS NOT NULL
    ON CONFLICT (player_id, place_id, opponent_id, ladder, side, level, result)
    DO UPDATE SET games = games + 1;
END;

CREATE TRIGGER appearance_removed AFTER DELETE ON appearances BEGIN
    UPDATE tallies SET games = games - 1
    WHERE player_id = old.player_id AND place_id = old.place_id
      AND opponent_id IN (0, old.opponent_id)
      AND (ladder, side, level, result) = (old.ladder, old.side, old.level, old.result);
END;

CREATE TRIGGER tally_emptied AFTER UPDATE ON tallies WHEN new.games = 0 BEGIN
    DELETE FROM tallies
    WHERE (player_id, place_id, opponent_id, ladder, side, level, result)
        = (new.player_id, new.place_id, new.opponent_id, new.ladder, new.side, new.level, new.result);
END;

-- Not during an erasure, which removes the rest too and would renumber them again and again.
CREATE TRIGGER gap_left AFTER DELETE ON appearances
WHEN (SELECT platform FROM players WHERE id = old.player_id) != 'erased'
 AND (SELECT platform FROM servers JOIN places ON server_id = servers.id
      WHERE places.id = old.place_id) != 'erased'
BEGIN
    UPDATE appearances SET number = number - 1
    WHERE player_id = old.player_id AND place_id = old.place_id AND number > old.number;
    INSERT INTO streak_recounts VALUES (old.player_id, old.place_id, old.ladder);
END;

-- From the ledger to its steps, and from ratings to blocks.

CREATE TRIGGER entry_added AFTER INSERT ON ledger BEGIN
    UPDATE ledger SET step = (
        SELECT max(step) + 1 FROM ledger
        WHERE player_id = new.player_id AND place_id = new.place_id AND ladder = new.ladder
    ) WHERE id = new.id;
END;

-- Inserting a row into this view adds a rating to its block, or with a change of -1 removes it.
CREATE VIEW block_changes (place_id, listing, rating, player_id, played_at, change) AS
SELECT 0, '', 0, 0, 0, 0 WHERE 0;
CREATE TRIGGER change_block INSTEAD OF INSERT ON block_changes BEGIN
    UPDATE ladder_blocks
    SET players = players + new.change, active = active + new.change * (new.played_at >= since)
    WHERE place_id = new.place_id AND listing = new.listing AND (depth, tie_break) = (
        SELECT depth, tie_break FROM ladder_blocks
        WHERE place_id = new.place_id AND listing = new.listing
          AND (depth, tie_break) <= (-new.rating, new.player_id)
        ORDER BY depth DESC, tie_break DESC LIMIT 1
    );
END;

-- A new row is in no listing yet, so the next trigger has nothing to take it out of.
CREATE TRIGGER rating_added AFTER INSERT ON ratings BEGIN
    UPDATE ratings SET rating = rating
    WHERE (place_id, ladder, player_id) = (new.place_id, new.ladder, new.player_id);
END;

CREATE TRIGGER rating_changed
AFTER UPDATE OF rating, played_at, wins, draws, losses, unlisted ON ratings BEGIN
    INSERT INTO block_changes
    VALUES (old.place_id, old.listing, old.rating, old.player_id, old.played_at, -1);
    UPDATE ratings SET listing = ladder || CASE
        WHEN unlisted THEN ' unlisted' WHEN wins + draws + losses < 5 THEN ' new' ELSE '' END
    WHERE (place_id, ladder, player_id) = (new.place_id, new.ladder, new.player_id);
    INSERT INTO ladder_blocks SELECT place_id, listing, -1e99, 0, 0, 0, 0 FROM ratings
    WHERE (place_id, ladder, player_id) = (new.place_id, new.ladder, new.player_id)
    ON CONFLICT DO NOTHING;
    INSERT INTO block_changes SELECT place_id, listing, rating, player_id, played_at, 1 FROM ratings
    WHERE (place_id, ladder, player_id) = (new.place_id, new.ladder, new.player_id);
END;

CREATE TRIGGER rating_removed AFTER DELETE ON ratings BEGIN
    INSERT INTO block_changes
    VALUES (old.place_id, old.listing, old.rating, old.player_id, old.played_at, -1);
END;

CREATE TRIGGER block_emptied AFTER UPDATE OF players ON ladder_blocks
WHEN new.players = 0 AND new.depth > -1e99 BEGIN
    DELETE FROM ladder_blocks
    WHERE (place_id, listing, depth, tie_break) = (new.place_id, new.listing, new.depth, new.tie_break);
END;

CREATE TRIGGER block_filled AFTER UPDATE OF players ON ladder_blocks WHEN new.players = 1024 BEGIN
    INSERT INTO ladder_blocks
    SELECT new.place_id, new.listing, -rating, player_id, 512,
           sum(played_at >= new.since) OVER (), new.since
    FROM (
        SELECT rating, player_id, played_at FROM ratings
        WHERE place_id = new.place_id AND listing = new.listing
          AND rating <= -new.depth AND (rating < -new.depth OR player_id >= new.tie_break)
        ORDER BY rating DESC, player_id LIMIT 512 OFFSET 512
    )
    ORDER BY rating DESC, player_id LIMIT 1;
    UPDATE ladder_blocks SET players = 512, active = active - (
        SELECT active FROM ladder_blocks WHERE place_id = new.place_id AND listing = new.listing
        AND (depth, tie_break) > (new.depth, new.tie_break) ORDER BY depth, tie_break LIMIT 1
    )
    WHERE (place_id, listing, depth, tie_break) = (new.place_id, new.listing, new.depth, new.tie_break);
END;
