"""Playing by the rules that people already know."""

import pytest

from bot.chat.actions import LONGEST_ID
from bot.features.play.actions import to_choice
from bot.features.play.choices import Choices, Opponent
from bot.games.catalogue import VARIANTS
from bot.games.sides import Side
from bot.service.clocks import LONGEST_CLOCK
from tests.steps import browse, private, public, recorded_moves, start_game

NEW = ("classic", "basic", "mangala", "togyzkumalak", "bestemshe")


async def house_rules(world, who="alice"):
    screen = private(await world.command(who, "menu"), who)
    return await browse(world, who, screen, "Play a friend", "Anyone", "Options", "House rules")


async def test_house_rules_are_chosen_by_buttons_and_told_in_one_line(world):
    labels = "6 seeds a pit", "Nothing is captured", "Whoever runs out takes the rest", "Done"
    screen = await browse(world, "alice", await house_rules(world), *labels)
    [table] = [m for m in await world.press("alice", screen, "Open a table") if not m.private_to]
    assert "6 seeds a pit · Nothing is captured · Whoever runs out takes the rest" in table.text
    board = public(await world.press("bob", table, "Join"))
    assert {"A 6", "F 6"} <= {*board.controls}
    rules = await browse(world, "bob", board, "More", "How to play", "Next")
    assert "Nothing is ever captured." in rules.text
    assert "whose row is empty" in (await browse(world, "bob", rules, "Next")).text


async def test_a_manager_makes_them_the_channels_default(world):
    assert "Make it the default" not in (await house_rules(world, "bob")).controls
    world.promote("alice")
    labels = "The game ends once either row is empty", "3 seeds a pit", "Make it the default"
    screen = await browse(world, "alice", await house_rules(world), *labels)
    assert "the channel's default" in screen.text
    assert "Classic (3 seeds)" in (await start_game(world, "bob", "carol")).text
    assert "Classic (6 seeds)" in (await start_game(world, "dave", "erin", rules="seeds=6")).text


@pytest.mark.parametrize("game", NEW)
async def test_each_game_is_played_by_its_buttons(world, game):
    board = await start_game(world, game=game)
    first = next(label for label in board.controls if label.startswith("E "))
    assert "alice sowed E" in public(await world.press("alice", board, first)).text


async def test_basic_shows_the_seeds_left_and_is_won_by_running_out(terminal, rig):
    board = await start_game(terminal, game="basic")
    assert "24 – 24 left" in board.text
    *moves, last = recorded_moves("basic", "south")
    rig.query("UPDATE games SET moves = ?", " ".join(moves))
    end = public(await terminal.command("alice", "move", move=last))
    assert end.text.splitlines()[0] == "🏆 alice beats bob"


@pytest.mark.parametrize(("match", "unrated"), [(False, "casual"), (True, None)])
async def test_a_shuffled_start_is_casual_unless_it_is_a_match(terminal, rig, match, unrated):
    await terminal.type(f"alice: challenge @bob shuffled{' match' * match}")
    board = public(await terminal.type("bob: accept"))
    [(start, why)] = rig.query("SELECT start, unrated FROM games")
    assert why == unrated
    assert start != str(VARIANTS["kalah"].start)
    assert "Fair" not in board.text


async def test_a_rematch_is_shuffled_afresh(terminal, rig):
    for line in ("play easy mangala shuffled", "resign", "yes", "rematch"):
        await terminal.type(f"alice: {line}")
    assert len(set(rig.query("SELECT start FROM games"))) == 2


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("kalah:no-capture,empty-capture", "contradict each other"),
        ("no-capture easy empty-capture", "contradict each other"),
        ("kalah6 easy seeds=3", "contradict each other"),
        ("classic 12 seeds", "not a house rule of Classic"),
        ("oware shuffled", "Oware has no house rules"),
        ("mangala easy no-capture", "not a house rule of Mangala"),
        ("kalah:seeds=9", "not a house rule of Kalah"),
        ("kalah-no-empty-capture", "not a house rule of Kalah"),
    ],
)
async def test_rules_that_cannot_be_played_are_refused_with_the_reason(terminal, typed, reason):
    answer = private(await terminal.type(f"alice: play {typed}"), "alice").text
    assert reason in answer
    assert "Did you mean" not in answer


def test_the_longest_choices_fit_in_a_controls_id():
    for variant in VARIANTS.values():
        times = {"clock": LONGEST_CLOCK, "wait": LONGEST_CLOCK}
        switches = {"casual": True, "fair": True, "match": True}
        choices = Choices(variant, Opponent.FRIEND, 10**12, side=Side.SOUTH, **times, **switches)
        assert len(to_choice("", "leftovers", choices).id) <= LONGEST_ID
        assert Choices.read(str(choices)) == choices


async def test_house_rules_can_be_typed_in_plain_words(terminal, rig):
    await terminal.type("alice: challenge @bob classic six seeds no captures random start")
    assert rig.query("SELECT variant FROM games") == [
        ("kalah:seeds=6,no-capture,either-row,shuffled",)
    ]
    refusal = private(await terminal.type("alice: challenge @carol shuffled rated"), "alice")
    assert "unless you play a match" in refusal.text


@pytest.mark.parametrize("typed", ["H", "8", "h 9", "pit 8"])
async def test_a_pit_after_f_can_be_typed_by_itself(terminal, typed):
    await start_game(terminal, game="togyzkumalak")
    assert "alice sowed H" in public(await terminal.type(f"alice: {typed}")).text
