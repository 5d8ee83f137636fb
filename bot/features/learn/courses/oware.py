"""Oware's lessons."""

from bot.ai.teaching.exercises import Aim, Goal
from bot.ai.teaching.ideas.idea import Idea
from bot.features.learn.courses.lesson import Lesson
from bot.language import N_

LESSONS = (
    Lesson(
        key="sow",
        title=N_("Sowing"),
        task=N_(
            "You own the bottom row. A move lifts one pit's seeds and drops one in each following "
            "pit, counter-clockwise, skipping the stores. **Make your last seed land in b.**"
        ),
        moral=N_(
            "Count the seeds, and you know where they end. Every other rule turns on that last "
            "seed."
        ),
        position="4,4,4,4,4,4,0/4,4,4,4,4,4,0 s",
        goal=Goal(Aim.REACH, cell="b"),
        solution="D",
    ),
    Lesson(
        key="capture",
        title=N_("Capturing"),
        task=N_(
            "If your last seed makes 2 or 3 in an opponent's pit, you capture them. **Capture 3.**"
        ),
        moral=N_("Your targets are your opponent's pits that hold 1 or 2."),
        position="2,1,3,1,3,4,7/4,2,5,4,3,2,7 s",
        goal=Goal(Aim.TAKE, 3),
        solution="E",
        ideas=(Idea.THIN_PIT,),
    ),
    Lesson(
        key="run",
        title=N_("Capturing a run"),
        task=N_(
            "You also take the pits just before the last one, for as long as they hold 2 or 3. "
            "**Capture 7.**"
        ),
        moral=N_("End at the far end of a run, and you take all of it."),
        position="1,2,0,4,2,3,10/1,2,1,4,3,5,10 s",
        goal=Goal(Aim.TAKE, 7),
        solution="F",
    ),
    Lesson(
        key="spare",
        title=N_("Never the last seed"),
        task=N_(
            "A move that would capture all of your opponent's seeds captures nothing. **Capture "
            "2.**"
        ),
        moral=N_("Your opponent must always be left something to play."),
        position="0,1,0,0,2,2,20/1,1,0,0,0,0,21 s",
        goal=Goal(Aim.TAKE, 2),
        solution="E",
    ),
    Lesson(
        key="feed",
        title=N_("Feeding"),
        task=N_(
            "When your opponent has no seeds, you must sow some into their row. **Give North just "
            "one.**"
        ),
        moral=N_(
            "Give as few as you can. If no move of yours can reach them, the game ends and you "
            "keep your row."
        ),
        position="2,1,0,3,0,4,19/0,0,0,0,0,0,19 s",
        goal=Goal(Aim.REACH, cell="a"),
        solution="D",
        ideas=(Idea.STARVE,),
    ),
    Lesson(
        key="win",
        title=N_("Reaching 25"),
        task=N_("You have 21, and the first to capture 25 wins. **Win now.**"),
        moral=N_("There are 48 seeds, so 24 each is a draw."),
        position="1,0,2,5,1,2,21/3,1,2,0,0,4,6 s",
        goal=Goal(Aim.WIN),
        solution="D",
    ),
    Lesson(
        key="guard",
        title=N_("Guarding"),
        task=N_(
            "Your row is full of 1s and 2s, and North's c and f can reach them. **Leave North "
            "nothing to capture.**"
        ),
        moral=N_("To save a threatened pit, empty it or raise it to 3."),
        position="1,2,2,2,1,0,12/2,2,5,2,1,4,12 s",
        goal=Goal(Aim.GUARD),
        solution="B",
        is_tactic=True,
        ideas=(Idea.GUARD, Idea.RESCUE),
    ),
    Lesson(
        key="double",
        title=N_("Two threats"),
        task=N_(
            "A quiet move can aim two pits at once. **Capture 4 within two moves, whatever North "
            "does.**"
        ),
        moral=N_("D aimed both E and F, and one move couldn't meet both threats."),
        position="3,2,2,2,2,4,16/1,1,0,1,1,1,12 s",
        goal=Goal(Aim.TAKE, 4, turns=2),
        solution="D a F",
        is_tactic=True,
        ideas=(Idea.SET_UP,),
    ),
    Lesson(
        key="lap",
        title=N_("The big pit"),
        task=N_(
            "A pit of 12 or more goes right round, skipping itself, and drops two in some pits. "
            "**Capture 8.**"
        ),
        moral=N_("Hoard seeds in one pit. Its second lap can capture even pits that were empty."),
        position="1,0,5,0,2,16,4/4,5,0,1,1,4,5 s",
        goal=Goal(Aim.TAKE, 8),
        solution="F",
        is_tactic=True,
        ideas=(Idea.LAP, Idea.HOARD),
    ),
)
