from dataclasses import replace
from random import Random

import pytest
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from bot.features.tournaments.pairing.event import Format, Verdict
from bot.features.tournaments.pairing.exports import trf_of
from bot.features.tournaments.pairing.results import RoundKind
from bot.features.tournaments.pairing.rounds import next_round
from bot.features.tournaments.pairing.standings import standings
from bot.features.tournaments.pairing.tie_breaks import TIE_BREAKS
from tests.bot.features.tournaments.pairing.events import (
    VERDICTS,
    after_round,
    eventful_rounds,
    new_event,
    played_out,
    with_entrant,
    with_late_entrant,
)


def ranks(event):
    return [(s.rank, s.entrant.number) for s in standings(event)]


def by_number(event):
    return {s.entrant.number: s for s in standings(event)}


def mid_round(event):
    return replace(event, pairings=(*event.pairings, *next_round(event)))


def checked_by_gacrux(event, names):
    reader = trf2json()
    reader.parse_file(trf_of(event, "Check").decode(), verbose=True)
    tournament = reader.get_tournament(1)
    system = "swiss" if event.format is Format.SWISS else "pre_determined"
    options = {"tiebreak": names, "check": True, system: True}
    checker = tiebreak(tournament, event.rounds_paired, options)
    return checker.compute_tiebreaks(tournament, options)["competitors"]


@pytest.mark.parametrize("players", [5, 9, 14])
def test_swiss_figures_and_ranks_are_those_of_fides_checker(players):
    for seed in range(6):
        for event in eventful_rounds(new_event(Format.SWISS, players, rounds=5), Random(seed)):
            theirs = checked_by_gacrux(event, ["PTS", "BH/C1", "BH", "SB"])
            assert {n: (s.rank, s.points, *s.tie_breaks) for n, s in by_number(event).items()} == {
                each["cid"]: (each["rank"], *each["tiebreakScore"]) for each in theirs
            }


@pytest.mark.parametrize("players", [4, 7, 12])
def test_round_robin_figures_and_ranks_are_those_of_fides_checker(players):
    for seed in range(6):
        for event in eventful_rounds(new_event(Format.ROUND_ROBIN, players), Random(seed)):
            ours = by_number(event)
            for theirs in checked_by_gacrux(event, ["PTS", "DE", "WIN", "SB"]):
                standing = ours[theirs["cid"]]
                points, _, wins, sonneborn_berger = theirs["tiebreakScore"]
                # Its figure for direct encounter is a place. The score is among the details.
                direct = float(theirs["tiebreakDetails"][1].get("1", 0))
                assert (standing.rank, standing.points) == (theirs["rank"], points)
                assert standing.tie_breaks == (direct, wins, sonneborn_berger)


def test_direct_encounter_is_applied_again_among_those_it_leaves_level():
    random = Random(81)
    event = played_out(new_event(Format.ROUND_ROBIN, 5), lambda _: random.choice(VERDICTS))
    theirs = checked_by_gacrux(event, ["PTS", "DE", "WIN", "SB"])
    assert ranks(event) == sorted((each["rank"], each["cid"]) for each in theirs)
    level = standings(event)[1:4]
    assert len({(s.points, s.tie_breaks) for s in level}) == 1
    assert len({s.rank for s in level}) > 1


def test_each_round_shows_what_it_adds_and_the_cut_round_adds_nothing():
    winner = standings(played_out(new_event(Format.SWISS, 4, rounds=3)))[0]
    assert [(r.opponent, r.parts) for r in winner.rounds] == [
        (3, (1, 1, 1)),
        (2, (2, 2, 2)),
        (4, (0, 0, 0)),
    ]
    second = standings(after_round(after_round(new_event(Format.SWISS, 4))))[1]
    assert [r.parts for r in second.rounds] == [(0, 0, 0), (2, 2, 0)]
    late = by_number(played_out(with_late_entrant(after_round(new_event(Format.SWISS, 8)))))[9]
    assert late.rounds[0].parts == (0, late.points, 0) != (0, 0, 0)


@pytest.mark.parametrize("system", Format)
def test_before_any_result_everyone_shares_first_place(system):
    event = new_event(system, 4)
    assert ranks(event) == ranks(mid_round(event)) == [(1, 1), (1, 2), (1, 3), (1, 4)]
    assert standings(event)[0].tie_breaks == (0,) * len(TIE_BREAKS[system])


def test_each_unplayed_round_says_what_it_was():
    event = after_round(new_event(Format.SWISS, 9), lambda _: Verdict.SOUTH_BY_FORFEIT)
    table = by_number(mid_round(with_late_entrant(with_entrant(event, 5, withdrawn=True))))
    assert [[r.kind for r in table[n].rounds] for n in (1, 5, 9, 10)] == [
        [RoundKind.WON_BY_FORFEIT, RoundKind.PLAYING],
        [RoundKind.LOST_BY_FORFEIT, RoundKind.WITHDRAWN],
        [RoundKind.BYE, RoundKind.PLAYING],
        [RoundKind.NOT_YET_ENTERED, RoundKind.BYE],
    ]


@pytest.mark.parametrize("system", Format)
def test_a_no_show_ranks_last_whatever_they_scored(system):
    event = with_entrant(played_out(new_event(system, 4)), 1, withdrawn=True, no_show=True)
    assert ranks(event)[-1] == (4, 1)


def test_a_knockout_ranks_players_by_how_far_they_got():
    event = played_out(new_event(Format.KNOCKOUT, 6))
    assert ranks(event) == [(1, 1), (2, 2), (3, 3), (3, 4), (5, 5), (5, 6)]
    assert [len(s.rounds) for s in standings(event)] == [3, 3, 2, 2, 1, 1]


def test_those_still_playing_in_a_knockout_rank_above_those_who_are_out():
    event = mid_round(new_event(Format.KNOCKOUT, 4))
    first, second = event.pairings
    event = replace(event, pairings=(replace(first, verdict=Verdict.NORTH_WON), second))
    assert ranks(event) == [(1, 4), (2, 2), (2, 3), (4, 1)]


def test_the_last_player_left_in_a_knockout_wins_it():
    event = after_round(new_event(Format.KNOCKOUT, 4))
    for number in (1, 3, 4):
        event = with_entrant(event, number, withdrawn=True)
    assert ranks(event) == [(1, 2), (2, 1), (3, 3), (3, 4)]
