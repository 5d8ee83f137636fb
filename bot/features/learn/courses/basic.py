"""Basic's lessons."""

from dataclasses import replace

from bot.ai.teaching.exercises import Aim, Goal
from bot.ai.teaching.ideas.idea import Idea
from bot.features.learn.courses import kalah
from bot.features.learn.courses.lesson import Lesson
from bot.language import N_

LESSONS = (
    kalah.LESSONS[0],
    Lesson(
        key="again",
        title=N_("Moving again"),
        task=N_(
            "Seeds drop into the goals at both ends too. If your last lands in a goal, you move "
            "again. **Earn another move.**"
        ),
        moral=N_(
            "That is a free move. Look for them first: 1 seed in F, 2 in E, 3 in D, and so on."
        ),
        position="2,1,0,3,1,2,17/0,1,1,0,1,0,19 s",
        goal=Goal(Aim.MOVE_AGAIN),
        solution="D",
        ideas=(Idea.FREE_MOVE,),
    ),
    Lesson(
        key="far-goal",
        title=N_("The far goal"),
        task=N_(
            "The goals belong to nobody, so the far one counts as well. **Earn another move.**"
        ),
        moral=N_("Seven seeds more than the near goal needs will reach the far one."),
        position="2,1,7,1,0,8,3/2,0,1,8,7,6,2 s",
        goal=Goal(Aim.MOVE_AGAIN),
        solution="F",
    ),
    Lesson(
        key="win",
        title=N_("Winning"),
        task=N_("The first to empty their own row wins. **Win in one turn.**"),
        moral=N_("It doesn't matter where your last seed falls, or how many are in the goals."),
        position="0,0,0,0,2,2,17/0,0,0,3,1,0,23 s",
        goal=Goal(Aim.WIN),
        solution="E F",
    ),
    Lesson(
        key="chain",
        title=N_("Chaining moves"),
        task=N_("One free move can set up the next. **Win in one turn.**"),
        moral=N_(
            "Clear your row from the left. A pit that you empty there stays empty the longest."
        ),
        position="0,0,4,2,0,2,18/0,3,0,1,3,2,13 s",
        goal=Goal(Aim.WIN),
        solution="C D E F",
        is_tactic=True,
        ideas=(Idea.CHAIN, Idea.CLEAR_LEFT),
    ),
    Lesson(
        key="block",
        title=N_("Blocking"),
        task=N_("North is about to play e and f, and win. **Stop that.**"),
        moral=N_("One seed in your opponent's first pit costs them many moves."),
        position="1,3,0,2,4,0,16/0,0,0,0,2,0,20 s",
        goal=Goal(Aim.GUARD),
        solution="E",
        is_tactic=True,
        ideas=(Idea.REFILL,),
    ),
    replace(kalah.DENY, position="0,1,2,0,0,3,17/0,5,0,0,0,3,17 s", solution="F"),
)
