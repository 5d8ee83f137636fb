-- Animated boards, a greeting for each new server, and the rating that players are shown.

ALTER TABLE places ADD COLUMN animated INTEGER NOT NULL DEFAULT 1;

ALTER TABLE servers ADD COLUMN greeted INTEGER NOT NULL DEFAULT 0;
UPDATE servers SET greeted = 1;

ALTER TABLE ledger ADD COLUMN shown_before REAL NOT NULL DEFAULT 0;
ALTER TABLE ledger ADD COLUMN shown_after REAL NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN shown REAL NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN shown_peak REAL NOT NULL DEFAULT 0;

-- Each shown rating depends on the one before, so this replays the ledger with the same
-- arithmetic as `shown_after` in bot/service/ratings/ledger.py.
CREATE TEMP TABLE links (id INTEGER PRIMARY KEY, next INTEGER, is_first INTEGER);
INSERT INTO links
SELECT id, lead(id) OVER career, lag(id) OVER career IS NULL FROM ledger WHERE step > 0
WINDOW career AS (PARTITION BY player_id, place_id, ladder ORDER BY id);

CREATE TEMP TABLE replayed (id INTEGER PRIMARY KEY, before REAL, after REAL, peak REAL);
WITH RECURSIVE course (id, next, before, after, peak) AS (
    SELECT NULL, id, NULL, 800.0, -1e9 FROM links WHERE is_first
    UNION ALL
    SELECT links.id, links.next, after, min(
        rating_after - min(rating_before - after, 2 * deviation_after),
        CASE WHEN score = 0 THEN after ELSE 1e9 END
    ), CASE WHEN before IS NULL THEN peak ELSE max(peak, after) END
    FROM course JOIN links ON links.id = course.next JOIN ledger ON ledger.id = links.id
)
INSERT INTO replayed SELECT id, before, after, max(peak, after) FROM course WHERE id NOT NULL;

UPDATE ledger SET (shown_before, shown_after) = (
    SELECT before, after FROM replayed WHERE replayed.id = ledger.id
) WHERE step > 0;

-- A ladder that is being recounted stands part-way through its ledger, so match on the rating.
UPDATE ratings SET (shown, shown_peak) = (
    SELECT coalesce(after, rating - 2 * deviation),
           coalesce(replayed.peak, rating - 2 * deviation)
    FROM (SELECT 1) LEFT JOIN replayed ON replayed.id = (
        SELECT max(id) FROM ledger INDEXED BY ledger_by_player
        WHERE (player_id, place_id, ladder) = (ratings.player_id, ratings.place_id, ratings.ladder)
          AND step > 0 AND rating_after = ratings.rating
    )
);
DROP TABLE links;
DROP TABLE replayed;

DROP INDEX ratings_ranked;
CREATE INDEX ratings_ranked ON ratings (place_id, ladder, unlisted, shown DESC, player_id, played_at);
