from tests.adapters.cli.test_commands import json_lines


def test_records_are_read_from_input_and_a_wrong_side_is_reported(mancala):
    result = mancala("position", "oware", "-", typed="F f B\n1. F f 2. B\nF f b\nFfb\n")
    plain, numbered, doubted, refused = json_lines(result)
    assert plain == numbered == doubted
    wrong = "Move 3: b is a move for North, but it is South's turn."
    assert refused == {"error": wrong}
    assert f"Line 3: {wrong} It was read as B." in result.stderr
