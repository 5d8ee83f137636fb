"""Kalah's lessons, and Classic's, which differ only in the ending."""

from bot.ai.teaching.exercises import Aim, Goal
from bot.ai.teaching.ideas.idea import Idea
from bot.features.learn.courses.lesson import Lesson
from bot.language import N_

DENY = Lesson(
    key="deny",
    title=N_("Spoiling a free move"),
    task=N_(
        "One of North's pits holds just enough to earn a free move. **Leave North no free move.**"
    ),
    moral=N_("One more seed in that pit spoils its count. Take care not to complete another."),
    position="2,1,3,4,1,6,7/6,4,2,0,1,3,8 s",
    goal=Goal(Aim.DENY),
    solution="D",
    is_tactic=True,
    ideas=(Idea.DENY,),
)
STARVE = Lesson(
    key="starve",
    title=N_("The endgame"),
    task=N_(
        "You are behind, but North has only one seed left to play. **Win within three turns.**"
    ),
    moral=N_(
        "Make small moves that stay in your row. When your opponent runs out, all that you "
        "have kept is yours."
    ),
    position="0,1,0,0,3,4,17/0,0,0,0,1,0,22 s",
    goal=Goal(Aim.WIN, turns=3),
    solution="B e C f",
    is_tactic=True,
    ideas=(Idea.STARVE, Idea.HOARD),
)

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
        moral=N_(
            "That is a free move. Look for them first: 1 seed in F, 2 in E, 3 in D, and so on."
        ),
        position="2,3,2,3,4,3,7/3,4,2,3,3,2,7 s",
        goal=Goal(Aim.MOVE_AGAIN),
        solution="D",
        ideas=(Idea.FREE_MOVE,),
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
        ideas=(Idea.EMPTY_PIT,),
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
        ideas=(Idea.CHAIN,),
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
        ideas=(Idea.FREE_MOVE_FIRST,),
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
        ideas=(Idea.GUARD, Idea.RESCUE),
    ),
    DENY,
    Lesson(
        key="line-up",
        title=N_("Lining up a free move"),
        task=N_(
            "No pit ends in your store yet. **Earn another move next turn, whatever North does.**"
        ),
        moral=N_("If a pit is one seed short of your store, drop a seed into it now."),
        position="0,2,1,1,1,2,16/1,1,0,3,3,1,16 s",
        goal=Goal(Aim.MOVE_AGAIN, turns=2),
        solution="D a E",
        is_tactic=True,
        ideas=(Idea.LINE_UP,),
    ),
    Lesson(
        key="prepare",
        title=N_("Preparing a capture"),
        task=N_(
            "Nothing can be taken now, but one move sets up a capture. **Capture 5 or more "
            "within two turns.**"
        ),
        moral=N_("Empty the pit that faces a full one, and keep a pit behind it that ends there."),
        position="0,0,0,1,1,7,12/1,4,3,0,1,2,16 s",
        goal=Goal(Aim.TAKE, 5, turns=2),
        solution="E a D",
        is_tactic=True,
        ideas=(Idea.SET_UP,),
    ),
    Lesson(
        key="lap",
        title=N_("Going right round"),
        task=N_(
            "A big pit sows past North's row, skips North's store, and comes back to your own. "
            "**Capture 6.**"
        ),
        moral=N_("Empty pits at the start of your row are traps for a big pit to spring."),
        position="4,0,2,0,1,9,13/1,0,1,1,4,1,11 s",
        goal=Goal(Aim.TAKE, 6),
        solution="F",
        is_tactic=True,
        ideas=(Idea.LAP,),
    ),
    STARVE,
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
