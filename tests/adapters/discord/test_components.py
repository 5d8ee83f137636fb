import gc

import discord
import pytest

from adapters.discord.components import view_of
from bot.chat.screen import Button, Menu, Tone
from tests.adapters.discord.steps import start_game
from tests.steps import under_more


def laid_out(*rows):
    return [row["components"] for row in view_of(rows).to_components()]


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ([5], [5]),
        ([6, 2], [3, 3, 2]),
        ([0, 7, 0], [4, 3]),
        ([15], [5, 5, 5]),
        ([6, 6, 6], [5, 4, 5, 4]),
        ([0], []),
    ],
)
async def test_rows_wrap_evenly_and_keep_their_order(given, shown):
    rows = [tuple(Button(f"{r}/{n}", "x") for n in range(size)) for r, size in enumerate(given)]
    result = laid_out(*rows)
    assert [len(row) for row in result] == shown
    assert [b["custom_id"] for row in result for b in row] == [b.id for row in rows for b in row]


async def test_more_buttons_than_fit_are_cut_and_logged(logged_errors):
    assert sum(map(len, laid_out(tuple(Button(str(n), "x") for n in range(26))))) == 25
    assert len(logged_errors()) == 1


@pytest.mark.parametrize(("singles", "shown"), [(1, [1, 1, 1, 1]), (3, [3, 1, 1, 1])])
async def test_pickers_and_menus_keep_their_place(singles, shown):
    above = [(Button(str(n), "x"),) for n in range(singles)]
    picker = Button("who", "Pick someone", picks_person=True)
    rows = laid_out(*above, (picker,), Menu("Game", (Button("a", "x"),)), (Button("go", "x"),))
    assert [len(row) for row in rows] == shown
    assert [row[0]["type"] for row in rows] == [2, 5, 3, 2]
    assert (rows[1][0]["custom_id"], rows[1][0]["placeholder"]) == ("who", "Pick someone")


async def test_a_button_keeps_its_tone_and_fits_its_label():
    ((button,),) = laid_out((Button("id", "x" * 81, Tone.DANGER),))
    assert (button["style"], button["label"]) == (4, "x" * 79 + "…")


async def test_no_view_outlives_its_request(world):
    def views():
        gc.collect()
        return sum(type(each) is discord.ui.View for each in gc.get_objects())

    before = views()
    board = await start_game(world)
    await under_more(world, "alice", board, "Resign")
    await world.command("alice", "leaderboard")
    assert views() <= before
