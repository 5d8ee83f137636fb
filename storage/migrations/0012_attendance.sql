-- Who has shown up to a tournament, whose trophies are voided, and a weekly start's local time.

ALTER TABLE games ADD COLUMN north_here INTEGER NOT NULL DEFAULT 0;  -- said so before their turn

ALTER TABLE entries ADD COLUMN showed_up INTEGER NOT NULL DEFAULT 0;    -- to any of their games
ALTER TABLE entries ADD COLUMN missed_last INTEGER NOT NULL DEFAULT 0;  -- their latest game
ALTER TABLE entries ADD COLUMN voided_by TEXT NOT NULL DEFAULT '';      -- ids in moderation_log
CREATE INDEX entries_voided ON entries (tournament_id) WHERE voided_by != '';

-- The date and time that were asked for, with no zone. The clocks may have skipped that time.
ALTER TABLE tournaments ADD COLUMN local_start TEXT;

-- Tournaments that have ended keep their standings.
UPDATE entries SET showed_up = 1 WHERE number AND status != 'no-show'
    AND (SELECT deadline IS NULL FROM tournaments WHERE id = tournament_id);

-- In the others, someone has shown up if they have moved, resigned or agreed a draw.
UPDATE entries SET showed_up = 1
WHERE (SELECT stage = 'playing' FROM tournaments WHERE id = tournament_id) AND (
    EXISTS (
        SELECT 1 FROM seats JOIN games ON games.id = game_id
        WHERE seats.player_id = entries.player_id AND games.tournament_id = entries.tournament_id
          AND (
            reason = 'agreed' OR reason = 'resigned' AND winner != side AND status != 'left'
            OR CASE
                WHEN side = iif(variant LIKE 'kihin%', 'north', 'south') THEN moves != ''
                WHEN variant LIKE 'intermedium%' THEN instr(moves, ' ')
                ELSE moves GLOB '*[a-f]*'  -- only the second player's moves are in lower case
            END
          )
    )
    -- A corrected result needs no game, and a forgotten player has no seats to go by.
    OR EXISTS (
        SELECT 1 FROM pairings
        WHERE pairings.tournament_id = entries.tournament_id AND number IN (south, north)
          AND verdict IN ('south', 'draw', 'north') AND (ruling = 'correction' OR player_id IS NULL)
    )
);

-- People whose games were voided before now lose the trophies that those games won.
UPDATE entries SET trophy = NULL, voided_by = voids.orders FROM (
    SELECT tournament_id, player_id, replace(group_concat(DISTINCT log.id), ',', ' ') AS orders
    FROM seats JOIN games ON games.id = game_id JOIN moderation_log AS log ON log.id = voided_by
    WHERE voided_by NOT NULL AND (subject_id = player_id OR log.game = game_id AND winner = side)
    GROUP BY tournament_id, player_id
) AS voids
WHERE voids.tournament_id = entries.tournament_id AND voids.player_id = entries.player_id;
