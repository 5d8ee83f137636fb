"""Reading a pasted position: whatever play reaches is accepted, and the impossible is refused."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.catalogue import VARIANTS
from bot.games.errors import Flaw, ImpossiblePosition
from bot.games.outcome import Outcome, Reason
from bot.games.records.catalogue import notation_of
from bot.games.records.reading import read_position
from bot.games.sides import Side
from tests.bot.games.test_conformance import GAMES, choices, every_variant, wander

INTERMEDIUM = VARIANTS["intermedium"]
KALAH = "2,4,8,2,6,2,0/2,4,8,2,6,2,0 s"
KIHIN = "-,5,5,5,5,5,0/4,4,4,4,4,4,0 s"
STACKS = "a2:4,c4:2/a7:3 n"

IMPOSSIBLE = [
    ("togyzkumalak", "x,x,9,9,9,9,9,9,9,18/9,9,9,9,9,9,9,9,9,0 s", Flaw.BAD_TUZDYK),
    ("basic", "4,4,4,4,4,4,0/4,4,4,4,4,4,0 -", Flaw.RACE_NOT_WON),
    ("kalah", "", Flaw.UNREADABLE),
    ("kalah", "4,4,4,4,4,4,0/4,4,4,4,4,4,0", Flaw.UNREADABLE),
    ("kalah", "4,4,4,4,4,4 4,0/4,4,4,4,4,4,0 s", Flaw.UNREADABLE),
    ("kalah", "-4,4,4,4,4,4,8/4,4,4,4,4,4,0 s", Flaw.UNREADABLE),
    ("kalah", "99,4,4,4,4,4,0/4,4,4,4,4,4,0 s", Flaw.SEED_COUNT),
    ("kalah:seeds=3", KALAH, Flaw.SEED_COUNT),
    ("kalah", "0,0,0,0,0,0,24/4,4,4,4,4,4,0 s", Flaw.NO_MOVE),
    ("kalah", "0,0,0,0,0,0,24/0,0,0,0,0,0,24 n", Flaw.NO_MOVE),
    ("kalah", "1,0,0,0,0,0,40/0,0,0,0,0,0,7 -", Flaw.NOT_SWEPT),
    ("avalanche", "0,0,0,0,0,0,24/4,4,4,4,4,4,0 n", Flaw.ROW_EMPTIED),
    ("oware", "1,0,0,0,0,0,23/0,0,0,0,0,0,24 s", Flaw.NO_MOVE),
    ("oware", "1,0,0,0,0,0,25/1,0,0,0,0,0,21 n", Flaw.ALREADY_WON),
    ("oware", "1,0,0,0,0,0,24/1,0,0,0,0,0,22 -", Flaw.NOT_SWEPT),
    ("kihin", "5,5,0,5,5,5,0/4,4,4,4,4,4,0 s", Flaw.NOT_ONE_GAP),
    ("kihin", "5,5,-,-,5,5,5/4,4,4,4,4,4,0 s", Flaw.NOT_ONE_GAP),
    ("kihin", "5,5,0,5,5,5,-/4,4,4,4,4,4,0 s", Flaw.NOT_ONE_GAP),
    ("kihin", "5,5,-,5,5,5,0/4,4,4,4,4,4,0 n", Flaw.GAP_IN_WRONG_ROW),
    ("kihin", "5,5,-,5,5,5,1/4,4,4,4,4,4,0 s", Flaw.STONE_COUNT),
    ("kihin", "5,5,-,5,5,5,0/0,0,0,0,0,0,24 s", Flaw.NO_MOVE),
    ("kihin", "0,0,-,0,0,0,25/4,4,4,4,4,4,0 s", Flaw.ALREADY_WON),
    ("kihin", "5,5,-,5,5,5,0/4,4,4,4,4,4,0 -", Flaw.NOT_SWEPT),
    ("intermedium", KALAH, Flaw.UNREADABLE),
    ("intermedium", "h2:4/a7:4 s", Flaw.OFF_BOARD),
    ("intermedium", "a2:4/a8:4 s", Flaw.WRONG_COLOUR),
    ("intermedium", "a2:4,a2:1/a7:4 s", Flaw.LISTED_TWICE),
    ("intermedium", "a2:30,a4:3/a7:4 n", Flaw.TOO_MANY_PIECES),
    ("intermedium:published", "a2:4/a7:45 s", Flaw.TOO_MANY_PIECES),
    ("intermedium", "a2:1,a4:1/a7:4 s", Flaw.NO_MOVE),
    ("intermedium", "a2:4/ s", Flaw.TOO_FEW_PIECES),
    ("intermedium", "/ -", Flaw.TOO_FEW_PIECES),
    ("intermedium", "a2:4/a7:4 -", Flaw.NO_ENDING),
]


def assert_is_read_back(variant, position):
    read = read_position(variant, str(position))
    assert (str(read), read.count_moves()) == (str(position), position.count_moves())
    if position.outcome and not notation_of(variant).winner_is_guessed(read):
        assert read.outcome.winner is position.outcome.winner


@every_variant
@settings(max_examples=8, deadline=None)
@given(choices)
def test_whatever_legal_play_reaches_is_accepted(variant, choices):
    assert_is_read_back(variant, variant.start)
    for _, played in wander(variant, choices):
        assert_is_read_back(variant, played.position)


def test_every_recorded_ending_is_accepted_with_its_winner():
    for game in GAMES:
        variant = VARIANTS[game["variant"]]
        end = read_position(variant, game["steps"][-1][1])
        is_guessed = notation_of(variant).winner_is_guessed(end)
        assert is_guessed or (end.outcome.winner or "draw") == game["winner"]


@pytest.mark.parametrize(
    ("variant", "typed", "meant"),
    [
        ("kalah", f"  “{KALAH}”.\n", KALAH),
        ("kalah", f"```{KALAH.upper()}```", KALAH),
        ("kalah", "2, 4, 8, 2, 6, 2, 0 / 2, 4, 8, 2, 6, 2, 0  South", KALAH),
        ("kalah", "2 4 8 2 6 2 0/2 4 8 2 6 2 0s", KALAH),
        ("kalah", "「２、４、８、２、６、２、０・２，４，８，２，６，２，０　Ｓ」", KALAH),
        ("kihin", KIHIN.replace("-", "ー"), KIHIN),
        ("kihin", KIHIN.replace("-", "–"), KIHIN),
        ("kihin", "'Start'", "start"),
        ("intermedium", "C4: 2, A2：4 / A7:3 N", STACKS),
    ],
)
def test_a_position_is_read_as_people_paste_it(variant, typed, meant):
    assert str(read_position(VARIANTS[variant], typed)) == meant


@pytest.mark.parametrize(("variant", "typed", "flaw"), IMPOSSIBLE)
def test_an_impossible_position_is_refused_with_its_flaw(variant, typed, flaw):
    with pytest.raises(ImpossiblePosition) as refusal:
        read_position(VARIANTS[variant], typed)
    assert refusal.value.flaw is flaw


@settings(deadline=None)
@given(
    st.sampled_from([("kalah", KALAH), ("kihin", KIHIN), ("intermedium", STACKS)]),
    st.integers(0, 30),
    st.text("09-,/: sna²٣", max_size=3),
)
def test_a_slip_in_the_text_is_read_or_refused_and_nothing_else(sample, place, slip):
    variant, text = sample
    with suppress(ImpossiblePosition):
        read = read_position(VARIANTS[variant], text[:place] + slip + text[place + 1 :])
        assert read.outcome or read.count_moves()


def test_a_surrounded_city_that_was_never_struck_does_not_decide_the_winner():
    end = read_position(INTERMEDIUM, "c10:1,d9:1,e10:1/a7:2,b8:1 -")
    assert end.outcome == Outcome(Side.NORTH, Reason.NO_STACK)
    assert not notation_of(INTERMEDIUM).winner_is_guessed(end)


@pytest.mark.parametrize("text", ["a2:1,b3:1/a7:1,b8:1 -", "a2:2,b3:1/a7:2,b8:1 -"])
def test_a_final_board_that_shows_no_one_winner_is_known_to_be_a_guess(text):
    assert notation_of(INTERMEDIUM).winner_is_guessed(read_position(INTERMEDIUM, text))
