from bot.games.catalogue import DEFAULT, VARIANTS
from bot.games.position import Line
from bot.games.records.reading import read_record
from bot.games.records.writing import write_record
from tests.steps import RECORDED

AWKWARD_NAMES = {"South": 'a"] [Variant "kihin', "North": "b\\", "Event": "c”] [Variant “kihin ["}


def test_every_recorded_game_is_written_so_that_it_reads_back():
    for game in RECORDED:
        whole = Line.of(VARIANTS[game["variant"]], (move for move, _ in game["steps"]))
        start = whole.variant.parse(str(whole.up_to(3).position))
        for line in (whole, Line(whole.variant, start, whole.moves[3:8])):
            back = read_record(write_record(line, AWKWARD_NAMES), DEFAULT).line
            assert (back.variant, str(back.start), back.moves) == (
                line.variant,
                str(line.start),
                line.moves,
            )


def test_oware_is_written_as_ogn():
    written = write_record(Line.of(VARIANTS["oware"], "FfB"), {"Event": "The “Big” Cup"})
    assert written == '[Variant "Oware Abapa"]\n[Event "The “Big” Cup"]\n\n1. F f 2. B\n'
