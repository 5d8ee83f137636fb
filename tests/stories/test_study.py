import io
import re

from PIL import Image

from bot.features.learn.service.puzzles import Puzzles
from bot.games.catalogue import VARIANTS
from tests.rig import DAY
from tests.steps import (
    browse,
    hint_on,
    pits,
    private,
    public,
    quick_win,
    recorded_moves,
    start_game,
    under_more,
)


async def finished(world, variant="kalah", winner="south"):
    """A recorded game, of which only the last move is really played."""
    await start_game(world, game=variant)
    *moves, last = recorded_moves(variant, winner)
    world.rig.query("UPDATE games SET moves = ?", " ".join(moves))
    game = await world.rig.service.games.game(1)
    return public(await world.command(game.player(game.turn).name, "move", move=last))


async def todays_answer(world, game="kalah"):
    daily = await world.rig.service.use(Puzzles).todays(VARIANTS[game], "UTC")
    return daily.puzzle.answer.line[0]


async def test_a_hint_is_private_and_gives_a_reason_from_its_line(world):
    assert "Hint" not in (await start_game(world, "carol", "dave")).controls
    board = public(await world.command("alice", "play", level="easy"))
    assert "aren't playing" in private(await world.press("bob", board, "Hint"), "bob").text
    hint = await hint_on(world, "alice", board)
    assert hint.text == "💡 Take the free move: C lets you move again.\nTry C."
    assert "alice sowed C" in public(await world.press("alice", hint, "Play it")).text
    assert world.rig.query("SELECT assisted FROM games") == [(0,), (1,)]


async def test_a_review_charts_the_game_and_shows_its_costliest_moves(world):
    await finished(world, "kihin", "north")  # which takes a mistake, as South can always win
    *_progress, review = await world.command("alice", "review")
    assert review.private_to == "alice"
    assert "The game turned on move 8, a mistake by alice." in review.text
    assert len(re.findall(r"Move \d+ ", review.text)) == 3
    assert "💡 For next time:" in review.text
    assert "Rematch" in review.controls
    assert review.figure
    slip = private(await world.press("alice", review, "Move 8"), "alice")
    assert "Move 8 let a win slip. alice played" in slip.text
    details = await browse(world, "alice", slip, "Details")
    assert re.search("Best line.*South wins.*Other line.*North wins", details.text, re.DOTALL)
    slip = await browse(world, "alice", details, "Back")
    assert slip.figure != review.figure
    assert private(await world.press("alice", slip, "Back"), "alice").text == review.text


async def test_a_finished_game_can_be_stepped_through_and_sent_as_a_gif(world):
    end = await quick_win(world, "alice", "bob")
    step = private(await under_more(world, "carol", end, "Replay"), "carol")
    assert "Move 0 of 4" in step.text
    assert "Previous" not in step.controls or not world.GREYS_OUT
    for label, said in [
        ("Next", "alice sowed A"),
        ("Last", "bob resigned"),
        ("Previous", "Move 3"),
    ]:
        step = private(await world.press("carol", step, label), "carol")
        assert said in step.text
    await world.press("carol", await browse(world, "carol", step, "Export"), "GIF")
    [gif] = world.downloads("carol")
    assert Image.open(io.BytesIO(gif)).n_frames >= 5


async def test_the_daily_puzzle_is_the_same_for_all_solved_in_private_and_keeps_a_streak(world):
    for _day in range(2):
        await world.rig.pass_time(DAY)
        puzzle = private(await world.command("alice", "puzzle"), "alice")
        others = private(await world.command("bob", "puzzle", channel="lounge"), "bob")
        assert others.figure == puzzle.figure
        answer = await todays_answer(world)
        right = next(label for label in pits(puzzle) if label[0] == answer)
        assert "Correct" in private(await world.press("alice", puzzle, right), "alice").text
    wrong = next(label for label in pits(others) if label != right)
    solution = private(await world.press("bob", others, wrong), "bob")
    assert f"doesn't win. The answer is {answer}." in solution.text

    again = private(await world.command("bob", "puzzle"), "bob")
    assert "streak: 0" in private(await world.press("bob", again, right), "bob").text
    assert "streak: 2" in private(await world.command("alice", "stats"), "alice").text
    await world.rig.pass_time(2 * DAY)
    assert "streak: 0 · best: 2" in private(await world.command("alice", "stats"), "alice").text


async def test_a_channel_can_have_the_puzzle_posted_daily(world):
    world.promote("mod")
    await world.command("mod", "settings", change="puzzle kihin")
    await world.rig.pass_time(1)
    await world.restart()
    [puzzle] = world.messages()
    assert "Kihin puzzle" in puzzle.text
    assert "The answer is" in private(await world.press("bob", puzzle, pits(puzzle)[0]), "bob").text
    await world.rig.pass_time(DAY)
    assert len(world.messages()) == 2


async def test_oware_is_rated_and_avalanche_never_is(world):
    assert "alice 1092 (+292)" in (await finished(world, "oware")).text
    assert "Casual" in public(await world.command("alice", "open", game="avalanche")).text
    ladder = private(await world.command("alice", "leaderboard", game="avalanche"), "alice")
    assert "always casual" in ladder.text
