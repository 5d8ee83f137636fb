from hypothesis import given
from hypothesis import strategies as st

from bot.render.charts.line import ChartScene, ticks
from bot.render.packing import pack, unpack
from bot.render.scenes import png_of, text_of

courses = st.lists(st.floats(-500, 4000), min_size=2, max_size=400)


def test_a_short_course_is_written_point_by_point():
    assert str(text_of(ChartScene.of_ratings([1500, 1662.3, 1580], ()))).splitlines() == [
        "Rating",
        " 1700 +",
        "      |",
        " 1650 +          .*...",
        "      |        ..     ...",
        " 1600 +      ..          ...",
        "      |     .               .*",
        " 1550 +   ..",
        "      | ..",
        " 1500 +*",
        "      '+----------+----------+",
        "       0          1          2",
        "                Games",
    ]


@given(courses)
def test_any_course_fits_a_phone_and_a_url(course):
    scene = ChartScene.of_ratings(course, ())
    assert max(map(len, str(text_of(scene)).splitlines())) <= 30
    assert len(pack(scene)) < 1000
    assert unpack(pack(scene)) == scene
    assert (scene.values[0], scene.values[-1]) == (round(course[0]), round(course[-1]))
    scale = ticks(scene.values)
    assert scale[0] <= min(scene.values) <= max(scene.values) <= scale[-1]
    assert 2 <= len(scale) <= 5


def test_different_courses_draw_differently_even_when_flat():
    courses = ([1500, 1500], [1500, 1662], [1500, 1338])
    assert len({png_of(ChartScene.of_ratings(course, ())) for course in courses}) == 3
