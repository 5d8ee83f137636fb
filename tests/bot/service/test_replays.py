from hypothesis import given
from hypothesis import strategies as st

from bot.games.catalogue import DEFAULT
from bot.service import replays
from tests.steps import recorded_moves

MOVES = tuple(recorded_moves("kalah", "south"))


@given(st.lists(st.integers(0, 8)))
def test_it_agrees_with_a_plain_replay_in_any_order(lengths):
    remembered = replays.Replays()
    for length in lengths:
        assert remembered.history(DEFAULT, MOVES[:length]) == DEFAULT.replay(MOVES[:length])


def test_it_forgets_the_oldest(monkeypatch):
    monkeypatch.setattr(replays, "MOST_MOVES", 50)
    remembered = replays.Replays()
    first = remembered.history(DEFAULT, MOVES[:20])[0]
    assert remembered.history(DEFAULT, MOVES[:21])[0] is first
    remembered.history(DEFAULT, MOVES[:30])
    assert remembered.history(DEFAULT, MOVES[:21])[0] is not first
