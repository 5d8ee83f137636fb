"""What no adapter has a hand in: fair play, limits, mistakes as puzzles, and the puzzle stock."""

import json
import re

import pytest

from bot.features.learn.service import analysis, puzzle_stock
from bot.features.learn.service.puzzle_stock import PuzzleStock
from bot.games.catalogue import GAMES, VARIANTS
from bot.service import saved_lines
from tests.rig import HOUR
from tests.steps import browse, hint_on, pit, pits, private, public, recorded_moves, start_game
from tests.stories.test_study import finished

LONG = recorded_moves("kalah", "south")[:-12]


async def ask(terminal, line, who="alice"):
    return private(await terminal.type(f"{who}: {line}"), who.partition("#")[0])


async def live(terminal, moves, **options):
    await start_game(terminal, "carol", "dave", **options)
    terminal.rig.query("UPDATE games SET moves = ? WHERE phase = 'playing'", " ".join(moves))


@pytest.mark.parametrize("game", GAMES)
async def test_every_game_has_a_board_on_which_either_side_moves(terminal, game):
    first, second = recorded_moves(game, "south")[:2]
    board = await ask(terminal, f"analyse {game} {first} {second}")
    assert board.raw.screen.position == str(VARIANTS[game].after([first, second]))
    assert ("Exact" in board.text) != ("≈" in board.text)


async def test_a_path_is_entered_on_the_board_by_its_buttons(terminal):
    board = await ask(terminal, "analyse c4:2,g2:2/a9:2,g9:2 s")
    board = await browse(terminal, "alice", board, "c4 ×2", "↗ d5", "Back", "↗ d5", "↗ e6")
    assert board.raw.screen.position == "d5:1,e6:1,g2:2/a9:2,g9:2 n"


async def test_going_back_from_a_variation_returns_to_the_game(terminal):
    board = await browse(terminal, "alice", await ask(terminal, "analyse C F b"), "Previous")
    board = await browse(terminal, "alice", board, pit(board, "a"), "Previous", "Next")
    assert board.raw.screen.position == str(VARIANTS["kalah"].after("CFb"))


@pytest.mark.parametrize(
    ("moves", "who", "casual", "said"),
    [
        ([], "carol", False, "a rated game of yours"),
        (["C"], "carol#lounge", False, "a rated game of yours"),
        (["C"], "alice", False, "Kalah analysis"),
        (LONG, "alice#lounge", False, "a rated game that is still"),
        (LONG, "carol", True, "Kalah analysis"),
    ],
)
async def test_the_position_of_a_live_rated_game_is_refused(terminal, moves, who, casual, said):
    await live(terminal, moves, **({"casual": True} if casual else {}))
    assert said in (await ask(terminal, f"analyse {VARIANTS['kalah'].after(moves)}", who)).text


async def test_it_is_refused_however_it_is_reached(terminal):
    await live(terminal, LONG)
    south, north, turn = re.split("[/ ]", str(VARIANTS["kalah"].after(LONG)))
    swapped = f"{north}/{south} {'n' if turn == 's' else 's'}"
    before = await ask(terminal, f"analyse {' '.join(LONG[:-1])}")
    for answer in (
        await ask(terminal, f"analyse {swapped}"),
        await ask(terminal, f"analyse {' '.join(LONG)}"),
        await browse(terminal, "alice", before, pit(before, LONG[-1])),
    ):
        assert "a rated game that is still" in answer.text


async def test_a_player_cannot_weigh_each_move_in_turn_or_ask_for_a_hint_elsewhere(terminal):
    await live(terminal, ["C"])
    assert "a rated game of yours" in (await ask(terminal, "analyse C F", "carol")).text
    assert "Kalah analysis" in (await ask(terminal, "analyse C F")).text
    board = public(await terminal.type("carol: play easy south"))
    board = public(await terminal.press("carol", board, "C 4"))
    assert "a rated game of yours" in (await hint_on(terminal, "carol", board)).text


