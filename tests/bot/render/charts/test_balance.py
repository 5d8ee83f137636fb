import io
import random

import numpy as np
import pytest
from PIL import Image

from bot.games.sides import Side
from bot.render.charts.balance import BalanceScene
from bot.render.drawing.palette import SIDES
from bot.render.packing import pack, unpack
from bot.render.scenes import png_of
from tests.bot.render.looking import change, lines, middle


def steady(value, exact=True, marked=()):
    return BalanceScene((value,) * 41, (exact,) * 41, marked)


def test_a_swing_from_an_estimate_to_a_proof_is_written_out():
    assert lines(BalanceScene((0, 50, -100), (False, False, True), (2,))) == [
        "  ^ South ahead",
        "  |                      2",
        "  |",
        "  |",
        "  |         :::::::::",
        "  |         :::::::::",
        "0 +------------------=========",
        "  |                  #########",
        "  |                  #########",
        "  |                  #########",
        "  |                  #########",
        "  v North ahead",
        "   ----+--------+--------+----",
        "       0        1        2",
        "               Move",
    ]


@pytest.mark.parametrize("count", [1, 2, 27, 28, 401])
def test_any_review_fits_a_phone_and_a_url(count):
    dice = random.Random(count)
    scene = BalanceScene(
        tuple(dice.randint(-100, 100) for _ in range(count)),
        tuple(dice.random() < 0.5 for _ in range(count)),
        tuple(range(count))[-3:],
    )
    assert max(map(len, lines(scene))) <= 30
    assert len(pack(scene)) < 2000
    assert unpack(pack(scene)) == scene
    assert png_of(scene).startswith(b"\x89PNG")


@pytest.mark.parametrize(("side", "value"), [(Side.SOUTH, 80), (Side.NORTH, -80)])
def test_south_is_blue_and_up_and_north_red_and_down(side, value):
    pixels = np.asarray(Image.open(io.BytesIO(png_of(steady(value)))).convert("RGB"), int)
    above, below = (abs(pixels[y, 500] - SIDES[side]).max() < 16 for y in (195, 325))
    assert (above, below) == (side is Side.SOUTH, side is Side.NORTH)


@pytest.mark.parametrize("value", [60, 0, -60])
def test_an_estimate_looks_different_without_colour(value):
    assert change(steady(value), steady(value, exact=False))
    assert lines(steady(value)) != lines(steady(value, exact=False))


def test_a_flag_follows_its_move():
    early, late = (change(steady(0, marked=(20,)), steady(0, marked=(20, n))) for n in (5, 35))
    assert middle(early)[0] < 300 < 750 < middle(late)[0]


def test_flags_on_neighbouring_moves_stand_apart_in_the_order_of_play():
    assert lines(steady(0, marked=(39, 40, 38)))[1].split() == ["|", "38", "39", "40"]


@pytest.mark.parametrize(
    "fields",
    [
        ((), ()),
        ((0,) * 402, (True,) * 402),
        ((0, 0), (True,)),
        ((0, -101), (True, True)),
        ((0, 0), (True, True), (2,)),
        ((0, 0), (True, True), (1, 1, 1, 1, 1)),
    ],
)
def test_a_review_that_cannot_be_drawn_is_refused(fields):
    with pytest.raises(ValueError, match=r"can't|within"):
        BalanceScene(*fields)
