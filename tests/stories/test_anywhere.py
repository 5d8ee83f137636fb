"""Two friends in their own conversation, where the bot can only answer them."""

import pytest

from bot.service.audit import audit
from tests.rig import DAY
from tests.steps import browse, code_on, pits, private, public, resign, sow, start_game


@pytest.fixture
def chat(world):
    if not world.HAS_PRIVATE_CHATS:
        pytest.skip("the bot is in every channel here")
    world.add_private_chat("ours", "alice", "bob", "carol")
    return world


async def test_a_whole_game_is_one_message_with_no_clock_and_says_so(chat):
    offer = public(
        await chat.command("alice", "challenge", channel="ours", user="bob", side="south")
    )
    assert (offer.pinged, "no clock" in offer.text) == (("bob",), True)
    board = await sow(chat, public(await chat.press("bob", offer, "Accept")), "Aa")
    await chat.rig.pass_time(40 * DAY)
    chat.expire_replies()
    await chat.restart()
    assert chat.messages("ours") == [board]

    end = await resign(chat, "bob", await sow(chat, board, "Cc"))
    assert ("alice 1066" in end.text, chat.messages("ours")) == (True, [end])
    await chat.press("bob", end, "Rematch")
    await chat.press("alice", end, "Rematch")
    assert "🔵 bob" in chat.messages("ours")[1].text
    assert (await audit(chat.rig.service.games)).faults == []


async def test_a_typed_move_edits_the_board_while_it_can_and_then_posts_another(chat):
    old = await start_game(chat, channel="ours")
    assert public(await chat.command("alice", "move", channel="ours", move="a")).id == old.id
    chat.expire_replies()
    new = public(await chat.command("bob", "move", channel="ours", move="a"))
    assert (new.id != old.id, "bob sowed a" in new.text) == (True, True)
    await chat.press("alice", chat.latest(old), "f 4")
    assert chat.messages("ours") == [new]
    assert (await sow(chat, new, "B")).id == new.id


async def test_board_leaves_one_message_while_the_old_one_can_be_reached(chat):
    old = await start_game(chat, channel="ours")
    await chat.command("alice", "board", channel="ours")
    [new] = chat.messages("ours")
    assert (new.id != old.id, (await sow(chat, new, "A")).id) == (True, new.id)


async def test_the_computer_plays_there_even_when_it_moves_first(chat):
    board = public(await chat.command("alice", "play", channel="ours", level="easy", side="north"))
    assert "alice to move" in board.text
    after = public(await chat.press("alice", board, pits(board)[0]))
    assert ("alice to move" in after.text, chat.messages("ours")) == (True, [after])


async def test_a_path_is_entered_and_a_game_started_by_buttons_there(chat):
    board = await start_game(chat, channel="ours", game="intermedium")
    draft = await browse(chat, "alice", board, "c4 ×4", "↗ d5", "↘ e4", "↙ d3", "↘ e2")
    assert public(await chat.press("alice", draft, "Confirm")).id == board.id
    screen = await browse(chat, "carol", chat.latest(board), "New game", "Anyone")
    table = public(await chat.press("carol", screen, "Open a table"))
    assert "to move" in public(await chat.press("bob", table, "Join")).text
    assert len(chat.messages("ours")) == 2


async def test_offers_go_at_the_press_that_declines_them_or_finds_them_expired(chat):
    declined = public(await chat.command("alice", "challenge", channel="ours", user="bob"))
    table = public(await chat.command("alice", "open", channel="ours"))
    await chat.press("bob", declined, "Decline")
    chat.expire_replies()
    await chat.rig.pass_time(DAY)
    assert "has closed" in private(await chat.press("bob", table, "Join"), "bob").text
    assert chat.messages("ours") == []


async def test_nobody_moderates_there(chat):
    chat.promote("carol")
    await sow(chat, await start_game(chat, channel="ours", casual=True), "AaCc")
    for who in ("alice", "carol"):
        assert (
            "Only a moderator"
            in private(await chat.command(who, "abort", channel="ours"), who).text
        )
    answer = await chat.command("alice", "settings", channel="ours", change="language ja")
    assert "Only people who manage" in private(answer, "alice").text


@pytest.mark.parametrize("where", ["pair", "ours"])
async def test_a_table_elsewhere_is_not_lost_to_someone_who_joins_from_there(chat, where):
    chat.add_private_chat("pair", "bob", "carol")
    table = public(await chat.command("alice", "open", wait="7d"))
    answers = await chat.command("bob", "join", channel=where, code=code_on(table))
    [answer] = [each for each in answers if each.private_to]
    await chat.rig.pass_time(0)
    assert "joined" not in answer.text
    assert [message.text for message in chat.messages()] == [table.text]
    await chat.command("dave", "join", code=code_on(table))
    assert "dave" in chat.latest(table).text
    assert (await audit(chat.rig.service.games)).faults == []


async def test_of_several_copies_the_one_that_people_press_is_the_board(chat):
    await start_game(chat, channel="ours")
    for _ in range(3):
        await chat.command("alice", "board", channel="ours")
    oldest, newest = chat.messages("ours")[0], chat.messages("ours")[-1]
    await chat.press("alice", oldest, "More")
    assert (await sow(chat, newest, "A")).id == newest.id
    assert oldest == newest or oldest.id not in [each.id for each in chat.messages("ours")]


async def test_between_two_people_a_challenge_needs_no_name(chat):
    chat.add_private_chat("two", "alice", "bob")
    offer = public(await chat.command("alice", "challenge", channel="two", side="south"))
    assert offer.text.startswith("alice wants to play Kalah!")
    assert "alice to move" in public(await chat.press("bob", offer, "Join")).text
    screen = await browse(chat, "bob", chat.latest(offer), "New game")
    assert "Join" in public(await chat.press("bob", screen, "Send challenge")).controls


async def test_turn_notices_come_by_direct_message_or_not_at_all(chat):
    chat.shut_directs("alice")
    board = await sow(chat, await start_game(chat, channel="ours"), "A")
    await chat.rig.pass_time(3600)
    [notice] = chat.directs("bob")
    assert "your move in Kalah #1" in notice.text
    board = await sow(chat, board, "a")
    await chat.rig.pass_time(3600)
    assert (chat.messages("ours"), chat.directs("alice")) == ([board], [])
    assert (await audit(chat.rig.service.games)).faults == []