async def test_a_rated_game_at_its_start_leaves_the_form_within_reach(terminal):
    await live(terminal, [])
    refusal = await ask(terminal, "analyse", "carol")
    [board] = await terminal.fill("carol", refusal, "Paste a game", "C F")
    assert "Move 2 of 2" in board.text


async def test_a_record_of_another_game_is_offered_as_that(terminal):
    refusal = await ask(terminal, "analyse FfBe")
    assert "Kalah. Move 4, “e”: e is a move for North, but it is South's turn." in refusal.text
    assert "Move 4 of 4" in (await browse(terminal, "alice", refusal, "Read it as Oware")).text


async def test_a_review_waits_for_a_live_game_to_leave_its_positions(terminal):
    await finished(terminal)
    await live(terminal, LONG)
    assert "a rated game that is still" in (await ask(terminal, "review")).text
    await terminal.type("carol: resign")
    await terminal.type("carol: [Yes]")
    await start_game(terminal)  # a rematch stands at the start, as every game once did
    assert "Review of" in (await ask(terminal, "review 1")).text
    assert "a rated game of yours" in (await ask(terminal, "[id=mancala/slip/1/0]")).text


async def test_an_idle_game_closes_its_position_only_to_its_players(terminal, rig):
    await finished(terminal)
    await live(terminal, LONG, clock="none")
    await rig.pass_time(HOUR)
    terminal.messages()
    assert "Review of" in (await ask(terminal, "review")).text
    assert "Kalah analysis" in (await ask(terminal, f"analyse {' '.join(LONG)}")).text
    assert "a rated game of yours" in (await ask(terminal, "review 1", "carol")).text


async def test_a_game_in_its_opening_closes_its_position_only_to_its_players(terminal):
    await finished(terminal)
    await live(terminal, LONG[:7])
    assert "Review of" in (await ask(terminal, "review")).text
    assert "a rated game of yours" in (await ask(terminal, "review 1", "dave")).text


async def test_perfect_declines_a_position_that_it_has_not_solved(terminal, monkeypatch):
    monkeypatch.setattr(analysis, "NODES", 1)
    board = await ask(terminal, "analyse 9,8,7,0,0,0,0/9,8,7,0,0,0,0 s")
    assert "≈" in board.text
    assert "too deep" in (await browse(terminal, "alice", board, "Play on", "Perfect")).text
    assert terminal.rig.query("SELECT * FROM games") == []


async def test_a_record_may_be_longer_than_a_command_up_to_its_own_limit(terminal):
    comment = "{" + "x" * 19_000 + "}"
    assert "Move 2 of 2" in (await ask(terminal, f"analyse oware F {comment} f")).text
    assert "20,000 characters" in (await ask(terminal, f"analyse F {comment * 2}")).text
    assert "500 characters" in (await ask(terminal, f"play {comment}")).text


async def test_only_a_persons_newest_boards_are_kept(terminal, monkeypatch):
    monkeypatch.setattr(saved_lines, "KEPT", 2)
    first, *_ = [await ask(terminal, f"analyse avalanche {move}") for move in "ABD"]
    assert "no longer stored" in (await browse(terminal, "alice", first, "Previous")).text
    fresh = await ask(terminal, "analyse avalanche")
    assert "sowed D" in (await browse(terminal, "alice", fresh, "Your last board")).text


async def test_a_review_turns_its_mistakes_into_puzzles_and_can_be_shared(terminal):
    await finished(terminal, "kihin", "north")
    review = await ask(terminal, "review")
    post = public(await terminal.press("alice", review, "Share"))
    assert "alice's costliest moves" in post.text
    task = await browse(terminal, "alice", review, "Learn from your mistakes")
    played = re.search("alice played (.)", task.text)[1]
    wrong = await browse(terminal, "alice", task, pit(task, played))
    assert "That is no better" in wrong.text
    answer = await browse(terminal, "alice", wrong, "Show the answer")
    better = re.search("The answer is (.)", answer.text)[1]
    screen = await browse(terminal, "alice", task, pit(task, better))
    assert "Correct" in screen.text
    while "What to remember" not in screen.text:
        onward = "Next" if "Next" in screen.controls else "Skip"
        screen = await browse(terminal, "alice", screen, onward)
    assert "💡 Face a thin cup with a full one of yours (move" in screen.text
    assert "wants a rematch" in public(await terminal.press("alice", screen, "Rematch")).text


