-- Damaged games, posts that stay distinct after a restore, and a game's own language.

-- When it was found not to replay. Nothing is done for it until it does again.
ALTER TABLE games ADD COLUMN set_aside_at REAL;
CREATE INDEX games_set_aside ON games (id) WHERE set_aside_at IS NOT NULL;

-- Its host's, where neither the channel nor the server has one.
ALTER TABLE games ADD COLUMN board_language TEXT;

-- Random. With the row's id, which a restore may give out again, it identifies the row's post.
ALTER TABLE boards ADD COLUMN salt TEXT NOT NULL DEFAULT '';
ALTER TABLE notices ADD COLUMN salt TEXT NOT NULL DEFAULT '';
