import json
from pathlib import Path

import pytest

from bot.games.catalogue import VARIANTS
from tests.adapters.cli.test_commands import json_lines
from tests.steps import recorded_moves

VECTORS = Path(__file__).parents[2] / "vectors"


def late(game, count):
    vectors = json.loads((VECTORS / f"{game}-values.json").read_text())
    return sorted(vectors, key=lambda vector: -len(vector["moves"]))[:count]


@pytest.mark.parametrize("game", ["kalah", "kihin"])
def test_analyse_gives_the_exact_values(mancala, game):
    vectors = late(game, 20)
    answers = json_lines(
        mancala("analyse", game, "-", typed="".join(v["moves"] + "\n" for v in vectors))
    )
    assert [answer["values"] for answer in answers] == [vector["values"] for vector in vectors]
    for answer in answers:
        assert answer["exact"] is True
        assert answer["values"][answer["best"]] == max(answer["values"].values())


@pytest.mark.parametrize("variant", ["kalah:seeds=6", "intermedium"])
def test_an_unsolved_game_gets_an_estimate_that_says_so(mancala, variant):
    [answer] = json_lines(mancala("analyse", variant, "--json"))
    assert answer["exact"] is False
    assert VARIANTS[variant].start.play(answer["best"])


def test_an_estimate_sees_a_win_in_one(mancala):
    *moves, _ = recorded_moves("intermedium:published", "south")
    [answer] = json_lines(mancala("analyse", "intermedium:published", *moves, "--json"))
    assert (
        VARIANTS["intermedium:published"].after([*moves, answer["best"]]).outcome.winner == "south"
    )


def test_with_a_level_it_gives_only_that_levels_move(mancala):
    result = mancala("analyse", "kalah", "--level", "perfect", "--json")
    assert json_lines(result) == [{"best": "C"}]


def test_perfect_is_refused_where_it_would_be_untrue(mancala):
    result = mancala("analyse", "kalah:empty-capture", "--level", "perfect")
    assert (result.returncode, "easy, medium, hard" in result.stderr) == (2, True)


def test_prepare_builds_the_table_again_if_it_is_damaged(mancala, cache_dir):
    table = cache_dir / "endgames" / "kalah-9.table"
    assert mancala("prepare", MANCALA_ENDGAME_SEEDS="9").returncode == 0
    sound = table.read_bytes()
    table.write_bytes(bytes(len(sound)))
    assert "Kalah endgames" in mancala("prepare", MANCALA_ENDGAME_SEEDS="9").stderr
    assert table.read_bytes() == sound