async def test_kihin_is_judged_by_stones_where_every_move_loses(terminal, rig):
    board = public(await terminal.type("alice: play perfect kihin north"))
    board = public(await terminal.press("alice", board, "E gap"))
    assert "Best play would beat you" in (await hint_on(terminal, "alice", board)).text
    while "Rematch" not in board.controls:
        board = public(await terminal.press("alice", board, pits(board)[0]))
    review = await ask(terminal, "review")
    wasted = [int(count) for count in re.findall(r"gave away (\d+) stones", review.text)]
    assert wasted
    assert wasted == sorted(wasted, reverse=True)

    [(stored,)] = rig.query("SELECT verdicts FROM reviews")
    rig.query("UPDATE reviews SET verdicts = ?", re.sub(r',"given_away":\w+', "", stored))
    assert (await ask(terminal, "review")).text == review.text  # as 0.2.0 stored it


async def test_learn_opens_on_the_game_that_was_last_played_or_studied(terminal, rig):
    async def learn():
        await rig.pass_time(1)
        return (await browse(terminal, "alice", await ask(terminal, "menu"), "Learn")).text

    await ask(terminal, "lessons mangala")
    assert "Mangala" in await learn()
    await rig.pass_time(1)
    await terminal.type("alice: play easy kihin")
    assert "Kihin lessons" in await learn()
    assert "Kihin lessons" in (await ask(terminal, "lessons")).text


async def test_a_lessons_board_shows_every_move_that_its_text_tells(terminal):
    for key, move, told in (("sow", "A", ["A"]), ("guard", "A", ["A", "a"])):
        screen = await ask(terminal, f"[id=mancala/lesson/kalah/{key}//{move}]")
        shown = [each.events[0].source for each in screen.raw.screen.figure.turn.moves]
        assert re.findall("sowed (.)", screen.text) == shown == told


async def test_puzzles_follow_the_rating_never_repeat_and_are_restocked(terminal, rig):
    async def difficulty():
        return int(re.search(r"difficulty (\d+)", (await ask(terminal, "next puzzle")).text)[1])

    easy = await difficulty()
    await terminal.type("alice: [Show the answer]")
    rig.query("UPDATE puzzle_ratings SET rating = 2000")
    assert await difficulty() > easy + 500
    [(starters,)] = rig.query("SELECT count(*) FROM puzzle_stock WHERE game = 'kalah'")
    for _ in range(starters):
        await difficulty()
    await rig.service.use(PuzzleStock).finished()
    assert rig.query("SELECT count(*) FROM puzzle_attempts") == [(starters + 2,)]


async def test_a_full_stock_gives_the_puzzle_seen_longest_ago(terminal, rig, monkeypatch):
    monkeypatch.setattr(puzzle_stock, "LARGEST", 0)
    first = await ask(terminal, "next puzzle")
    rig.query(
        "INSERT OR IGNORE INTO puzzle_attempts SELECT 1, id, ?, NULL FROM puzzle_stock", rig.now + 1
    )
    assert (await ask(terminal, "next puzzle")).controls == first.controls


async def test_what_is_learnt_is_exported_and_forgotten(terminal, rig):
    await terminal.type("alice: [id=mancala/lesson/kalah/sow//B]")
    await terminal.type("alice: next puzzle")
    await terminal.type("alice: [Show the answer]")
    await terminal.type("alice: export")
    [export] = map(json.loads, terminal.downloads("alice"))
    topics = ("lessons", "rated_puzzles", "puzzle_ratings", "saved_lines")
    assert [len(export[topic]) for topic in topics] == [1, 1, 1, 1]
    await terminal.type("alice: forget-me")
    await terminal.type("alice: [Yes]")
    for table in ("lessons_done", "puzzle_attempts", "puzzle_ratings", "saved_lines"):
        assert rig.query(f"SELECT * FROM {table}") == []
