from hypothesis import given
from hypothesis import strategies as st

from bot.games.catalogue import DEFAULT
from bot.games.position import Line
from bot.service import history_cache
from tests.steps import recorded_moves

MOVES = tuple(recorded_moves("kalah", "south"))


@given(st.lists(st.integers(0, 8)))
def test_it_agrees_with_a_plain_replay_in_any_order(lengths):
    remembered = history_cache.HistoryCache()
    for length in lengths:
        assert remembered.history(Line.of(DEFAULT, MOVES[:length])) == DEFAULT.replay(
            MOVES[:length]
        )


def test_it_forgets_the_oldest(monkeypatch):
    monkeypatch.setattr(history_cache, "MOST_MOVES", 50)
    remembered = history_cache.HistoryCache()
    first = remembered.history(Line.of(DEFAULT, MOVES[:20]))[0]
    assert remembered.history(Line.of(DEFAULT, MOVES[:21]))[0] is first
    remembered.history(Line.of(DEFAULT, MOVES[:30]))
    assert remembered.history(Line.of(DEFAULT, MOVES[:21]))[0] is not first
