import json

import pytest

from tests.rig import DAY
from tests.steps import browse, private, public, quick_win, rows_of, sow, start_game, under_more


async def test_history_is_paged_and_opens_a_final_board_with_its_moves(world):
    for number in range(6):
        await quick_win(world, "alice", f"rival{number}")
    first = private(await world.command("carol", "history", user="alice"), "carol")
    assert "6 Kalah won rival5" in rows_of(first)
    second = private(await world.press("carol", first, "Next"), "carol")
    game = private(await world.press("carol", second, "#1"), "carol")
    assert ("rival0 resigned" in game.text, "Moves\nA a C c" in game.text) == (True, True)
    assert game.figure
    assert private(await world.press("carol", game, "Back"), "carol").text == second.text


async def test_stats_chart_the_rating(world):
    await quick_win(world, "alice", "bob")
    stats = private(await world.command("alice", "stats"), "alice")
    chart = await browse(world, "alice", stats, "Kalah", "Chart")
    assert "to 1066" in chart.figure or {"Rating", "Games", "1000"} <= set(chart.figure.split())
    assert (await browse(world, "alice", chart, "Back", "Back")).text == stats.text


async def test_a_manager_changes_the_channels_settings_by_button_or_by_typing(world):
    world.promote("mod")
    board = await start_game(world)
    screen = private(await world.command("mod", "settings"), "mod")
    for label in ("This channel", "Default game", "Kihin", "Default clock", "2 hours a move"):
        screen = private(await world.press("mod", screen, label), "mod")
    assert "Default game: Kihin" in screen.text
    offer = public(await world.command("alice", "challenge", user="bob"))
    assert ("Kihin" in offer.text, "2 hours a move" in offer.text) == (True, True)

    await world.command("mod", "settings", change="board text")
    await world.command("mod", "settings", change="language ja")
    await world.rig.pass_time(0)
    assert "カラハ" in world.latest(board).text
    assert ".-South-." in world.latest(board).figure
    assert "Kalah" in public(await world.command("alice", "play", channel="lounge")).text


async def test_others_can_change_only_their_own(world):
    if world.EVERYONE_MANAGES:
        pytest.skip("everyone is a manager here")
    assert "Language" not in private(await world.command("bob", "settings"), "bob").controls
    answer = private(await world.command("bob", "settings", change="language ja"), "bob")
    assert answer.text.startswith("Only people who manage")


async def test_private_replies_follow_the_person_and_boards_the_channel(world):
    await world.command("bob", "settings", change="my-language ja")
    board = await start_game(world)
    assert "Kalah" in board.text
    assert "カラハ" in private(await under_more(world, "bob", board, "遊び方"), "bob").text
    assert "Kalah" in private(await under_more(world, "alice", board, "How to play"), "alice").text
    if world.HAS_LOCALES:
        world.set_locale("carol", "ja")
        assert "カラハ" in private(await world.command("carol", "rules"), "carol").text


async def test_a_person_can_refuse_challenges(world):
    await world.command("bob", "settings", change="challenges off")
    answer = private(await world.command("alice", "challenge", user="bob"), "alice")
    assert "bob doesn't take challenges" in answer.text


async def test_export_sends_a_person_their_own_data(world):
    await quick_win(world, "alice", "bob")
    await quick_win(world, "carol", "dave")
    await world.command("alice", "export")
    [file] = world.downloads("alice")
    data = json.loads(file)
    assert [(g["moves"], g["result"], g["opponent"]) for g in data["games"]] == [
        ("A a C c", "win", "bob")
    ]
    assert (len(data["ratings"]), world.downloads("bob")) == (2, [])


async def test_forget_me_resigns_and_erases_but_leaves_opponents_records_whole(world):
    await quick_win(world, "bob", "zebedee")
    board = await sow(world, await start_game(world, "zebedee", "bob"), "AaCc", "zebedee")
    question = private(await world.command("zebedee", "forget-me"), "zebedee")
    await world.press("zebedee", question, "Yes, forget me")
    assert "bob beats a former player" in world.latest(board).text

    stats = private(await world.command("bob", "stats"), "bob")
    assert "Kalah 1208 · 2W 0L" in rows_of(stats)
    for command in ("leaderboard", "history"):
        assert "zebedee" not in private(await world.command("bob", command), "bob").text
    assert (
        "no longer here"
        in private(await world.press("bob", world.latest(board), "Rematch"), "bob").text
    )
    database = world.rig.database
    for file in (database, database.with_name(f"{database.name}-wal")):
        assert b"zebedee" not in file.read_bytes()


async def test_a_play_panel_works_for_everyone_and_for_ever(world):
    world.promote("mod")
    settings = await browse(
        world, "mod", private(await world.command("mod", "settings"), "mod"), "This channel"
    )
    panel = public(await world.press("mod", settings, "Post a Play panel"))
    await world.command("mod", "settings", change="game kihin")
    await world.rig.pass_time(400 * DAY)
    await world.restart()
    for who in ("alice", "bob", "alice"):
        for label in panel.controls:
            assert "Kihin" in (await browse(world, who, panel, label)).text
    assert world.messages() == [panel]
    if not world.EVERYONE_MANAGES:
        settings = private(await world.command("bob", "settings"), "bob")
        assert (
            "Post a Play panel"
            not in (await browse(world, "bob", settings, "This channel")).controls
        )


async def test_stats_in_an_unplayed_channel_show_the_record_elsewhere(world):
    await quick_win(world, "alice", "bob")
    await quick_win(world, "alice", "bob", game="oware", casual=True)
    own = private(await world.command("alice", "stats", channel="lounge"), "alice")
    assert rows_of(own)[2:] == ["Kalah 1066 · 1W 0L", "Oware 1W 0L"]
    others = private(await world.command("bob", "stats", channel="lounge", user="alice"), "bob")
    assert rows_of(others)[2:] == ["Kalah 1066 · 1W 0L"]
