"""Intermedium's rules pages."""

from dataclasses import replace

from bot.chat.games.presenter import Lesson
from bot.chat.language import _
from bot.chat.text import Text, say
from bot.games.intermedium.rules import Intermedium
from bot.games.sides import Side

_SIEGE = "a2:4,b5:1,c4:1,c6:1,d5:1,e2:2,g2:4/a9:4,c5:3,c9:4,e7:2,g9:4 s"


def lessons(start: Intermedium) -> list[Lesson]:
    return [
        Lesson(
            _("The board"),
            say(
                "South is blue and round, and moves first. North is red and square. Pieces move "
                "only along their own side's diagonal lines, so the sides never share a cell. "
                "South's city is d1 and North's is d10. Take the enemy city to win."
            ),
            start,
        ),
        Lesson(
            _("A move"),
            say(
                "Lift a whole stack of **two or more**. Step diagonally, dropping one piece on "
                "each cell, until none is left. You may turn at every step, but never go straight "
                "back. Dropped pieces join your stacks. Pick a stack from the board's menu, or "
                "type `/mancala move c4 ne ne se sw` for the move shown. North is towards rank 10."
            ),
            start,
            ("c4-d5-e6-f5-e4",),
        ),
        Lesson(
            _("Surrounding"),
            say(
                "A cell is **surrounded** when you have pieces above, below and on both sides of "
                "it; the edge of the board counts as yours. South has surrounded c5. That alone "
                "captures nothing, and North may still move the stack away."
            ),
            replace(start.parse(_SIEGE), turn=Side.NORTH),
        ),
        Lesson(_("Striking"), _striking(start), start.parse(_SIEGE), ("e2-d3-c4",)),
        Lesson(
            _("Winning"),
            say(
                "Surround the enemy city and strike, as South has here, and you win. You also win "
                "if your opponent has no stack of two or more to lift, so keep some of yours tall. "
                "A game still going after move 400 is drawn."
            ),
            start.parse("b7:2,c10:1,d9:1,e2:3,e10:1,g4:2/a9:2,b4:3,e7:2,g7:4 s"),
            ("b7-c8-d9",),
        ),
    ]


def _striking(start: Intermedium) -> Text:
    if start.published:
        return say(
            "A move **strikes** when its last piece lands on exactly one piece of yours. Any "
            "surrounded stack or city right beside that cell falls. Here South landed on c4 and "
            "captured the three on c5."
        )
    return say(
        "A move **strikes** when its last piece lands on one or more of your own, anywhere. Every "
        "surrounded enemy stack then leaves the game. Here South landed on c4 and captured the "
        "three on c5."
    )
