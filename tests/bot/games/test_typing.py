"""Moves are read as people type them."""

import pytest

from bot.games.catalogue import DEFAULT, find_variant
from bot.games.intermedium import rules as intermedium
from bot.games.intermedium.grid import turned
from bot.games.normalise import bare

WRAPPINGS = ["*{}*", "**{}**", "_{}_", "`{}`", "“{}”", "'{}'", "「{}」", "｢{}｣。", "{}.", '"{}!",']
PATH = "c4-d5-e6-f5-e4"


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_a_word_is_found_inside_quotes_emphasis_and_punctuation(wrapping):
    assert bare(wrapping.format("Ｆorget-me")) == "forget-me"


@pytest.mark.parametrize("word", ["?", "-1", "#45", "<@u1>", "1.5h", "メニュー", "kalah:seeds=3"])
def test_signs_that_belong_to_a_word_stay(word):
    assert bare(word) == word


@pytest.mark.parametrize(
    "typed",
    [
        "c4 ↗ ↗ ↘ ↙",
        "c4↗\ufe0f↗\ufe0f↘\ufe0f↙\ufe0f",
        "c4 :arrow_upper_right::arrow_upper_right: :arrow_lower_right::arrow_lower_left:",
        "ｃ４ーｄ５ーｅ６ｰｆ５ーｅ４",
        "「c4、d5、e6、f5、e4」",
        "`c4` ↗ e6 se ↙.",
        "*c4:9931*",
    ],
)
def test_a_path_is_read_with_arrows_and_any_dash(typed):
    assert intermedium.START.read(typed) == PATH


def test_turning_reverses_diagonal_arrows_and_nothing_else():
    assert (
        turned("C4→d5 ne ↖↗\ufe0f↙↘ :arrow_upper_left:")
        == "C4→d5 ne ↘↙\ufe0f↗↖ :arrow_lower_right:"
    )
    assert intermedium.START.read(turned("c4 ↙↙↖↗")) == PATH


def test_kalah_answers_to_mancala_in_both_languages():
    assert find_variant("マンカラ") is find_variant("Mancala") is DEFAULT
