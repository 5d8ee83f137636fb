"""Kalah's lessons, and Classic's, which differ only in the ending."""

from bot.ai.teaching.exercises import Aim, Goal
from bot.features.learn.courses.lesson import Lesson
from bot.language import N_

LESSONS = (
    Lesson(
        key="sow",
        title=N_("Sowing"),
        task=N_(
            "You own the bottom row. A move lifts one pit's seeds and drops one in each pit to "
            "its right. **Make your last seed land in F.**"
        ),
        moral=N_(
            "Count the seeds, and you know where they end. Every other rule turns on that last "
            "seed."
        ),
        position="4,4,4,4,4,4,0/4,4,4,4,4,4,0 s",
        goal=Goal(Aim.REACH, cell="F"),
        solution="B",
    ),
    Lesson(
        key="store",
        title=N_("Your store"),
        task=N_(
            "After F, a seed drops into your store S, and the rest go on along your opponent's "
            "row. The fuller store wins. **Get a seed into your store.**"
        ),
        moral=N_(
            "Seeds in a store are safe for good. Those that go past it are your opponent's to play."
        ),
        position="3,2,1,1,4,0,11/3,2,3,2,2,3,11 s",
        goal=Goal(Aim.BANK, 1),
        solution="E",
    ),
    Lesson(
        key="again",
        title=N_("Moving again"),
        task=N_("If the last seed lands in your store, you move again. **Earn another move.**"),
        moral=N_("Look for these first: 1 seed in F, 2 in E, 3 in D, and so on."),
        position="2,3,2,3,4,3,7/3,4,2,3,3,2,7 s",
        goal=Goal(Aim.MOVE_AGAIN),
        solution="D",
    ),
    Lesson(
        key="capture",
        title=N_("Capturing"),
        task=N_(
            "If the last seed lands in an empty pit of yours, you capture it and all the seeds "
            "opposite. **Capture 6.**"
        ),
        moral=N_("An empty pit of yours that faces a full one is a chance to capture."),
        position="1,2,5,0,4,3,9/2,4,5,3,1,2,7 s",
        goal=Goal(Aim.TAKE, 6),
        solution="B",
    ),
    Lesson(
        key="ending",
        title=N_("The last sweep"),
        task=N_(
            "When the side to move has no seeds, the game ends, and you keep what is left in your "
            "row. **Win now.**"
        ),
        moral=N_(
            "Near the end, seeds in your row are nearly as good as banked. Don't hand them over."
        ),
        position="0,0,3,0,3,2,17/0,0,0,0,0,0,23 s",
        goal=Goal(Aim.WIN),
        solution="C",
    ),
    Lesson(
        key="chain",
        title=N_("Chaining moves"),
        task=N_("Both E and F end in your store, but the order matters. **Bank 3 in one turn.**"),
        moral=N_(
            "Play the pit nearest your store first, or the other will sow into it and spoil its "
            "count."
        ),
        position="2,0,0,0,2,1,18/3,2,2,0,1,2,15 s",
        goal=Goal(Aim.BANK, 3),
        solution="F E F",
        is_tactic=True,
    ),
    Lesson(
        key="clear",
        title=N_("Clearing a pit"),
        task=N_("You have no empty pit, but a free move can make one. **Capture 6 in one turn.**"),
        moral=N_("A pit that gives another move is empty afterwards, ready for a capture."),
        position="4,2,1,2,2,4,10/4,5,0,0,1,2,11 s",
        goal=Goal(Aim.TAKE, 6),
        solution="E A",
        is_tactic=True,
    ),
    Lesson(
        key="guard",
        title=N_("Guarding"),
        task=N_(
            "North threatens to end in the empty b and take your five in E. **Leave North nothing "
            "to capture.**"
        ),
        moral=N_(
            "Before each move, look at your opponent's empty pits. Emptying the pit opposite is "
            "the simplest defence."
        ),
        position="2,2,2,0,5,0,14/1,0,2,0,3,3,14 s",
        goal=Goal(Aim.GUARD),
        solution="E",
        is_tactic=True,
    ),
)

_CLASSIC_ENDING = Lesson(
    key="either-row",
    title=N_("The last sweep"),
    task=N_(
        "As soon as either row is empty, the game ends, and each side keeps what is left in "
        "its row. **Win in one turn.**"
    ),
    moral=N_("When you are far enough ahead, empty your row and end the game."),
    position="0,0,0,0,2,2,23/0,2,0,0,1,1,17 s",
    goal=Goal(Aim.WIN),
    solution="E F",
)
CLASSIC_LESSONS = tuple(_CLASSIC_ENDING if each.key == "ending" else each for each in LESSONS)
