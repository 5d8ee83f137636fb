from dataclasses import replace

import pytest

from bot.render.charts.balance import BalanceScene
from bot.render.charts.line import ChartScene
from bot.render.packing import pack, unpack
from bot.render.scenes import png_of
from tests.bot.render.looking import change, lines

RATINGS = ChartScene.of_ratings([1500, 1662, 1580], ())
BALANCE = BalanceScene((0, 50, -100), (False, False, True), (2,))
TITLED = [
    replace(RATINGS, titles=("Games", "Rating")),
    ChartScene.of_ratings([1500, 1662, 1580], ("対局数", "レート")),
    replace(BALANCE, titles=("Move", "South ahead", "North ahead")),
    replace(BALANCE, titles=("手数", "南が優勢", "北が優勢")),
]


@pytest.mark.parametrize("scene", TITLED)
def test_each_title_is_drawn_and_survives_a_url(scene):
    assert unpack(pack(scene)) == scene
    for title in scene.titles:
        without = tuple("" if each == title else each for each in scene.titles)
        assert change(scene, replace(scene, titles=without))


@pytest.mark.parametrize("title", ["対局 게임", "Партии", "two\nlines", "W" * 40, "i" * 500])
def test_a_title_that_cannot_be_drawn_whole_is_left_out(title):
    blank = replace(RATINGS, titles=("", "Rating"))
    assert png_of(replace(RATINGS, titles=(title, "Rating"))) == png_of(blank)


def test_text_keeps_an_ascii_title_that_fits_and_otherwise_uses_english():
    written = lines(replace(BALANCE, titles=("Zug", "南が優勢", "N" * 27)))
    assert written[-1].strip() == "Zug"
    assert {"  ^ South ahead", "  v North ahead"} <= {*written}
    assert lines(TITLED[1]) == lines(TITLED[0])


@pytest.mark.parametrize("scene", [RATINGS, BALANCE])
def test_the_wrong_number_of_titles_is_refused(scene):
    with pytest.raises(ValueError, match="can't title"):
        replace(scene, titles=("Games",))


@pytest.mark.parametrize(
    ("url", "english"),
    [
        (
            "eJyrVipLzClNLVayijY0NTDQMTQzM9IxNLUwiNVRKi5JLQBKGOkoZWfmpShZKSVnJBaVKNUCAIqdDys",
            TITLED[0],
        ),
        (
            (
                "eJyrVipLzClNLVayijbQMTXQ0TU0MIjVUUqtSEwuAYqlJeYUp-pAyJKi0lSg"
                "VG5iUXZqClDOCMjJzswDMpWSEnMS85JTlWoB5UsZcQ"
            ),
            TITLED[2],
        ),
    ],
)
def test_a_chart_from_the_first_release_opens_with_english_titles(url, english):
    assert png_of(unpack(url)) == png_of(english)
