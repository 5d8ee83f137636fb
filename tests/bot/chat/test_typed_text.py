"""Whatever is typed, up to its limit, is read or gets a refusal that can be put into words."""

import random
import re
from contextlib import suppress

import pytest

from bot.assembly import FEATURES
from bot.chat.interpreter import Interpreter
from bot.games.catalogue import VARIANTS
from bot.games.errors import RulesError
from bot.games.position import Line
from bot.games.records.notation import BadRecord
from bot.games.records.reading import read_record
from bot.games.records.writing import write_record
from harness.readers import PIECES, READERS
from tests.steps import RECORDED

SAMPLES = (
    '[Variant "Oware Abapa"] [FEN "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S"] 1. F f {x} (1... e) 2. B e+2 *',
    "position fen 2S,5/5,2S 21 23 S 50 moves f1e2 a2b1 1/2-1/2",
    "5,5,-,5,5,5,0/4,4,4,4,4,4,0 s 1. 3-6 2-1 ; bad",
    "c4:2,g2:2/a9:2,g9:2 s c4 ne ↗ a9-b8-c7",
    "3 9 5 7 0 10",
    "challenge <@U1|bob> oware south 1h 30m #12",
    'tournament create name:"Cup" swiss start:next friday 18:00 clock=10m',
    "2027-01-15 6:30pm UTC+5:30",
    "carol#lounge: [Challenge a friend] **@bob**,",
    "mancala/explore/0a1fm3/c4:99",
    "mancala/move/12/5/C",
)
ODD = ("²", "٣", "½", "\x00", "\ud800", "İ", "ſ", "\r", "\u2028", "9" * 30, "9" * 5000, "0")


def mangled(dice, text, longest):
    parts = re.findall(r"\w+|\W", text)
    for _ in range(dice.randint(1, 4)):
        at = dice.randint(0, len(parts))
        new = dice.choice(dice.choice((PIECES, ODD, ("",), parts or ("",))))
        parts[at : at + dice.randint(0, 2)] = [new * dice.choice((1, 1, 1, 2, 7))]
    return "".join(parts)[:longest]


@pytest.mark.parametrize("reader", READERS, ids=lambda reader: reader.name)
def test_only_a_refusal_comes_out_of_a_reader(reader):
    dice = random.Random(reader.name)
    for round_ in range(100):
        sample = dice.choice((*reader.openings, "")) + dice.choice(SAMPLES)
        text = mangled(dice, sample, reader.longest)
        if round_ % 50 == 0:
            text = (text + dice.choice((text, *PIECES)) * reader.longest)[: reader.longest]
        reader.answer(text)


def test_a_stray_character_never_changes_a_numbered_game_into_another():
    dice = random.Random(1)
    for game in RECORDED:
        line = Line.of(VARIANTS[game["variant"]], (move for move, _ in game["steps"][:8]))
        moves = write_record(line, {}).partition("\n\n")[2].strip()
        for _ in range(10):
            at = dice.randrange(len(moves))
            text = moves[:at] + dice.choice("xz-/:.,()[]{}?!*#@\n ") + moves[at:]
            with suppress(BadRecord, RulesError):
                assert read_record(text, line.variant).line.moves == line.moves, text


def test_only_a_real_analyse_command_escapes_the_limit_on_length():
    assert Interpreter(FEATURES).takes_long_text(["/mancala", "Analyse", "C"])
    assert not Interpreter(FEATURES).takes_long_text(["analyse" + "." * 500 + "x", "C"])
