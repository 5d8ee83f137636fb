-- Recovering from damage, a restore, a join that can't be shown, and a blocked person's erasure.

-- When it was found not to replay. Nothing is done for it until it does again.
ALTER TABLE games ADD COLUMN set_aside_at REAL;
CREATE INDEX games_set_aside ON games (id) WHERE set_aside_at IS NOT NULL;

-- Its host's, where neither the channel nor the server has one.
ALTER TABLE games ADD COLUMN board_language TEXT;

-- Random. With the row's id, which a restore may give out again, it identifies the row's post.
ALTER TABLE boards ADD COLUMN salt TEXT NOT NULL DEFAULT '';
ALTER TABLE notices ADD COLUMN salt TEXT NOT NULL DEFAULT '';

-- A table's code and deadline, kept after it is joined in case the guest's channel can't show it.
ALTER TABLE games ADD COLUMN table_code TEXT;
ALTER TABLE games ADD COLUMN table_deadline REAL;

-- Blocks on someone who has since been forgotten. They hold again if that person comes back.
CREATE TABLE dormant_blocks (
    fingerprint BLOB NOT NULL,  -- a keyed hash of the blocked person's platform and user id
    player_id   INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (fingerprint, player_id)
) WITHOUT ROWID;

CREATE INDEX dormant_blocks_by_player ON dormant_blocks (player_id);

INSERT INTO keys VALUES ('fingerprints', randomblob(32));
