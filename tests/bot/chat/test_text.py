from rich.cells import cell_len

from bot.chat.parsing.durations import countdown
from bot.chat.text import TABLE_WIDTH, Table
from tests.rig import DAY, HOUR


def test_a_table_lines_up_in_any_script_and_fits_a_phone():
    rows = (("1", "1662?", "太郎"), ("10", "987", "x" * 40))
    table = Table(("#", "レート", "Player"), rows, ">><", highlighted=0)
    assert table.text.splitlines()[:2] == [" #  レート  Player", " 1   1662?  太郎 ←"]
    assert cell_len(table.text.splitlines()[2]) == TABLE_WIDTH


def test_time_left_is_rounded_to_one_unit():
    said = [countdown(left, 0).text for left in (-5, 600, HOUR - 1, 18 * HOUR, 3 * DAY - 9)]
    assert said == ["in 1 second", "in 10 minutes", "in 1 hour", "in 18 hours", "in 3 days"]
