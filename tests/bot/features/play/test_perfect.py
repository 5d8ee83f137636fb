import pytest

from tests.steps import browse, private, public


async def test_perfect_opens_with_the_best_moves(terminal):
    board = public(await terminal.command("alice", "play", level="perfect", side="north"))
    assert "🦉 Sage (Perfect) sowed C then F." in board.text


@pytest.mark.parametrize("game", ["kalah:seeds=3", "kalah:empty-capture", "intermedium"])
async def test_perfect_is_offered_only_where_it_is_true(terminal, game):
    answer = private(await terminal.command("alice", "play", level="perfect", game=game), "alice")
    assert "only Kalah, Classic and Kihin" in answer.text
    menu = private(await terminal.type(f"alice: new {game}"), "alice")
    menu = await browse(terminal, "alice", menu, "Computer")
    labels = " ".join(menu.controls)
    assert ("Hard" in labels, "Perfect" in labels) == (True, False)
