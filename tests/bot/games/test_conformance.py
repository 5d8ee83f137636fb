"""What every variant in the catalogue must do."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.catalogue import NAMES, VARIANTS, find_variant
from bot.games.errors import GameOver, MalformedPosition, RulesError, TooDeep
from bot.games.events import Captured
from bot.games.perft import perft
from bot.games.rows import RowPosition
from bot.games.sides import Side
from tests.steps import SAMPLED, vectors

GAMES, PERFT = vectors("games", "sowing-games"), vectors("perft", "sowing-perft")

every_variant = pytest.mark.parametrize("variant", SAMPLED.values(), ids=SAMPLED)
choices = st.lists(st.integers(0, 500), max_size=120)


def wander(variant, choices):
    """Each position along a line of play, with the move played in it."""
    position = variant.start
    for choice in choices:
        if position.turn is None:
            return
        moves = list(itertools.islice(position.legal_moves(), 500))
        played = position.play(moves[choice % len(moves)])
        yield position, played
        position = played.position


def test_every_game_has_vectors():
    games = {variant.game for variant in VARIANTS.values()}
    assert games <= {g["variant"] for g in GAMES}
    assert games <= {p["variant"] for p in PERFT}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game["variant"])
def test_recorded_games_replay_position_by_position(game):
    history = VARIANTS[game["variant"]].replay(move for move, _ in game["steps"])
    assert [[played.move, str(played.position)] for played in history] == game["steps"]
    end = history[-1].position
    assert (end.outcome.winner or "draw") == game["winner"]
    assert list(end.legal_moves()) == []
    with pytest.raises(GameOver):
        end.play(history[-1].move)


@pytest.mark.parametrize("vector", PERFT, ids=lambda vector: vector["variant"])
def test_perft_matches_the_recorded_counts(vector):
    start = VARIANTS[vector["variant"]].start
    depths = range(1, len(vector["counts"]) + 1)
    assert [perft(start, depth) for depth in depths] == vector["counts"]


@every_variant
def test_perft_refuses_a_depth_it_cannot_finish(variant):
    with pytest.raises(TooDeep):
        perft(variant.start, 30)


@every_variant
@settings(max_examples=25, deadline=None)
@given(choices=choices)
def test_seeds_are_conserved(variant, choices):
    for before, played in wander(variant, choices):
        if isinstance(before, RowPosition):
            assert sum(played.position.cells) == sum(variant.start.cells)
        else:
            taken = sum(capture.count for capture in played.all_of(Captured))
            left = sum(played.position.score(side) for side in Side)
            assert left + taken == sum(before.score(side) for side in Side)


@every_variant
@settings(max_examples=25, deadline=None)
@given(choices=choices)
def test_notation_round_trips(variant, choices):
    for before, played in wander(variant, choices):
        again = variant.parse(str(before))
        assert str(again) == str(before)
        assert again.turn is before.turn is played.side
        assert again.play(played.move).events[0] == played.events[0]
        assert before.read(played.move) == before.read(f" {played.move.swapcase()} ") == played.move


@every_variant
@settings(max_examples=25, deadline=None)
@given(choices=choices)
def test_a_game_is_either_over_or_has_a_move(variant, choices):
    for before, played in wander(variant, choices):
        after = played.position
        assert after.moves_made == before.moves_made + 1
        assert (after.turn is None) == (after.outcome is not None) == (after.count_moves() == 0)


@every_variant
@settings(max_examples=10, deadline=None)
@given(choices=choices)
def test_the_steps_of_a_move_tell_all_of_it_and_end_where_it_does(variant, choices):
    for before, played in wander(variant, choices):
        steps = before.steps_of(played)
        assert tuple(event for step in steps for event in step.events) == played.events
        assert steps[-1].position == played.position


@every_variant
@settings(max_examples=10, deadline=None)
@given(choices=choices)
def test_what_leaves_play_is_what_the_sides_gain(variant, choices):
    for before, played in wander(variant, choices):
        gains = sum(played.position.gained_since(before, side) for side in Side)
        is_race = isinstance(before, RowPosition) and not before.is_won_on_score
        assert gains == (0 if is_race else before.in_play - played.position.in_play)


@every_variant
@given(typed=st.text(max_size=12))
def test_any_text_is_a_legal_move_or_a_typed_refusal(variant, typed):
    try:
        played = variant.start.play(variant.start.read(typed))
    except RulesError:
        return
    assert played.move in variant.start.legal_moves()


@every_variant
@pytest.mark.parametrize(
    "text", ["", "4,4,4/4,4,4 s", "4,4,4,4,4,4,0/4,4,4,4,4,4,0 x", "z9:1/ s", "a1:2/ s"]
)
def test_malformed_position_text_is_refused(variant, text):
    with pytest.raises(MalformedPosition):
        variant.parse(text)


def test_every_name_finds_its_variant_in_any_case():
    assert {name: find_variant(name.upper()) for name in NAMES} == NAMES
