"""Intermedium's lessons."""

from bot.ai.teaching.exercises import Aim, Goal
from bot.ai.teaching.ideas.idea import Idea
from bot.features.learn.courses.lesson import Lesson
from bot.language import N_

LESSONS = (
    Lesson(
        key="sow",
        title=N_("Sowing a stack"),
        task=N_(
            "You are blue. A move lifts a whole stack and steps diagonally, dropping one piece at "
            "each step. Pick a stack, then its steps. **Drop your last piece on e6.**"
        ),
        moral=N_(
            "A stack goes as many steps as it has pieces. Single pieces can't move, but they stay "
            "to surround things."
        ),
        position="c4:2,g2:2/a9:2,g9:2 s",
        goal=Goal(Aim.REACH, cell="e6"),
        solution="c4-d5-e6",
    ),
    Lesson(
        key="turn",
        title=N_("Turning"),
        task=N_(
            "You may turn at every step, but never go straight back. **Take the four on c4 round "
            "a loop, and end on c4.**"
        ),
        moral=N_("A loop of four leaves a ring, and a ring surrounds the cell in its middle."),
        position="c4:4,g2:2/a9:2,g9:2 s",
        goal=Goal(Aim.REACH, cell="c4"),
        solution="c4-d5-e4-d3-c4",
    ),
    Lesson(
        key="surround",
        title=N_("Surrounding"),
        task=N_(
            "A cell is surrounded when you have pieces above it, below it and on both sides. "
            "**Surround c5.**"
        ),
        moral=N_(
            "Surrounding alone captures nothing, and the stack may still move away. It takes a "
            "strike."
        ),
        position="a2:2,b5:1,c6:1,d5:1,g2:2/a9:2,c5:3,g9:2 s",
        goal=Goal(Aim.SURROUND, cell="c5"),
        solution="a2-b3-c4",
        ideas=(Idea.SURROUND,),
    ),
    Lesson(
        key="strike",
        title=N_("Striking"),
        task=N_(
            "A move strikes when its last piece lands on a piece of yours, anywhere. Every "
            "surrounded enemy stack is then captured. **Now strike, and capture c5.**"
        ),
        moral=N_("A strike also builds a new stack that can move."),
        position="b5:1,c4:1,c6:1,d5:1,e2:2,g8:2/a9:2,c5:3,g9:2 s",
        goal=Goal(Aim.TAKE, 3, "c5"),
        solution="e2-d3-c4",
        ideas=(Idea.STRIKE,),
    ),
    Lesson(
        key="edge",
        title=N_("Both in one move"),
        task=N_(
            "On an edge, three pieces surround a cell. One move can fill the last place on its "
            "way, and then strike. **Capture a5.**"
        ),
        moral=N_("Done in one move, it gives your opponent no time to run."),
        position="a4:1,a6:1,d7:3,g2:2/a5:4,c9:2,g9:2 s",
        goal=Goal(Aim.TAKE, 4, "a5"),
        solution="d7-c6-b5-a4",
        ideas=(Idea.PREPARE_STRIKE,),
    ),
    Lesson(
        key="city",
        title=N_("Taking the city"),
        task=N_(
            "Strike while the enemy city on d10 is surrounded, and you win. It needs c10, d9 and "
            "e10. **Win now.**"
        ),
        moral=N_("Your own city falls in the same way, to pieces on c1, d2 and e1."),
        position="b7:3,c10:1,e10:1,g2:2/a5:2,g7:3 s",
        goal=Goal(Aim.WIN),
        solution="b7-c8-d9-c10",
        ideas=(Idea.STORM, Idea.THREATEN_CITY, Idea.CLOSE_IN, Idea.ADVANCE),
    ),
    Lesson(
        key="home",
        title=N_("Your own city"),
        task=N_(
            "You may sow on your own city, as on any other cell. **Drop your last piece on d1.**"
        ),
        moral=N_(
            "Pieces on a city don't protect it, but a path through it reaches both its sides."
        ),
        position="a4:2,f3:2/a9:2,g9:2 s",
        goal=Goal(Aim.REACH, cell="d1"),
        solution="f3-e2-d1",
    ),
    Lesson(
        key="stacks",
        title=N_("The last stack"),
        task=N_(
            "A side with no stack of two or more to lift loses. North has only one left. **Win "
            "now.**"
        ),
        moral=N_("Sowing uses stacks up. Land on your own pieces now and then, to make new ones."),
        position="b3:2,b5:1,c6:1,d5:1,g2:2/a9:1,c5:2,e7:1,g9:1 s",
        goal=Goal(Aim.WIN, cell="c5"),
        solution="b3-c4-d5",
        ideas=(Idea.KEEP_STACKS,),
    ),
    Lesson(
        key="run",
        title=N_("Breaking out"),
        task=N_(
            "North has surrounded your stack on d5, and can strike from g7. **Leave North nothing "
            "to capture.**"
        ),
        moral=N_(
            "Nothing blocks a path, so a surrounded stack can always run. Drop its pieces where "
            "they can't be surrounded again."
        ),
        position="a2:2,d5:3,g2:2/a9:2,c5:1,d4:1,d6:1,e5:1,g7:2 s",
        goal=Goal(Aim.GUARD),
        solution="d5-c4-b3-a2",
        is_tactic=True,
        ideas=(Idea.ESCAPE, Idea.KEEP_CLEAR),
    ),
    Lesson(
        key="defend",
        title=N_("Saving your city"),
        task=N_(
            "North holds c1 and e1, and its stack on f4 can reach d2 and strike. You can't block a "
            "path, but you can capture c1. **Save your city.**"
        ),
        moral=N_("The only defence is a capture, so keep a stack and a few pieces near home."),
        position="a6:2,b1:1,c2:1,f3:3/a9:2,c1:1,e1:1,f4:3 s",
        goal=Goal(Aim.GUARD, 3),
        solution="f3-e2-d1-c2",
        is_tactic=True,
        ideas=(Idea.PARRY, Idea.MIND_CITY),
    ),
)
