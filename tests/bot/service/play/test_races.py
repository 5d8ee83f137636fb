import asyncio

from bot.games.catalogue import DEFAULT
from bot.games.normalise import one_line
from bot.games.sides import Side
from bot.service.people import Venue
from bot.service.play.terms import Terms
from bot.service.refusals import Refusal
from tests.steps import quick_win

HERE = Venue("terminal", "local", "general")


async def meet(rig, name, venue=HERE):
    return await rig.service.people.meet(venue, name, name)


async def offered(rig, side=Side.SOUTH):
    alice, bob = await meet(rig, "alice"), await meet(rig, "bob")
    return await rig.service.challenges.offer(alice, bob.player, Terms(DEFAULT, side)), alice, bob


async def succeeded(*attempts):
    results = await asyncio.gather(*attempts, return_exceptions=True)
    assert all(isinstance(r, Refusal) for r in results if isinstance(r, BaseException))
    return sum(not isinstance(result, Refusal) for result in results)


async def test_of_simultaneous_presses_exactly_one_is_played(rig):
    game, alice, bob = await offered(rig)
    game = await rig.service.challenges.accept(game.id, bob)
    presses = (rig.service.moves.play(game.id, game.revision, alice, pit) for pit in "CCAF")
    assert await succeeded(*presses) == 1
    assert rig.query("SELECT moves FROM games") == [("C",)]


async def test_accepting_and_cancelling_at_once_cannot_both_succeed(rig):
    game, alice, bob = await offered(rig)
    challenges = rig.service.challenges
    assert await succeeded(challenges.accept(game.id, bob), challenges.cancel(game.id, alice)) == 1


async def test_two_rematch_presses_at_once_start_one_game(rig, terminal):
    await quick_win(terminal, "alice", "bob")
    players = [await meet(rig, name) for name in ("alice", "bob", "alice", "bob")]
    assert await succeeded(*(rig.service.rematches.ask(1, each) for each in players)) == 2
    assert rig.query("SELECT count(*) FROM games") == [(2,)]


async def test_a_challenge_is_accepted_only_where_it_was_made(rig):
    game, _, _ = await offered(rig)
    bob = await meet(rig, "bob", Venue("terminal", "local", "lounge"))
    [refusal] = await asyncio.gather(
        rig.service.challenges.accept(game.id, bob), return_exceptions=True
    )
    assert "not here" in refusal.sentence


async def test_sides_are_drawn_by_lot_unless_one_is_asked_for(rig):
    assert {(await offered(rig, side=None))[0].host for _ in range(10)} == set(Side)


async def test_a_person_has_a_name_on_each_server(rig):
    game, alice, _ = await offered(rig)
    elsewhere = await rig.service.people.meet(Venue("terminal", "other", "x"), "alice", "Queen")
    assert elsewhere.player.id == alice.player.id
    assert (await rig.service.games.game(game.id)).player(Side.SOUTH).name == "alice"


def test_a_name_cannot_break_or_reverse_its_line():
    assert one_line("a\nb\u202e\x1b[31m", 32) == "a b[31m"
    assert one_line("x" * 40, 32) == "x" * 31 + "…"
