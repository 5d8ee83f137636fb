import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageChops

from bot.games.rows import SIX
from bot.games.sides import Side
from bot.render.drawing.seeds import MOST_SHOWN, heap
from bot.render.rows import picture as background
from bot.render.rows.scene import row
from bot.render.scenes import png_of
from tests.bot.render.boards import D_CAPTURES, F_ENDS_IT, scene
from tests.bot.render.looking import change, grey, middle

WIDTH, HEIGHT = background.SIZE


def only(cell, count):
    return tuple(count if each == cell else 0 for each in range(14))


def holding(cell, count, bottom=Side.SOUTH):
    return replace(scene(bottom=bottom), cells=only(cell, count))


def test_a_picture_is_a_small_palette_png_with_only_its_corners_clear():
    png = png_of(scene(D_CAPTURES, "D"))
    image = Image.open(io.BytesIO(png))
    assert (image.format, image.mode, image.size) == ("PNG", "P", (WIDTH, HEIGHT))
    assert len(png) < 110_000
    alpha = np.asarray(image.convert("RGBA"))[..., 3]
    assert alpha[0, 0] == 0
    assert alpha[16:-16, 16:-16].all()


@pytest.mark.parametrize("bottom", Side)
@pytest.mark.parametrize("side", Side)
def test_pits_are_drawn_in_the_order_of_the_buttons(side, bottom):
    pits = "ABCDEF" if side is Side.SOUTH else "abcdef"
    bare = holding(0, 0, bottom)
    at = {pit: middle(change(bare, holding(SIX.cells[pit], 3, bottom))) for pit in pits}
    assert [SIX.cells[pit] for pit in sorted(pits, key=at.get)] == row(SIX, side, bottom)
    assert all((y > HEIGHT / 2) == (side is bottom) for _, y in at.values())


@pytest.mark.parametrize("bottom", Side)
def test_the_bottom_side_has_the_store_on_the_right(bottom):
    bare = holding(0, 0, bottom)
    assert change(bare, holding(SIX.store[bottom], 9, bottom))[0] > 0.85 * WIDTH
    assert change(bare, holding(SIX.store[bottom.opponent], 9, bottom))[2] < 0.15 * WIDTH


@pytest.mark.parametrize("bottom", Side)
@pytest.mark.parametrize("turn", Side)
def test_a_band_runs_along_the_side_to_move(turn, bottom):
    start = scene(bottom=bottom)
    band = change(replace(start, turn=None), replace(start, turn=turn))
    assert band[2] - band[0] > 0.9 * WIDTH
    assert band[1] > 0.8 * HEIGHT if turn is bottom else band[3] < 0.2 * HEIGHT


def test_each_mark_looks_different_and_stays_at_its_pit():
    bare, pit = holding(0, 0), SIX.cells["C"]
    marked = [
        replace(bare, lifted=(pit,)),
        replace(bare, gained=only(pit, 1)),
        replace(bare, gained=only(pit, 2)),
        replace(bare, captured=only(pit, 1)),
        replace(bare, captured=only(pit, 1), lifted=(pit,)),
    ]
    assert len({grey(shown).tobytes() for shown in marked}) == len(marked)
    for shown in marked:
        assert middle(change(bare, shown)) == pytest.approx(background.halves(6)[0].pit(2), abs=50)


def test_the_store_shows_how_many_were_captured():
    capture = scene(D_CAPTURES, "D")
    seven, eight = (replace(capture, captured=only(SIX.store[Side.SOUTH], n)) for n in (7, 8))
    assert change(seven, eight)[0] > 0.85 * WIDTH


def test_the_winners_store_is_crowned():
    end = scene(F_ENDS_IT, "F")
    assert change(replace(end, winner=None), end)[0] > 0.85 * WIDTH


@pytest.mark.parametrize("size", [background.halves(6)[0].pit_size, background.STORE_HEAP])
def test_one_more_seed_moves_none_of_the_others(size):
    for count in range(MOST_SHOWN):
        added = ImageChops.difference(heap(size, 3, count), heap(size, 3, count + 1))
        left, top, right, bottom = added.getbbox(alpha_only=False)
        assert max(right - left, bottom - top) <= 44


def test_counts_beyond_the_biggest_heap_still_differ():
    assert change(holding(0, 98), holding(0, 99))


def test_threads_draw_the_same_pictures_and_leave_no_trace():
    start = png_of(scene())
    scenes = [holding(cell, 30 + cell) for cell in range(14)] * 2
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(png_of, scenes))
    assert together == [png_of(shown) for shown in scenes]
    assert png_of(scene()) == start
