import asyncio
import json

import pytest

from bot.ai.advice import Judgement, Worth
from bot.chat.games.catalogue import presenter_of
from bot.features.learn.explanation import reason
from bot.features.learn.service import reviews
from bot.features.learn.service.reviews import Reviews
from bot.games.catalogue import VARIANTS
from bot.games.sides import Side
from bot.service.people import Venue
from tests.steps import private, start_game
from tests.stories.test_study import finished


@pytest.mark.parametrize(
    ("game", "position", "line", "rival", "said"),
    [
        (
            "kalah",
            "0,1,0,0,0,1,9/1,1,1,6,1,1,9 s",
            "FB",
            None,
            "It earns another move, then captures 7.",
        ),
        (
            "kalah",
            "1,0,0,3,2,1,9/1,0,0,0,0,0,9 s",
            "FEF",
            None,
            "It earns 3 more moves with F E F.",
        ),
        ("kihin", "3,-,1,6,2,4,6/3,5,2,4,2,3,8 s", "e", None, "It harvests 5."),
        (
            "oware",
            "0,1,0,0,2,1,23/1,0,2,0,1,0,17 s",
            "F",
            None,
            "It captures 2, then wins the game.",
        ),
        ("kalah", "2,0,0,1,0,6,21/0,0,1,0,1,0,16 s", "A", None, ""),
        ("kalah", "0,0,0,0,2,1,9/1,0,0,0,0,0,9 s", "F", "E", ""),
        ("intermedium", "a2:2,b5:1,c6:1,d5:1/c5:3,g9:2 s", ["a2-b3-c4"], None, "It surrounds c5."),
    ],
)
def test_the_reason_is_read_from_the_line_and_claims_no_more(game, position, line, rival, said):
    variant = VARIANTS[game]
    assert str(reason(presenter_of(variant), variant.parse(position), line, rival)) == said


async def test_no_hint_is_given_against_a_person(terminal):
    await start_game(terminal)
    answer = private(await terminal.type("alice: [id=mancala/hint/1/1]"), "alice")
    assert "only for games against the computer" in answer.text


@pytest.mark.parametrize("command", ["review", "review 1"])
async def test_a_game_in_play_cannot_be_reviewed(terminal, command):
    await start_game(terminal)
    assert "Review of" not in private(await terminal.type(f"alice: {command}"), "alice").text


@pytest.mark.parametrize("worker", [None])
async def test_an_estimate_blames_no_move_in_a_solved_game(terminal, rig, monkeypatch):
    await finished(terminal)
    monkeypatch.setattr(reviews, "REVIEW_NODES", 0)
    review = await review_of_first_game(rig)
    guessed = {index for index, each in enumerate(review.verdicts) if not each.best.exact}
    assert any(review.verdicts[index].cost for index in guessed)
    assert not guessed & set(review.costliest)
    assert "too deep to solve" in private(await terminal.type("alice: review"), "alice").text


async def test_a_review_stored_with_guesses_by_the_first_release_is_made_again(terminal, rig):
    await finished(terminal)
    guess = {"lead": 3.0, "exact": False, "by_margin": True, "settled": 0}
    old = {"best_move": "A", "best": guess, "played": guess, "forced": False}
    moves = len((await rig.service.games.game(1)).history)
    async with rig.service.games.writing() as tx:
        await tx.storage.reviews.put(1, json.dumps([old] * moves))
    assert "All values are exact." in private(await terminal.type("alice: review"), "alice").text


async def test_a_review_tries_a_move_again_until_the_games_budget_is_spent(
    terminal, rig, monkeypatch
):
    await finished(terminal)
    budgets = []

    async def judge(line, nodes, requester, following):
        budgets.append((len(line.moves), nodes))
        guess = Worth(2, exact=False)
        return Judgement(line.moves[-1], guess, guess, forced=False, nodes=nodes)

    monkeypatch.setattr(rig.pool, "judge", judge)
    review = await review_of_first_game(rig)
    last = len(review.verdicts)
    assert budgets[:7] == [*[(last, 10_000_000)] * 6, (last - 1, 0)]
    assert sum(nodes for _, nodes in budgets) == 60_000_000
    assert review.accuracy(Side.SOUTH) is None


async def review_of_first_game(rig):
    async def progress(done, total):
        pass

    game = await rig.service.games.game(1)
    alice = await rig.service.people.meet(Venue.at(game.places[0]), "alice", "alice")
    return await rig.service.use(Reviews).of(game, alice, progress)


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

    async def judge(line, nodes, requester, following):
        judged.append(len(line.moves))
        await asyncio.sleep(0)
        return Judgement(line.moves[-1], Worth(2, exact=True), Worth(2, exact=True), forced=False)

    async def progress(done, total):
        reports.append(done)

    monkeypatch.setattr(rig.pool, "judge", judge)
    game = await rig.service.games.game(1)
    alice = await rig.service.people.meet(Venue.at(game.places[0]), "alice", "alice")
    await asyncio.gather(*(rig.service.use(Reviews).of(game, alice, progress) for _ in range(2)))
    await terminal.restart()
    assert "I found no mistakes" in private(await terminal.type("bob: review"), "bob").text
    assert judged == list(range(len(game.history), 0, -1))
    assert [done for done in reports if done] == list(range(1, len(game.history) + 1))
