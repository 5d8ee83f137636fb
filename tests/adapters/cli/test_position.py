from tests.adapters.cli.test_commands import json_lines


def test_each_line_of_input_is_a_whole_record(mancala):
    lines = [
        "F f B",
        '[Variant "Oware Abapa"] 1. F f 2. B *',
        "startpos moves FfB",
        "6 6 2",
        "6, 6, 2",
        "F f b",
        '[Variant "kihin"] C',
    ]
    result = mancala("position", "oware", "-", typed="\n".join(lines))
    *same, wrong_side, other_game = json_lines(result)
    assert same == [{"position": "5,0,6,6,5,1,0/6,5,5,5,4,0,0 n", "winner": None}] * 5
    assert wrong_side == {"error": "Move 3: b is a move for North, but it is South's turn."}
    assert other_game == {"error": "That record is of kihin, not oware."}
    assert result.stderr.count("Pits 1–6 were read as A–F or a–f.") == 1
