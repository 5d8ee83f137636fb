"""The animals, the rival, achievements, and being told of tables and puzzles."""

from dataclasses import replace

import pytest

from bot.ai.levels import Level
from bot.games.sides import Side
from bot.service.achievements import Achievement, achieved
from bot.service.audit import audit
from bot.service.game import Game
from storage.records import GameRecord, Phase, Seat
from tests.rig import DAY
from tests.steps import browse, private, public


async def finish(terminal, rig, level, winner="south"):
    """Alice, as South, makes the last move of a recorded game."""
    await terminal.type(f"alice: play {level}")
    if winner == "north":
        rig.query("UPDATE games SET moves = 'A a C c E e' WHERE phase = 'playing'")
        await terminal.type("alice: resign")
        return public(await terminal.type("alice: yes"))
    last = "(SELECT max(id) FROM games)"
    rig.query(f"UPDATE games SET start = ? WHERE id = {last}", "0,0,0,0,0,1,30/0,0,0,0,0,1,16 s")
    return public(await terminal.type("alice: f"))


def strengths(rig):
    return [round(strength, 2) for (strength,) in rig.query("SELECT strength FROM games")]


async def test_the_rival_follows_a_persons_results_in_each_game(terminal, rig):
    for winner in ("south", "south", "north"):
        await finish(terminal, rig, "rival", winner)
    board = public(await terminal.type("alice: play rival"))
    assert "🦜 Echo (Rival)" in board.text
    assert "Echo (Rival) sowed" in public(await terminal.type("alice: a")).text
    await terminal.type("alice: play rival oware")
    await terminal.type("bob: play rival")
    assert strengths(rig) == [1, 1.6, 2.1, 1.7, 1, 1]


async def test_resigning_at_once_does_not_weaken_the_rival(terminal, rig):
    for line in ("play rival", "resign", "yes", "play rival"):
        await terminal.type(f"alice: {line}")
    assert strengths(rig) == [1, 1]


async def test_doctor_finds_an_achievement_that_was_not_earned(terminal, rig):
    await finish(terminal, rig, "easy")
    assert (await audit(rig.service.games)).faults == []
    rig.query("UPDATE seats SET earned = 'beat-perfect' WHERE earned NOT NULL")
    assert "didn't earn" in (await audit(rig.service.games)).faults[0]


async def test_a_first_win_is_told_once_and_then_the_animal_speaks(terminal, rig):
    first, second = [await finish(terminal, rig, "easy") for _ in range(2)]
    assert first.text.splitlines()[-1] == "🏅 A first for alice: Beat 🐣 Pip (Easy)"
    assert second.text.splitlines()[-1] == "🐣 “You won! Teach me?”"


async def test_the_animal_remarks_on_a_big_capture(terminal, rig):
    await terminal.type("alice: play medium")
    rig.query("UPDATE games SET start = ?", "1,0,2,2,1,0,11/3,3,3,3,9,3,7 s")
    assert "🦊 “Sly. I like it.”" in public(await terminal.type("alice: a")).text


async def test_achievements_are_kept_on_a_profile_that_can_be_shared(world, rig):
    board = public(await world.command("alice", "play", level="hard"))
    rig.query("UPDATE games SET start = ?", "0,0,0,0,0,1,24/0,0,0,0,0,1,22 s")
    await world.press("alice", board, "F 4")
    stats = private(await world.command("alice", "stats"), "alice")
    assert "Achievements: 2 of 12" in stats.text
    listed = await browse(world, "alice", stats, "Achievements")
    [shared] = [m for m in await world.press("alice", listed, "Share") if not m.private_to]
    assert "Won by two or less" in shared.text
    assert "Pip" not in shared.text


async def test_a_voided_games_achievements_go_and_can_be_earned_again(terminal, rig):
    await finish(terminal, rig, "easy")
    await terminal.type("carol: moderate void #1")
    await terminal.type("carol: yes")
    assert "Achievements:" not in private(await terminal.type("alice: stats"), "alice").text
    assert "A first" in (await finish(terminal, rig, "easy")).text


def won(variant, moves, start=None, **changes):
    seats = Seat(Side.SOUTH, None), Seat(Side.NORTH, None, level=Level.EASY)
    facts = {"phase": Phase.PLAYING, "host": "south", "sides_drawn": False, "created_at": 0}
    game = Game(GameRecord(variant=variant, seats=seats, moves=(*moves,), start=start, **facts))
    return Game(replace(game.finished(game.position.outcome).record, **changes))


@pytest.mark.parametrize(
    ("variant", "start", "moves", "earned"),
    [
        ("kalah", "0,0,0,0,2,1,30/0,0,0,0,0,1,14 s", "FEF", set()),
        ("kalah", "0,5,3,1,0,0,25/0,0,0,0,0,1,13 s", "BFCFEFDFEf", {"chain"}),
        ("kalah", "1,0,0,0,0,0,15/0,0,0,0,12,0,20 s", "A", {"haul"}),
        ("kalah", "1,19,0,0,0,1,8/0,0,0,0,0,0,19 s", "FA", {"comeback"}),
    ],
)
def test_what_a_game_earns(variant, start, moves, earned):
    game = won(variant, moves, start)
    assert set(achieved(game, Side.SOUTH)) == {Achievement.BEAT_EASY, *earned}
    assert (
        achieved(game, Side.NORTH)
        == achieved(won(variant, moves, start, assisted=True), Side.SOUTH)
        == []
    )


async def test_someone_who_asked_is_told_of_a_table_at_most_once_an_hour(world, rig):
    menu = private(await world.command("bob", "menu"), "bob")
    await browse(world, "bob", menu, "More", "Tables", "Tell me when one opens")
    for host, wait, told in (("bob", 0, 0), ("alice", 0, 1), ("carol", 0, 1), ("dave", 3600, 2)):
        await rig.pass_time(wait)
        await world.command(host, "open", wait="1d")
        await rig.pass_time(0)
        assert len(world.directs("bob")) == told
    await world.press("bob", world.directs("bob")[-1], "Stop telling me")
    before = world.directs("bob")
    await rig.pass_time(3600)
    await world.command("erin", "open")
    await rig.pass_time(0)
    assert world.directs("bob") == before


async def test_the_posted_puzzle_shows_the_streak_and_yesterdays_solvers(terminal, rig):
    await terminal.type("alice: menu")
    await terminal.type("bob: menu")
    today = int(rig.now // DAY)
    for player, ago, solved in ((1, 4, 1), (1, 2, 1), (1, 1, 0), (2, 1, 1)):
        rig.query(
            "INSERT INTO puzzle_answers (player_id, day, game, solved, place_id)"
            " SELECT ?, ?, 'kalah', ?, id FROM places WHERE channel = 'general'",
            *(player, today - ago, solved),
        )
    await terminal.type("alice: settings puzzle kalah")
    await rig.pass_time(1)
    [post] = terminal.messages()
    assert "solved one 2 days running" in post.text
    assert "Yesterday's solvers: bob" in post.text
