"""A tournament from its card to its podium, on every platform."""

from bot.games.sides import Side
from bot.service.audit import audit
from tests.rig import MINUTE
from tests.steps import browse, pits, private, public, rows_of


def card_in(world):
    return next(each for each in world.messages() if each.text.startswith("🏆"))


def live_boards(world):
    everywhere = world.messages() + world.in_threads()
    return [each for each in everywhere if any("/move/" in id_ for id_ in each.controls.values())]


async def settle(world):
    """Boards go out one at a time."""
    for _ in range(3):
        await world.rig.pass_time(1)
    world.messages()


async def give_up(world, who, board):
    """South moves first, so as to have shown up."""
    south = (await world.rig.service.games.game(board.game)).player(Side.SOUTH)
    board = public(await world.press(south.name, board, pits(board)[0]))
    await world.press(who, await browse(world, who, board, "More", "Resign"), "Yes, resign")


async def told(messages):
    return next(each for each in await messages if each.private_to)


async def test_one_is_set_up_played_and_won_by_buttons(world, rig):
    menu = private(await world.command("olga", "menu"), "olga")
    plan = await browse(world, "olga", menu, "More", "Tournaments", "New tournament", "Options")
    plan = await browse(world, "olga", plan, "Knockout", "Match ✓", "Done")
    card = public(await world.press("olga", plan, "Create"))
    for who in ("alice", "bob", "carol", "dave"):
        assert "You are in" in (await told(world.press(who, card, "Join"))).text
    if not world.EVERYONE_MANAGES:
        assert "organiser or a moderator" in (await told(world.press("bob", card, "Start"))).text
    await world.press("olga", card, "Start")
    await settle(world)
    assert sorted(board.pinged for board in live_boards(world)) == [
        ("alice", "dave"),
        ("bob", "carol"),
    ]
    assert "Semi-finals · 0 of 2 decided" in card_in(world).text
    assert (
        "playing dave in game #1" in (await browse(world, "alice", card_in(world), "My game")).text
    )

    await world.restart()
    for board, loser in zip(live_boards(world), ("dave", "bob"), strict=True):
        await give_up(world, loser, board)
    await settle(world)
    [final] = live_boards(world)
    assert "alice v carol" in card_in(world).text or "carol v alice" in card_in(world).text
    tree = (await browse(world, "erin", card_in(world), "Bracket")).text
    drawn = [
        "    ┌ alice",
        "  ┌ alice",
        "  │ └ dave",
        "★ …",
        "  │ ┌ bob",
        "  └ carol",
        "    └ carol",
    ]
    assert "\n".join(drawn) in tree
    await give_up(world, "alice", final)
    await settle(world)

    card, result = (each for each in world.messages() if not each.game)
    threads = {thread for (thread,) in rig.query("SELECT thread FROM boards")}
    assert len(threads) == 1
    assert any(threads) == world.HAS_THREADS
    assert rows_of(result)[1:] == ["🥇 @carol", "🥈 @alice", "🥉 @bob, @dave"]
    bracket = await browse(world, "bob", result, "Standings", "Bracket", "Rounds", "Semi-finals")
    assert rows_of(bracket)[2:4] == ["alice 1–0 dave", "bob 0–1 carol"]
    assert "🥇 Kalah tournament #1" in private(await world.command("carol", "stats"), "carol").text
    assert (await audit(rig.service.games)).faults == []


async def test_a_typed_one_keeps_its_name_as_text_and_calls_people_to_check_in(world, rig):
    options = {"format": "swiss", "clock": "2m", "name": "@everyone **Cup**", "start": "in 1h"}
    card = public(await world.command("olga", "tournament new", **options))
    assert (rows_of(card)[0], card.pinged) == ("🏆 @everyone **Cup**", ())
    for who in ("alice", "bob", "carol"):
        await world.press(who, card, "Join")
    await rig.pass_time(50 * MINUTE)
    [card] = world.messages()
    assert card.pinged == ("alice", "bob", "carol")
    for who in ("alice", "carol"):
        await world.press(who, card, "Check in")
    await rig.pass_time(10 * MINUTE)
    await settle(world)
    assert [set(board.pinged) for board in live_boards(world)] == [{"alice", "carol"}]
    table = private(await world.command("bob", "tournament standings"), "bob")
    assert "bob" not in table.text
    assert "Round 1 of 1" in private(await world.command("bob", "tournament list"), "bob").text


