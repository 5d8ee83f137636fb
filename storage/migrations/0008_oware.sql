-- Oware's repetition rule has changed, so a game that has begun keeps the old rule under a new id.
-- An offer that is still open will be played by the new rule.

UPDATE games SET variant = 'oware:any-repetition'
WHERE variant = 'oware' AND phase IN ('playing', 'finished');
