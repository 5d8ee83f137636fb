"""The channel as a colleague who doesn't play sees it."""

import pytest

from bot.chat.delivery.outbox import Outbox
from tests.rig import DAY, HOUR, MINUTE
from tests.steps import (
    browse,
    private,
    public,
    quick_win,
    recorded_moves,
    sow,
    start_game,
    under_more,
)


async def test_a_slow_game_is_one_message_that_calls_each_player_in_turn(world):
    board = await start_game(world)
    for move in recorded_moves("kalah", "south")[:8]:
        await world.rig.pass_time(HOUR)
        [board] = world.messages()
        mover = "alice" if move.isupper() else "bob"
        assert board.pinged == (mover,)
        assert len(board.text.splitlines()) <= 4
        await sow(world, board, move)
    await world.rig.pass_time(3 * DAY)
    [end] = world.messages()
    assert "ran out of time" in end.text.splitlines()[1]
    assert sorted(end.pinged) == ["alice", "bob"]


async def test_board_brings_the_game_down_and_leaves_no_stub(world):
    old = await start_game(world)
    await world.command("bob", "board")
    [new] = world.messages()
    assert (new.id != old.id, new.pinged) == (True, ())
    assert (await sow(world, new, "A")).id == new.id


async def test_a_draw_offer_comes_down_on_the_board_with_a_mention(world):
    old = await start_game(world)
    await world.command("alice", "draw")
    [new] = world.messages()
    assert (new.id != old.id, new.pinged) == (True, ("bob",))
    assert "and bob draw" in public(await world.press("bob", new, "Accept draw")).text


async def test_a_crash_between_the_post_and_the_delete_heals_itself(
    world, monkeypatch, logged_errors
):
    async def crash(*_):
        raise RuntimeError("killed")

    await start_game(world)
    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "delete", crash)
        await world.rig.pass_time(HOUR)
    assert (len(world.messages()), len(logged_errors())) == (2, 1)
    await world.restart()
    [board] = world.messages()
    assert board.pinged == ("alice",)


async def test_notices_can_go_by_direct_message_until_those_are_shut(world):
    settings = private(await world.command("alice", "settings"), "alice")
    await browse(world, "alice", settings, "Turn notices", "By direct message")
    board = await start_game(world)
    await world.rig.pass_time(HOUR)
    [notice] = world.directs("alice")
    assert "your move in Kalah #1" in notice.text
    assert world.messages() == [board]

    world.shut_directs("alice")
    await sow(world, board, "Aa")
    await world.rig.pass_time(HOUR)
    [moved] = world.messages()
    assert (moved.id != board.id, moved.pinged, len(world.directs("alice"))) == (
        True,
        ("alice",),
        1,
    )


@pytest.mark.parametrize("ending", ["Decline", "Cancel", None])
async def test_an_offer_that_comes_to_nothing_clears_itself_away(world, ending):
    offer = public(await world.command("alice", "challenge", user="bob"))
    if ending == "Decline":
        await world.press("bob", offer, ending)
    elif ending:
        await under_more(world, "alice", offer, "Cancel the challenge")
    else:
        await world.rig.pass_time(DAY)
    assert world.messages() == []


async def test_each_decline_makes_that_challenger_wait_longer(world):
    for minutes in (15, 30, 60):
        offer = public(await world.command("alice", "challenge", user="bob"))
        await world.press("bob", offer, "Decline")
        await world.rig.pass_time(minutes * MINUTE - 1)
        refusal = private(await world.command("alice", "challenge", user="bob"), "alice")
        assert "bob declined your last challenge" in refusal.text
        await world.rig.pass_time(1)
    assert "bob declined" in private(await world.command("alice", "games"), "alice").text

    await start_game(world)
    await world.press(
        "bob", public(await world.command("alice", "challenge", user="bob")), "Decline"
    )
    public(await world.command("carol", "challenge", user="bob"))
    await world.rig.pass_time(15 * MINUTE)
    assert len(world.messages()) == 2
    assert public(await world.command("alice", "challenge", user="bob")).pinged == ("bob",)


async def test_a_person_can_block_one_other(world):
    end = await quick_win(world, "alice", "bob")
    first, _ = [public(await world.command("alice", "challenge", user="bob")) for _ in range(2)]
    declined = private(await world.press("bob", first, "Decline"), "bob")
    await browse(world, "bob", declined, "Block alice")
    assert [message.id for message in world.messages()] == [end.id]

    await world.rig.pass_time(DAY)
    table = public(await world.command("bob", "open"))
    for answer in (
        await world.command("alice", "challenge", user="bob"),
        await world.press("alice", end, "Rematch"),
        await world.press("alice", table, "Join"),
    ):
        assert "block" not in private(answer, "alice").text
    public(await world.command("carol", "challenge", user="bob"))

    world.expire_replies()
    blocked = private(await world.command("bob", "settings", change="block"), "bob")
    blocked = private(await world.pick("bob", blocked, "Block someone", "dave"), "bob")
    assert "Blocked: alice, dave" in blocked.text
    await browse(world, "bob", blocked, "Unblock alice")
    await world.command("bob", "settings", change="unblock", user="dave")
    for who in ("alice", "dave"):
        assert public(await world.command(who, "challenge", user="bob")).pinged == ("bob",)


async def test_a_block_outlasts_the_blocked_person_being_forgotten(world):
    await world.command("bob", "settings", change="block", user="alice")
    question = private(await world.command("alice", "forget-me"), "alice")
    await world.press("alice", question, "Yes, forget me")
    assert world.rig.query("SELECT name FROM members") == [("bob",)]
    refusal = private(await world.command("alice", "challenge", user="bob"), "alice")
    assert "doesn't take challenges" in refusal.text


async def test_challenging_and_cancelling_cannot_ping_someone_for_ever(world):
    for _ in range(3):
        await under_more(
            world,
            "alice",
            public(await world.command("alice", "challenge", user="bob")),
            "Cancel the challenge",
        )
    assert (
        "cancelled several"
        in private(await world.command("alice", "challenge", user="bob"), "alice").text
    )
    await world.rig.pass_time(HOUR)
    assert public(await world.command("alice", "challenge", user="bob")).pinged == ("bob",)
