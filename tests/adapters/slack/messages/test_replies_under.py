"""A message that colleagues have replied to is never deleted."""

import pytest

from harness.slack.blocks import read
from tests.rig import MINUTE
from tests.steps import browse, public, start_game, with_old_buttons


def reply_to(world, message):
    world.workspace.replies[message.id] += 1


def assert_links(old, new):
    [link] = read(old.raw.blocks, str).links
    assert link.endswith(f"/archives/{new.raw.channel}/p{new.id.replace('.', '')}")
    assert (old.controls, old.figure) == ({}, None)


@pytest.mark.parametrize("uploads", [False, True])
async def test_a_board_that_moves_stays_as_a_link_to_the_new_one(make_world, uploads):
    world = await make_world(uploads=uploads)
    await world.connect()
    board = await start_game(world)
    reply_to(world, board)
    await world.type("alice", "board")
    old, new = world.messages()
    assert (old.id, old.text) == (board.id, "Game #1 has moved to a newer message.")
    assert_links(old, new)


async def test_so_does_one_in_a_conversation_without_the_bot(world):
    world.add_private_chat("dm", "alice", "bob")
    board = public(await world.type("alice", "play easy", "dm"))
    reply_to(world, board)
    await world.press("alice", board, "C 4")
    await world.type("alice", "board", "dm")
    old, new = world.messages("dm")
    assert "has moved" in old.text
    assert "More" in new.controls


async def test_a_cancelled_challenge_stays(world):
    [offer] = await world.type("alice", f"challenge {world.mention('bob')}")
    reply_to(world, offer)
    await world.press("alice", with_old_buttons(offer), "Cancel")
    assert [(each.id, each.controls) for each in world.messages()] == [(offer.id, {})]


async def test_a_tournaments_cards_stay(world):
    card = public(await world.command("olga", "tournament new", clock="2m", start="in 1h"))
    await world.press("alice", card, "Join")
    reply_to(world, card)
    await world.rig.pass_time(50 * MINUTE)
    old, new = world.messages()
    assert_links(old, new)


async def test_the_card_of_a_tournament_that_is_called_off_stays(world):
    card = public(await world.type("olga", "tournament new"))
    reply_to(world, card)
    await world.press(
        "olga", await browse(world, "olga", card, "Manage", "Call it off"), "Yes, call it off"
    )
    assert [(each.id, each.controls) for each in world.messages()] == [(card.id, {})]
