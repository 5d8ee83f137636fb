import asyncio
import json

import pytest

from bot.ai.advice import Judgement, Worth
from bot.features.learn.service import reviews
from bot.features.learn.service.reviews import Reviews
from bot.games.sides import Side
from bot.service.people import Venue
from tests.steps import private, start_game
from tests.stories.test_study import finished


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
    assert not guessed & {*review.mistakes(Side.SOUTH), *review.mistakes(Side.NORTH)}


async def test_a_review_stored_with_guesses_by_the_first_release_is_made_again(terminal, rig):
    await finished(terminal)
    guess = {"lead": 3.0, "exact": False, "by_margin": True, "settled": 0}
    old = {"best_move": "A", "best": guess, "played": guess, "forced": False}
    moves = len((await rig.service.games.game(1)).history)
    async with rig.service.games.writing() as tx:
        await tx.storage.reviews.put(1, json.dumps([old] * moves))
    assert all(each.best.exact for each in (await review_of_first_game(rig)).verdicts)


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
    assert review.mistakes(Side.SOUTH) == []


async def review_of_first_game(rig):
    async def progress(done, total):
        pass

    game = await rig.service.games.game(1)
    alice = await rig.service.people.meet(Venue.at(game.places[0]), "alice", "alice")
    return await rig.service.use(Reviews).of(game, alice, progress)


@pytest.mark.parametrize("variant", ["oware", "intermedium:published"])
async def test_an_unsolved_games_review_claims_no_exact_cost(terminal, variant):
    await finished(terminal, variant, "north" if variant == "oware" else "south")
    review = private(await terminal.type("alice: review"), "alice")
    assert "costliest moves" in review.text
    assert "final result" not in review.text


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
    assert (
        "I found no clear mistake by bob" in private(await terminal.type("bob: review"), "bob").text
    )
    assert judged == list(range(len(game.history), 0, -1))
    assert [done for done in reports if done] == list(range(1, len(game.history) + 1))


async def test_mistakes_come_costliest_first_without_trivial_ones(terminal, rig):
    await finished(terminal)
    game = await rig.service.games.game(1)
    own = [index for index, played in enumerate(game.history) if played.side is Side.SOUTH]
    leads = dict(zip(own, [(8, 6), (8, 2), (20, 4), (2, 0), (-2, -4)], strict=False))
    verdicts = tuple(
        Judgement("A", *(Worth(lead, exact=True) for lead in leads.get(at, (0, 0))), forced=False)
        for at in range(len(game.history))
    )
    review = reviews.Review(game, verdicts)
    assert review.mistakes(Side.SOUTH) == [own[3], own[2], own[1]]
    assert review.turning_point == own[3]
