"""What the chat says about each game."""

import re
import tracemalloc
from dataclasses import replace

import pytest

from bot.chat.games.catalogue import presenter_of
from bot.chat.rules_errors import explain_rules
from bot.features.learn import rules
from bot.games import catalogue
from bot.games.catalogue import GAMES, VARIANTS
from bot.games.errors import RulesError
from bot.games.events import Captured, CityTaken, Compared
from bot.games.intermedium import rules as intermedium
from bot.games.intermedium.grid import BadPath, Fault
from bot.games.sides import Side
from bot.render.scenes import png_of
from tests.steps import (
    RECORDED,
    SAMPLED,
    browse,
    private,
    public,
    quick_win,
    recorded_moves,
    start_game,
)

every_variant = pytest.mark.parametrize("variant", SAMPLED.values(), ids=SAMPLED)


def shown_by(variant, page):
    lesson = presenter_of(variant).rules_pages(variant)[page - 1]
    [move] = lesson.moves
    return lesson.position.play(move)


@pytest.fixture
def starting_from(monkeypatch):
    def start(text):
        variant = replace(VARIANTS["intermedium"], start=intermedium.parse(text))
        monkeypatch.setitem(catalogue._NAMED, "intermedium", variant)

    return start


@every_variant
def test_every_rules_page_has_a_picture_of_its_own(variant):
    pages = range(1, len(presenter_of(variant).rules_pages(variant)) + 1)
    assert (
        len({png_of(rules.rules_page(variant, page).figure.scene) for page in pages})
        == len(pages)
        >= 3
    )


def test_the_rules_pages_show_what_they_say():
    kalah, kihin = VARIANTS["kalah"], VARIANTS["kihin"]
    assert shown_by(kalah, 3).all_of(Captured)
    assert shown_by(kalah, 4).position.outcome.winner is Side.SOUTH
    assert shown_by(VARIANTS["kalah:seeds=6"], 2).position.turn is Side.SOUTH
    assert shown_by(kihin, 3).all_of(Compared) == [Compared(("D", "c"), (7, 2), Side.SOUTH, 5)]
    assert shown_by(kihin, 4).all_of(Compared) == [Compared(("D", "c"), (2, 6), Side.NORTH, 4)]
    assert shown_by(kihin, 5).position.score(Side.SOUTH) == 26
    assert {sum(lesson.position.cells) for lesson in presenter_of(kihin).rules_pages(kihin)} == {49}
    for variant in intermedium.VARIANTS:
        assert shown_by(variant, 4).all_of(Captured) == [Captured(("c5",), 3)]
        assert shown_by(variant, 5).all_of(CityTaken) == [CityTaken("d10")]


@pytest.mark.parametrize(
    ("variant", "moves", "alt"),
    [
        ("kalah", "C", "South: A 4, B 4, C 0, D 5, E 5, F 5; store 1. North: a 4, b 4, c 4, d 4,"),
        ("kihin", "C", "South: A 5, B 5, C gap, D 5, E 5, F 5; store 0. North: a 4, b 4, c 4, d"),
        ("intermedium", "", "South, city d1: a2 ×4, a4 ×4, c2 ×4, c4 ×4, e2 ×4, e4 ×4, g2 ×4, g4"),
    ],
)
def test_alt_text_gives_the_position(variant, moves, alt):
    figure = presenter_of(VARIANTS[variant]).figure(VARIANTS[variant].after(moves))
    assert figure.alt.startswith(alt)
    assert figure.alt.endswith("South to move.")


@pytest.mark.parametrize(
    "game", [g for g in RECORDED if g["variant"] in VARIANTS], ids=lambda game: game["variant"]
)
async def test_every_recorded_ending_is_put_into_words(terminal, rig, game):
    await start_game(terminal, game=game["variant"], fair="usual")
    *moves, last = (move for move, _ in game["steps"])
    rig.query("UPDATE games SET moves = ?", " ".join(moves))
    mover = "alice" if VARIANTS[game["variant"]].after(moves).turn is Side.SOUTH else "bob"
    end = public(await terminal.command(mover, "move", move=last))
    verdict = {"south": "alice beats", "north": "bob beats", "draw": "and bob draw"}[game["winner"]]
    assert verdict in end.text
    assert len(end.text.splitlines()) <= 3 + ("🏅" in end.text)
    assert len(end.raw.screen.figure.alt) <= 1024