async def test_its_time_is_said_back_and_its_time_and_name_can_be_changed(world, rig):
    options = {"name": "Fridya Cup", "start": "saturday 18:00", "zone": "Tokyo"}
    posted = await world.command("olga", "tournament new", **options)
    [tools] = (each for each in posted if each.private_to)
    assert "It starts Sat, Jan 16, 18:00 (Tokyo)." in tools.text
    await world.press("alice", public(posted), "Join")

    picker = await browse(world, "olga", tools, "Change time", "Fri, Jan 22", "19:00", "Half past")
    tools = await told(world.press("olga", picker, "Done"))
    assert "It starts Fri, Jan 22, 19:30 (Tokyo)." in tools.text
    assert rig.query("SELECT datetime(deadline, 'unixepoch') FROM tournaments") == [
        ("2027-01-22 10:20:00",)  # a set time gives it a fast clock, and so a check-in
    ]
    picker = await browse(world, "olga", tools, "Change time")
    tools = await told(world.fill("olga", picker, "Type a time", "20 march 6:15pm"))
    assert "It starts Sat, Mar 20, 18:15 (Tokyo)." in tools.text
    tools = await told(world.fill("olga", tools, "Rename", "*Friday* Cup"))
    assert rows_of(tools)[0] == "*Friday* Cup"
    assert rows_of(card_in(world))[0] == "🏆 *Friday* Cup"
    assert "Players (1): alice" in card_in(world).text


async def test_north_wins_by_forfeit_after_saying_that_they_are_here(world, rig):
    card = public(await world.command("alice", "tournament new", clock="2m"))
    for who, label in (("alice", "Join"), ("bob", "Join"), ("alice", "Start")):
        await world.press(who, card, label)
    await settle(world)
    await rig.pass_time(100)
    await settle(world)
    [board] = live_boards(world)
    assert set(board.pinged) == {"alice", "bob"}, "both are reminded"
    assert "bob, press I'm here" in board.text
    await world.press("bob", board, "I'm here")
    assert ["I'm here" in each.controls for each in live_boards(world)] == [False]
    await rig.pass_time(MINUTE)
    await settle(world)
    assert ["🥇 @bob (1)"] in [rows_of(each)[1:] for each in world.messages()]


async def test_a_player_can_be_told_by_direct_message(world):
    await world.command("bob", "settings", change="notices dm")
    card = public(await world.command("alice", "tournament new"))
    for who, label in (("alice", "Join"), ("bob", "Join"), ("alice", "Start")):
        await world.press(who, card, label)
    await settle(world)
    assert [board.pinged for board in live_boards(world)] == [("alice",)]
    [direct] = world.directs("bob")
    assert "your tournament game against alice is ready" in direct.text


async def test_a_channel_can_keep_tournaments_for_its_managers(world):
    world.promote("olga")
    await world.command("olga", "settings", change="tournaments managers")
    if not world.EVERYONE_MANAGES:
        refusal = private(await world.command("bob", "tournament new"), "bob")
        assert "Only people who manage" in refusal.text
    card = public(await world.command("olga", "tournament new"))
    question = await browse(world, "olga", card, "Manage", "Call it off")
    await world.press("olga", question, "Yes, call it off")
    assert world.messages() == []


async def test_buttons_reach_house_rules_a_name_and_a_zone(world, rig):
    menu = private(await world.command("olga", "menu"), "olga")
    plan = await browse(world, "olga", menu, "More", "Tournaments", "New tournament", "Options")
    plan = await browse(world, "olga", plan, "House rules", "6 seeds a pit", "Done", "Start time")
    plan = await browse(world, "olga", plan, "Done")
    assert "2 minutes a move" in plan.text
    tools = await told(world.press("olga", plan, "Create"))
    assert "Rename" in tools.controls
    await world.fill(
        "olga", await browse(world, "olga", tools, "Change time"), "Time zone", "tokyo"
    )
    stored = rig.query("SELECT variant, clock, time_zone FROM tournaments")
    assert stored == [("kalah:seeds=6", 120, "Asia/Tokyo")]
