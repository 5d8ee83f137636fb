import pickle
import subprocess
import sys
from collections import Counter
from functools import partial
from itertools import combinations

import pytest
from gacrux.berger import bergertables
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.tournaments.pairing.event import Format, Pairing, Verdict, format_for, rounds_for
from bot.features.tournaments.pairing.rounds import next_round
from bot.features.tournaments.pairing.standings import standings
from tests.bot.features.tournaments.pairing.events import (
    after_round,
    eventful_rounds,
    new_event,
    played_out,
    with_entrant,
    with_late_entrant,
)
from tests.conftest import ROOT

PLAYED = {Verdict.SOUTH_WON, Verdict.DRAWN, Verdict.NORTH_WON}


def tables(pairings):
    return [(p.south, p.north) for p in pairings]


def players_in(pairings):
    return [player for table in tables(pairings) for player in table if player]


@pytest.mark.parametrize("system", Format)
@settings(max_examples=30, deadline=None)
@given(players=st.integers(2, 13), random=st.randoms(use_true_random=True))
def test_an_event_keeps_its_rules_whoever_comes_goes_or_forfeits(system, players, random):
    for number, event in enumerate(eventful_rounds(new_event(system, players), random), 1):
        assert number == event.rounds_paired <= event.rounds

        latest = [p for p in event.pairings if p.round == number]
        seated = players_in(latest)
        assert len(seated) == len(set(seated))
        assert set(players_in(p for p in latest if p.verdict in PLAYED)) <= event.active
        if system is Format.SWISS:
            assert set(seated) == event.active

        # FIDE lets a Swiss pair meet again if their game was never played.
        met = [p for p in event.pairings if system is not Format.SWISS or p.verdict in PLAYED]
        pairs = [frozenset(table) for table in tables(met) if table[1]]
        assert len(pairs) == len(set(pairs))

        verdicts = Counter(p.verdict for p in event.pairings)
        scoreless = verdicts[Verdict.NOT_PLAYED]
        scoreless += verdicts[Verdict.BYE] if system is Format.ROUND_ROBIN else 0
        assert sum(s.points for s in standings(event)) == len(event.pairings) - scoreless


def test_the_size_of_the_field_picks_the_format_and_its_length():
    assert [format_for(7), format_for(8)] == [Format.ROUND_ROBIN, Format.SWISS]
    assert [rounds_for(Format.ROUND_ROBIN, n) for n in (2, 5, 6)] == [1, 5, 5]
    assert [rounds_for(Format.SWISS, n) for n in (2, 8, 9, 256)] == [1, 3, 4, 8]


@pytest.mark.parametrize("system", Format)
def test_an_event_ends_when_only_one_player_is_left(system):
    event = with_entrant(after_round(new_event(system, 3)), 2, withdrawn=True)
    assert next_round(event)
    assert next_round(with_entrant(event, 3, withdrawn=True)) == []


@pytest.mark.parametrize("players", range(2, 17, 2))
def test_a_round_robin_follows_the_berger_tables(players):
    rounds = bergertables(players)["pairing"].values()
    expected = [(table["white"], table["black"]) for each in rounds for table in each.values()]
    assert tables(played_out(new_event(Format.ROUND_ROBIN, players)).pairings) == expected


def test_in_an_odd_round_robin_everyone_meets_and_sits_out_once():
    pairings = played_out(new_event(Format.ROUND_ROBIN, 7)).pairings
    games = [tuple(sorted(table)) for table in tables(pairings) if table[1]]
    assert sorted(games) == list(combinations(range(1, 8), 2))
    assert sorted(p.south for p in pairings if p.verdict is Verdict.BYE) == list(range(1, 8))


def test_a_round_robin_forfeits_the_games_of_those_who_withdrew():
    event = new_event(Format.ROUND_ROBIN, 8)
    for number in (1, 7, 3, 6):
        event = with_entrant(event, number, withdrawn=True)
    assert next_round(event) == [
        Pairing(1, 1, 8, Verdict.NORTH_BY_FORFEIT),
        Pairing(1, 2, 7, Verdict.SOUTH_BY_FORFEIT),
        Pairing(1, 3, 6, Verdict.NOT_PLAYED),
        Pairing(1, 4, 5),
    ]


def test_a_knockout_gives_its_byes_to_the_top_seeds():
    assert next_round(new_event(Format.KNOCKOUT, 6)) == [
        Pairing(1, 1, None, Verdict.BYE),
        Pairing(1, 4, 5),
        Pairing(1, 2, None, Verdict.BYE),
        Pairing(1, 3, 6),
    ]


def test_the_top_two_of_256_seeds_meet_in_the_final():
    pairings = played_out(new_event(Format.KNOCKOUT, 256)).pairings
    assert all(p.south + p.north == 2 ** (9 - p.round) + 1 for p in pairings)
    assert len(pairings) == 255


def test_in_a_knockout_south_goes_to_whoever_has_had_it_less():
    event = after_round(
        new_event(Format.KNOCKOUT, 4),
        lambda p: Verdict.SOUTH_WON if p.south == 1 else Verdict.NORTH_WON,
    )
    assert next_round(event) == [Pairing(2, 3, 1)]


def test_a_draw_in_a_knockout_lets_the_higher_seed_through():
    event = played_out(new_event(Format.KNOCKOUT, 4), lambda _: Verdict.DRAWN)
    assert set(players_in(event.pairings[-1:])) == {1, 2}


def test_a_knockout_pairing_that_nobody_played_leaves_a_bye_behind():
    event = after_round(
        new_event(Format.KNOCKOUT, 8),
        lambda p: Verdict.NOT_PLAYED if p.south == 1 else Verdict.SOUTH_WON,
    )
    assert next_round(event) == [Pairing(2, 4, None, Verdict.BYE), Pairing(2, 2, 3)]


def test_a_finalist_who_withdraws_forfeits_the_final():
    event = with_entrant(after_round(new_event(Format.KNOCKOUT, 4)), 1, withdrawn=True)
    assert next_round(event) == [Pairing(2, 1, 2, Verdict.NORTH_BY_FORFEIT)]


def test_a_swiss_starts_with_the_top_half_against_the_bottom_half():
    pairings = next_round(new_event(Format.SWISS, 9))
    assert tables(pairings) == [(1, 5), (6, 2), (3, 7), (8, 4), (9, None)]
    assert [p.verdict for p in pairings] == [None] * 4 + [Verdict.BYE]


def test_a_late_entrant_is_not_paired_before_their_first_round():
    event = with_late_entrant(after_round(new_event(Format.SWISS, 8)))
    assert 9 in players_in(next_round(event))
    assert 9 not in players_in(next_round(with_entrant(event, 9, first_round=3)))


def test_a_swiss_ends_early_when_everyone_has_met():
    assert played_out(new_event(Format.SWISS, 4, rounds=5)).rounds_paired == 3


def test_a_worker_pairs_a_swiss_the_same_way_and_leaves_no_trace(tmp_path):
    event = after_round(after_round(new_event(Format.SWISS, 11)))
    worker = f"""
import pickle, sys
sys.path.insert(0, {str(ROOT)!r})
from bot.features.tournaments.pairing import exports, rounds, standings
assert "gacrux" not in sys.modules
call, expected = pickle.load(sys.stdin.buffer)
assert call() == expected
"""
    job = pickle.dumps((partial(next_round, event), next_round(event)))
    done = subprocess.run(
        [sys.executable, "-c", worker], input=job, cwd=tmp_path, capture_output=True, check=False
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert list(tmp_path.iterdir()) == []
