"""Lessons, explanations, the analysis board, records, rated puzzles, the last turn and sharing."""

import io
import json
import re

from PIL import Image

from bot.games.catalogue import VARIANTS
from tests.steps import browse, hint_on, pit, pits, private, public, quick_win, under_more
from tests.stories.test_study import todays_answer
from tests.worlds.discord import DiscordWorld


async def move(world, who, screen, letters):
    for letter in letters:
        screen = await browse(world, who, screen, pit(screen, letter))
    return screen


async def shared(world, who, screen, label="Share"):
    return public(await world.press(who, screen, label))


async def test_lessons_punish_a_wrong_move_keep_progress_and_lead_to_a_game(world):
    rules = private(await world.command("alice", "rules"), "alice")
    lesson = await browse(world, "alice", rules, "Lessons", "8. Guarding")
    wrong = await move(world, "alice", lesson, "A")
    assert "North sowed a, captured 6" in wrong.text
    done = await move(world, "alice", await browse(world, "alice", wrong, "Try again"), "E")
    assert "Correct" in done.text

    await world.restart()
    listing = await browse(world, "alice", done, "All lessons")
    assert [line for line in listing.text.splitlines() if "✅" in line] == ["✅ 8. Guarding"]
    done = await move(
        world, "alice", await browse(world, "alice", listing, "13. The endgame"), "BC"
    )
    board = public(await world.press("alice", done, "Play with free hints"))
    hint = private(await world.press("alice", board, "Hint"), "alice")
    assert "doesn't count" not in hint.text
    assert world.rig.query("SELECT assisted FROM games") == [(0,)]


async def test_a_hint_names_its_idea_and_keeps_its_lines_behind_a_button(world):
    board = public(await world.command("alice", "play", level="easy", game="oware"))
    world.rig.query("UPDATE games SET start = '1,2,0,4,2,3,10/1,2,1,4,3,5,10 s'")
    hint = await hint_on(world, "alice", board)
    assert hint.text == "💡 Aim at their thin pits: F captures 7.\nTry F."
    details = await browse(world, "alice", hint, "Details")
    assert len(re.findall("Score by then: 🔵", details.text)) == 2
    other = await browse(world, "alice", details, "❌ Other line")
    assert "❌ Other line · Move 1 of" in other.text
    best = await browse(world, "alice", other, "✅ Best line")
    assert "South sowed F, captured 7" in best.text
    marked = await browse(world, "alice", best, "Previous")
    assert re.search("best +\n|Marked as best: F|best\n", marked.figure)
    assert "Oware: Capturing" in (await browse(world, "alice", marked, "Back", "Lesson")).text


async def test_the_analysis_board_is_private_survives_a_restart_and_can_be_played_on(world):
    board = private(await world.command("alice", "analyse"), "alice")
    assert "C +8 · F +4" in " ".join(board.text.split())
    board = await move(world, "alice", board, "CFb")
    await world.restart()
    board = await move(world, "alice", await browse(world, "alice", board, "Previous"), "a")
    assert "Move 3 of 3 · variation" in board.text
    assert world.messages() == []

    levels = await browse(world, "alice", board, "Play on")
    game = public(await world.press("alice", levels, "Easy"))
    assert pits(game) == pits(board)
    assert world.rig.query("SELECT unrated, assisted FROM games") == [("computer", 1)]


async def test_a_long_record_is_pasted_into_a_form_and_a_bad_one_loses_nothing(world):
    board = private(await world.command("alice", "analyse"), "alice")
    record = '[Variant "Oware"]\n\n1. d1e2 {' + "long " * 3800 + "} b2c1\n2. b1f2"
    [board] = await world.fill("alice", board, "Paste a game", record)
    assert board.private_to == "alice"
    assert "Oware analysis · Move 3 of 3" in board.text
    assert "≈" in board.text

    fresh = await browse(world, "alice", board, "New board")
    [refusal] = await world.fill("alice", fresh, "Paste a game", "1. F f 2. Z")
    assert "Oware. Move 3, “Z”: “Z” is not a move." in refusal.text
    assert "Move 2 of 2" in (await browse(world, "alice", refusal, "Analyse up to move 2")).text


