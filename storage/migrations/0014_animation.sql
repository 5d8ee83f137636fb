-- A channel whose boards are pictures may have them play each turn.

ALTER TABLE places ADD COLUMN animated INTEGER NOT NULL DEFAULT 1;
