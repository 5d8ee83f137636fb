"""Avalanche's lessons."""

from dataclasses import replace

from bot.ai.teaching.exercises import Aim, Goal
from bot.ai.teaching.ideas.idea import Idea
from bot.features.learn.courses import kalah
from bot.features.learn.courses.lesson import Lesson
from bot.language import N_

LESSONS = (
    Lesson(
        key="sow",
        title=N_("Sowing"),
        task=N_(
            "You own the bottom row. A move lifts one pit's seeds and drops one in each pit to "
            "its right. Ending in an empty pit ends your turn. **End in E.**"
        ),
        moral=N_(
            "Count the seeds, and you know where they end. Every other rule turns on that last "
            "seed."
        ),
        position="3,4,2,0,0,0,17/2,1,0,0,0,0,19 s",
        goal=Goal(Aim.REACH, cell="E"),
        solution="C",
    ),
    Lesson(
        key="again",
        title=N_("Moving again"),
        task=N_(
            "After F, a seed drops into your store S. If it is your last, you move again. **Earn "
            "another move.**"
        ),
        moral=N_(
            "That is a free move. Look for them first: 1 seed in F, 2 in E, 3 in D, and so on."
        ),
        position="3,0,1,0,2,0,18/0,2,0,0,3,0,19 s",
        goal=Goal(Aim.MOVE_AGAIN),
        solution="E",
        ideas=(Idea.FREE_MOVE,),
    ),
    Lesson(
        key="relay",
        title=N_("The avalanche"),
        task=N_(
            "If the last seed lands among others, you lift them all and sow on. **Make one move "
            "that ends in F.**"
        ),
        moral=N_(
            "The seed that has just landed is lifted too, so count one more than the pit held."
        ),
        position="4,2,2,1,2,0,14/0,4,0,0,0,0,19 s",
        goal=Goal(Aim.REACH, cell="F"),
        solution="B",
    ),
    Lesson(
        key="across",
        title=N_("From the far row"),
        task=N_("An avalanche lifts your opponent's pits too. **Make one move that ends in e.**"),
        moral=N_(
            "Nothing is ever captured, but a long avalanche can carry their seeds round to you."
        ),
        position="2,2,0,0,4,0,17/0,2,0,0,0,0,21 s",
        goal=Goal(Aim.REACH, cell="e"),
        solution="E",
    ),
    Lesson(
        key="ending",
        title=N_("The last sweep"),
        task=N_(
            "When either row is empty, the game ends, and the other row goes to its own store. "
            "**Win in one turn.**"
        ),
        moral=N_(
            "Play the pit nearest your store first, or the other will sow into it and spoil its "
            "count."
        ),
        position="0,0,0,0,2,1,22/0,3,0,2,0,0,18 s",
        goal=Goal(Aim.WIN),
        solution="F E F",
    ),
    Lesson(
        key="aim",
        title=N_("Aiming an avalanche"),
        task=N_(
            "No pit ends in your store by itself, but one can set off another. **Earn another "
            "move.**"
        ),
        moral=N_("Find a pit that is one seed short of your store, and end in it."),
        position="2,4,2,4,1,4,8/0,5,5,0,1,3,9 s",
        goal=Goal(Aim.MOVE_AGAIN),
        solution="C",
        is_tactic=True,
        ideas=(Idea.AVALANCHE,),
    ),
    Lesson(
        key="chain",
        title=N_("Chaining moves"),
        task=N_("Put free moves and an avalanche in the right order. **Bank 3 in one turn.**"),
        moral=N_(
            "Empty F before each move that passes it, and it gives you a free move every time."
        ),
        position="2,1,2,0,1,1,15/1,4,0,0,5,0,16 s",
        goal=Goal(Aim.BANK, 3),
        solution="F C F",
        is_tactic=True,
        ideas=(Idea.CHAIN,),
    ),
    replace(kalah.DENY, position="4,1,1,0,0,3,12/6,0,0,0,4,2,15 s", solution="F"),
)