async def test_an_exported_game_reads_back(world):
    end = await quick_win(world, "alice", "bob")
    record = await browse(world, "carol", end, "More", "Replay", "Export")
    assert '[South "alice"] [North "bob"] [Result "1-0"] 1. A a 2. C c' in record.text
    board = private(await world.command("carol", "analyse", record=record.text), "carol")
    assert "Kalah analysis · Move 4 of 4" in board.text


async def test_a_rated_puzzle_moves_the_rating_once_and_its_result_spoils_nothing(world):
    puzzle = private(await world.command("alice", "puzzle", game="oware"), "alice")
    [(number,)] = world.rig.query("SELECT puzzle_id FROM puzzle_attempts")
    [(stored,)] = world.rig.query("SELECT exercise FROM puzzle_stock WHERE id = ?", number)
    solution = json.loads(stored)["solution"]
    wrong = await move(
        world, "alice", puzzle, next(p[0] for p in pits(puzzle) if p[0] != solution[0])
    )
    assert "doesn't do it" in wrong.text
    [(rating,)] = world.rig.query("SELECT rating FROM puzzle_ratings")
    assert rating < 1000

    solved = await move(
        world, "alice", await browse(world, "alice", wrong, "Try again"), solution[::2]
    )
    assert "Correct" in solved.text
    assert world.rig.query("SELECT rating FROM puzzle_ratings") == [(rating,)]
    post = await shared(world, "alice", solved)
    assert "A puzzle stumped alice: Oware" in post.text
    assert post.figure is None
    assert pits(private(await world.press("bob", post, "Try it"), "bob")) == pits(puzzle)


async def test_the_posted_puzzle_counts_its_solvers(world):
    world.promote("mod")
    await world.command("mod", "settings", change="puzzle kalah")
    await world.rig.pass_time(1)
    await world.restart()
    [puzzle] = world.messages()
    right = pit(puzzle, await todays_answer(world))
    wrong = next(label for label in pits(puzzle) if label != right)
    for who, label in (("bob", right), ("carol", wrong), ("carol", right), ("dave", right)):
        await world.press(who, puzzle, label)
    await world.rig.pass_time(1)
    [counted] = world.messages()
    assert "2 people have solved it" in counted.text


async def test_the_last_turn_shows_your_own_move_a_handful_at_a_time(world):
    usual = False if isinstance(world, DiscordWorld) else "usual"
    board = public(await world.command("alice", "play", level="easy", game="avalanche", fair=usual))
    board = public(await world.press("alice", board, "A 4"))
    step = private(await under_more(world, "bob", board, "Last turn"), "bob")
    assert "Move 1: alice sowed A. The avalanche goes on." in step.text
    assert "Move 1: alice sowed E" in (await browse(world, "bob", step, "Next")).text
    step = private(await under_more(world, "bob", board, "Last turn"), "bob")
    step = await browse(world, "bob", step, "Last")
    assert "🐣 Pip (Easy) sowed" in step.text
    await world.press("bob", step, "Animate")
    [gif] = world.downloads("bob")
    game = await world.rig.service.games.game(1)
    assert Image.open(io.BytesIO(gif)).n_frames > len(game.history) + 1


async def test_a_gif_and_a_position_can_be_shared(world):
    end = await quick_win(world, "alice", "bob")
    step = await browse(world, "carol", end, "More", "Replay", "Last")
    export = await browse(world, "carol", step, "Export")
    await world.press("carol", export, "Share GIF")
    [(text, gif)] = world.posted_files()
    assert all(words in text for words in ("alice beats bob", "bob resigned", "Shared by carol"))
    assert Image.open(io.BytesIO(gif)).n_frames == 5

    board = await browse(world, "carol", export, "Back", "Try from here")
    post = await shared(world, "carol", board)
    assert str(VARIANTS["kalah"].after("AaCc")) in post.text
    assert pits(private(await world.press("dave", post, "Analyse"), "dave")) == pits(board)
