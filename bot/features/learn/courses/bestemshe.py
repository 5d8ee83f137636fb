"""Bestemshe's lessons. Mangala and Togyzkumalak set some of them on their own boards."""

from dataclasses import replace

from bot.ai.teaching.exercises import Aim, Goal
from bot.ai.teaching.ideas.idea import Idea
from bot.features.learn.courses import kalah
from bot.features.learn.courses.lesson import Lesson
from bot.language import N_

SOW = Lesson(
    key="sow",
    title=N_("Sowing"),
    task=N_(
        "You own the bottom row. A move lifts one pit's seeds, puts the first back, and drops "
        "one in each following pit. **Make your last seed land in b.**"
    ),
    moral=N_("The first seed stays at home, so a move reaches one pit less than you might think."),
    position="5,5,5,5,5,0/5,5,5,5,5,0 s",
    goal=Goal(Aim.REACH, cell="b"),
    solution="C",
)
LONE = Lesson(
    key="lone",
    title=N_("A lone seed"),
    task=N_("A seed that is alone doesn't stay. It moves on to the next pit. **End in C.**"),
    moral=N_("A lone seed is a waiting move, and the only way to empty a pit."),
    position="5,1,3,0,3,6/9,8,2,1,0,12 s",
    goal=Goal(Aim.REACH, cell="C"),
    solution="B",
)
EVEN = Lesson(
    key="even",
    title=N_("Making a pit even"),
    task=N_(
        "If your last seed makes an even number in an opponent's pit, you capture them all. "
        "**Capture 4.**"
    ),
    moral=N_("Look for your opponent's odd pits. One more seed takes them."),
    position="3,2,1,1,5,6/2,10,3,3,0,14 s",
    goal=Goal(Aim.TAKE, 4),
    solution="E",
    ideas=(Idea.EVEN_PIT,),
)
GUARD = Lesson(
    key="guard",
    title=N_("Guarding"),
    task=N_("North threatens to end in B and make it even. **Leave North nothing to capture.**"),
    moral=N_("An even pit is safe from a single seed. Sow into an odd one to protect it."),
    position="2,9,2,3,3,10/1,1,1,4,8,6 s",
    goal=Goal(Aim.GUARD),
    solution="A",
    is_tactic=True,
    ideas=(Idea.GUARD,),
)
PREPARE = Lesson(
    key="prepare",
    title=N_("Preparing a capture"),
    task=N_(
        "Nothing can be taken now, but one move sets up a capture that North can't stop. "
        "**Capture 4 within two turns.**"
    ),
    moral=N_("Seeds that you sow into the other row change which of its pits are odd."),
    position="2,1,2,5,3,18/2,2,2,2,1,10 s",
    goal=Goal(Aim.TAKE, 4, turns=2),
    solution="E a D",
    is_tactic=True,
    ideas=(Idea.SET_UP,),
)

LESSONS = (
    SOW,
    LONE,
    EVEN,
    Lesson(
        key="win",
        title=N_("Winning"),
        task=N_("The first to capture 26 wins. **Win now.**"),
        moral=N_("Once a store holds more than half, nothing else matters."),
        position="0,2,1,0,3,24/1,1,0,2,0,16 s",
        goal=Goal(Aim.WIN),
        solution="E",
    ),
    GUARD,
    PREPARE,
    replace(kalah.STARVE, position="1,5,0,0,1,18/0,0,0,0,1,24 s", solution="A e A"),
)
