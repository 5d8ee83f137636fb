from tests.adapters.discord.steps import start_game
from tests.steps import browse, private, public


async def test_a_game_in_a_thread_stays_there_and_counts_for_its_channel(world):
    thread = world.add_thread("match")
    board = await start_game(world, thread)
    # Only the parent channel's games can be meant by a command given there.
    moved, receipt = await world.command("alice", "move", "general", move="a")
    assert (moved.id, moved.channel) == (board.id, thread)
    assert f"/{world.guild.id}/{world.channel(thread)}/{board.id}>" in receipt.raw.content
    assert world.messages("general") == []


async def test_a_forum_post_gets_pictures_though_the_bot_may_not_start_posts(world):
    post = world.add_thread("post", parent=world.add_forum("forum"))
    world.deny("forum", "send_messages")
    (board,) = await world.command("alice", "play", post)
    assert board.channel == post
    assert board.raw.attachments


async def test_the_computer_plays_in_a_direct_message(world):
    direct = world.add_direct("alice")
    (board,) = await world.command("alice", "play", direct, level="easy")
    assert board.raw.attachments
    moved, receipt = await world.command("alice", "move", direct, move="a")
    assert moved.id == board.id
    assert f"/channels/@me/{world.channel(direct)}/{board.id}>" in receipt.raw.content


async def test_each_direct_conversation_is_a_server_of_its_own(world, rig):
    for who in ("alice", "bob"):
        await world.command(who, "play", world.add_direct(who))
    servers = {venue.server for venue, _, _ in await rig.chat.recent_boards("discord", 5)}
    assert servers == {f"dm-{world.channel('dm-alice')}", f"dm-{world.channel('dm-bob')}"}


async def test_nobody_can_be_challenged_from_a_direct_message(world):
    direct = world.add_direct("alice")
    (refusal,) = await world.command("alice", "challenge", direct, user="bob")
    assert refusal.private_to == "alice"
    assert world.messages(direct) == []


async def test_people_go_by_their_nicknames_on_the_server(world):
    for name in ("alice", "bob"):
        member = world.backend.get_guild(world.guild.id).members[world.member(name).id]
        member.nick = name.upper()
    board = await start_game(world)
    assert "ALICE" in board.text
    assert "BOB" in board.text


async def test_this_bot_is_told_apart_from_other_bots(world):
    (refusal,) = await world.command("alice", "challenge", user=world.OTHER_BOT)
    (board,) = await world.command("alice", "challenge", user=world.THIS_BOT, side="south")
    assert refusal.private_to == "alice"
    assert "Rusty (Medium)" in board.text


async def test_a_game_in_a_thread_is_neither_listed_nor_brought_outside_it(world):
    inside = world.add_thread("secret")
    table = public(await world.command("alice", "open", channel=inside))
    menu = private(await world.command("carol", "menu"), "carol")
    assert "No table is open" in (await browse(world, "carol", menu, "More", "Tables")).text
    await world.press("bob", table, "Join")
    await world.command("alice", "board")
    assert (world.messages(), len(world.messages(inside))) == ([], 1)
