"""Mangala's lessons."""

from dataclasses import replace

from bot.ai.teaching.exercises import Aim, Goal
from bot.ai.teaching.ideas.idea import Idea
from bot.features.learn.courses import bestemshe, kalah
from bot.features.learn.courses.lesson import Lesson
from bot.language import N_

LESSONS = (
    replace(
        bestemshe.SOW,
        task=N_(
            "You own the bottom row. A move lifts one pit's seeds, puts the first back, and drops "
            "one in each pit to its right. **Make your last seed land in E.**"
        ),
        position="4,4,4,4,4,4,0/4,4,4,4,4,4,0 s",
        goal=Goal(Aim.REACH, cell="E"),
        solution="B",
    ),
    replace(bestemshe.LONE, position="2,1,4,2,1,8,9/2,0,6,0,2,1,10 s", solution="B"),
    Lesson(
        key="again",
        title=N_("Moving again"),
        task=N_(
            "After F, a seed drops into your store, and the rest go on along the top row. If it "
            "is your last, you move again. **Earn another move.**"
        ),
        moral=N_(
            "That is a free move. Look for them first: 1 or 2 seeds in F, 3 in E, "
            "4 in D, and so on."
        ),
        position="4,4,4,4,4,4,0/4,4,4,4,4,4,0 s",
        goal=Goal(Aim.MOVE_AGAIN),
        solution="D",
        ideas=(Idea.FREE_MOVE,),
    ),
    replace(bestemshe.EVEN, position="2,0,5,1,4,0,15/3,0,0,3,0,2,13 s", solution="E"),
    Lesson(
        key="capture",
        title=N_("Capturing"),
        task=N_(
            "If the last seed lands in an empty pit of yours, you capture it and all the seeds "
            "opposite. **Capture 6.**"
        ),
        moral=N_("An empty pit of yours that faces a full one is a chance to capture."),
        position="2,8,0,3,6,0,10/5,2,6,0,1,1,4 s",
        goal=Goal(Aim.TAKE, 6),
        solution="D",
        ideas=(Idea.EMPTY_PIT,),
    ),
    Lesson(
        key="ending",
        title=N_("Running out"),
        task=N_(
            "When a row is empty, the game ends, and its owner takes the seeds in the other row. "
            "**Win in one turn.**"
        ),
        moral=N_("Near the end, seeds in your row are a burden. Be the first to run out."),
        position="0,0,0,0,1,1,16/2,3,0,2,1,0,22 s",
        goal=Goal(Aim.WIN),
        solution="F E",
        ideas=(Idea.RUN_OUT,),
    ),
    replace(bestemshe.GUARD, position="5,5,1,2,1,7,2/5,1,2,6,6,2,3 s", solution="A"),
    Lesson(
        key="free",
        title=N_("A free move first"),
        task=N_(
            "No capture is there yet, but a free move can make one. **Capture 6 in one turn.**"
        ),
        moral=N_("A free move adds a seed to each pit that it passes, so count again after it."),
        position="2,1,4,4,1,4,17/0,0,5,0,4,1,5 s",
        goal=Goal(Aim.TAKE, 6),
        solution="D F",
        is_tactic=True,
        ideas=(Idea.FREE_MOVE_FIRST,),
    ),
    replace(kalah.DENY, position="4,4,4,1,2,6,2/5,1,5,2,6,5,1 s", solution="F"),
)