async def test_kalahs_options_share_one_ladder(terminal):
    end = await quick_win(terminal, "alice", "bob", game="kalah:empty-capture")
    assert "Kalah (empty capture)" in (await browse(terminal, "bob", end, "More")).text
    assert "alice 1057 · 1W" in private(await terminal.command("bob", "leaderboard"), "bob").text


async def test_the_board_says_when_a_strike_is_needed_and_the_draft_what_it_takes(
    terminal, starting_from
):
    starting_from("a2:2,b5:1,c4:1,c6:1,d5:1/c5:3,g9:2 s")
    board = await start_game(terminal, game="intermedium", casual=True)
    assert "Surrounded: c5. A strike captures." in board.text
    await terminal.type("alice: a2")
    assert "↗ c4 takes 3" in private(await terminal.type("alice: ↗"), "alice").controls
    assert "This captures 3 on c5." in private(await terminal.type("alice: c4"), "alice").text
    assert "captured 3 surrounded on c5" in public(await terminal.type("alice: confirm")).text


async def test_a_surrounded_city_is_announced(terminal, starting_from):
    starting_from("a2:2,c10:1,d9:1,e10:1/g9:2 s")
    assert "bob's city is surrounded" in (await start_game(terminal, game="intermedium")).text


async def test_a_rated_game_does_not_say_which_path_takes_something(terminal, starting_from):
    starting_from("a2:2,b5:1,c4:1,c6:1,d5:1/c5:3,g9:2 s")
    await start_game(terminal, game="intermedium")
    await terminal.type("alice: a2")
    assert "↗ c4" in private(await terminal.type("alice: ↗ b3"), "alice").controls


async def test_a_forced_step_takes_no_press_forwards_or_back(terminal, starting_from):
    starting_from("a10:3,d5:2/g9:2 s")
    board = await start_game(terminal, game="intermedium")
    draft = private(await terminal.press("alice", board, "a10 ×3"), "alice")
    assert draft.text == "Your path: a10-b9.\n2 pieces to drop."
    assert private(await terminal.press("alice", draft, "Back"), "alice").text == "Pick a stack."


UNUSUAL = "Take a cup|urrounded|can't be caught|must sow"


@pytest.mark.parametrize("game", GAMES)
async def test_a_live_board_has_four_short_lines_and_one_for_a_warning(terminal, game):
    board = await start_game(terminal, game=game, fair="usual")
    for move in recorded_moves(game, "south")[:-1]:
        mover = "alice" if "alice to move" in board.text else "bob"
        board = public(await terminal.command(mover, "move", move=move))
        assert len(board.text.splitlines()) <= 4 + bool(re.search(UNUSUAL, board.text))
        assert max(map(len, board.text.splitlines())) <= 64, board.text


async def test_with_north_at_the_bottom_the_arrows_follow_the_picture(terminal):
    await terminal.command("alice", "play", level="easy", game="intermedium", side="north")
    draft = private(await terminal.type("alice: [g9]"), "alice")
    assert list(draft.controls)[:2] == ["↗ f8", "↘ f10"]


async def test_a_stack_of_44_is_entered_drawn_and_played_in_little_memory(terminal, starting_from):
    starting_from("d5:44/g9:2 s")
    board = await start_game(terminal, game="intermedium")
    png_of(board.raw.screen.figure.scene)
    tracemalloc.start()
    try:
        draft = private(await terminal.press("alice", board, "d5 ×44"), "alice")
        while "Confirm" not in draft.controls:
            draft = private(
                await terminal.press("alice", draft, next(iter(draft.controls))), "alice"
            )
        png_of(draft.raw.screen.figure.scene)
        board = public(await terminal.press("alice", draft, "Confirm"))
        png_of(board.raw.screen.figure.scene)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "alice sowed d5…" in board.text
    assert peak < 50_000_000


@pytest.mark.parametrize("fault", Fault)
def test_every_fault_in_a_path_has_a_sentence(fault):
    text = str(explain_rules(BadPath(fault, 2, "c4", ("e6",), 4)))
    assert "c4" in text or "Step 2" in text


@every_variant
def test_nonsense_is_explained_with_something_that_can_be_played(variant):
    with pytest.raises(RulesError) as refusal:
        variant.start.read("??")
    first = next(variant.start.legal_moves())
    assert first in str(explain_rules(refusal.value))
