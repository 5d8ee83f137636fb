import asyncio

import pytest

from bot.ai.advice import Verdict, Worth
from bot.chat.screens.advice import reason
from bot.games import kalah, kihin, oware
from bot.service.people import Venue
from tests.steps import private, start_game
from tests.stories.test_study import finished


@pytest.mark.parametrize(
    ("position", "line", "said"),
    [
        (
            kalah.parse("0,1,0,0,0,1,9/1,1,1,6,1,1,9 s"),
            "FB",
            "It earns another move, then captures 7.",
        ),
        (kihin.parse("3,-,1,6,2,4,6/3,5,2,4,2,3,8 s"), "e", "It harvests 5."),
        (oware.parse("0,1,0,0,2,1,23/1,0,2,0,1,0,17 s"), "F", "It captures 2, then wins the game."),
        (kalah.parse("1,0,0,0,9,0,9/1,0,0,0,0,0,9 s"), "E", "leaves your opponent"),
    ],
)
def test_the_reason_is_read_from_the_line(position, line, said):
    assert said in str(reason(position, line))


async def test_no_hint_is_given_against_a_person(terminal):
    await start_game(terminal)
    answer = private(await terminal.type("alice: [id=mancala/hint/1/1]"), "alice")
    assert "only for games against the computer" in answer.text


@pytest.mark.parametrize("command", ["review", "review 1"])
async def test_a_game_in_play_cannot_be_reviewed(terminal, command):
    await start_game(terminal)
    assert "Review of" not in private(await terminal.type(f"alice: {command}"), "alice").text


@pytest.mark.parametrize("variant", ["oware", "intermedium:published"])
async def test_an_unsolved_games_review_says_that_it_estimates(terminal, variant):
    await finished(terminal, variant, "north" if variant == "oware" else "south")
    review = private(await terminal.type("alice: review"), "alice")
    assert "All values are estimates." in review.text
    slip = private(await terminal.press("alice", review, next(iter(review.controls))), "alice")
    assert "perfect play" not in slip.text


async def test_a_review_works_backwards_reports_progress_and_is_computed_once(
    terminal, rig, monkeypatch
):
    await finished(terminal)
    judged, reports = [], []

    async def judge(variant, moves, nodes, claim):
        judged.append(len(moves))
        await asyncio.sleep(0)
        return Verdict(moves[-1], Worth(2, exact=True), Worth(2, exact=True), forced=False)

    async def progress(done, total):
        reports.append(done)

    monkeypatch.setattr(rig.pool, "judge", judge)
    game = await rig.service.shelf.game(1)
    alice = await rig.service.people.meet(Venue.at(game.places[0]), "alice", "alice")
    await asyncio.gather(*(rig.service.reviews.of(game, alice, progress) for _ in range(2)))
    await terminal.restart()
    assert "I found no mistakes" in private(await terminal.type("bob: review"), "bob").text
    assert judged == list(range(len(game.history), 0, -1))
    assert reports[-1] == len(game.history)
