"""What the chat says about a record. The reading itself is in `games/test_records.py`."""

from bot.features.learn.records import explain_cause
from bot.games.catalogue import DEFAULT
from bot.games.position import Line
from bot.games.records.grammar import Slip
from bot.games.records.notation import BadRecord
from tests.bot.features.learn.test_analysis import ask


async def test_a_missing_extra_turn_is_pointed_out(terminal):
    assert "South moves again after C." in (await ask(terminal, "analyse C b E a")).text


async def test_the_board_says_how_numbers_were_read(terminal):
    assert "Pits 1–6 were read as A–F or a–f." in (await ask(terminal, "analyse oware 2, 5")).text
    round_the_board = await ask(terminal, "analyse oware 6 12")
    assert "Pits 1–6 were read as A–F, and 7–12 as a–f." in round_the_board.text
    assert "were read" not in (await ask(terminal, "analyse oware B e")).text


def test_every_slip_has_its_own_sentence_that_quotes_the_place():
    said = {str(explain_cause(BadRecord(Line.of(DEFAULT), "xyz", slip))) for slip in Slip}
    assert len(said) == len(Slip)
    assert all("xyz" in sentence for sentence in said)
