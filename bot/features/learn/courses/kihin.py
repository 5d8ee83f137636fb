"""Kihin's lessons."""

from bot.ai.teaching.exercises import Aim, Goal
from bot.ai.teaching.ideas.idea import Idea
from bot.features.learn.courses.lesson import Lesson
from bot.language import N_

LESSONS = (
    Lesson(
        key="sow",
        title=N_("Taking a cup"),
        task=N_(
            "Your row has a gap, at C. You take a cup from **your opponent's** row, stand it in "
            "the gap, and drop its stones one by one into the cups to its right. **Make the last "
            "stone land in F.**"
        ),
        moral=N_(
            "Always count from the gap, wherever the cup came from. The hollow that it left is "
            "now your opponent's gap."
        ),
        position="3,3,-,3,3,3,9/4,2,3,5,2,1,8 s",
        goal=Goal(Aim.REACH, cell="F"),
        solution="c",
    ),
    Lesson(
        key="store",
        title=N_("Your store"),
        task=N_(
            "After F, a stone drops into your store S. The first store to hold 25 wins. **Make "
            "the last stone land in your store.**"
        ),
        moral=N_("Ending in your store banks one, and compares no cups. It gives no extra move."),
        position="3,3,-,3,3,3,9/2,4,3,5,2,1,8 s",
        goal=Goal(Aim.REACH, cell="S"),
        solution="b",
    ),
    Lesson(
        key="harvest",
        title=N_("Harvesting"),
        task=N_(
            "The cup that gets the last stone is compared with the cup facing it. If yours is the "
            "fuller, the difference goes to your store. **Harvest 5.**"
        ),
        moral=N_(
            "D had 7 against the 2 in c. Taking c itself would have left D facing the gap, and "
            "then nothing is compared."
        ),
        position="3,-,1,6,2,4,6/3,5,2,4,2,3,8 s",
        goal=Goal(Aim.TAKE, 5),
        solution="e",
        ideas=(Idea.HARVEST,),
    ),
    Lesson(
        key="pay",
        title=N_("Paying your opponent"),
        task=N_(
            "If the fuller cup is in your opponent's row, they get the difference, even on your "
            "move. Two of these cups would pay North. **Harvest 3.**"
        ),
        moral=N_("Never end in a thin cup of yours that faces a full one."),
        position="2,-,1,1,4,2,12/1,2,5,5,3,0,11 s",
        goal=Goal(Aim.TAKE, 3),
        solution="e",
        ideas=(Idea.DONT_PAY,),
    ),
    Lesson(
        key="across",
        title=N_("From the far row"),
        task=N_(
            "Stones go on past your store along the top row, from right to left, and skip the new "
            "gap. The last is compared there too. **Harvest 5.**"
        ),
        moral=N_("You can harvest a full cup of yours by ending in it, or by ending opposite it."),
        position="1,7,6,1,6,-,5/3,5,2,4,1,0,8 s",
        goal=Goal(Aim.TAKE, 5),
        solution="b",
    ),
    Lesson(
        key="win",
        title=N_("Reaching 25"),
        task=N_("You have 22, and the game ends as soon as a store holds 25. **Win now.**"),
        moral=N_("There are 49 stones, so no game is drawn."),
        position="0,-,1,4,0,1,22/1,0,1,3,2,0,14 s",
        goal=Goal(Aim.WIN),
        solution="e",
    ),
    Lesson(
        key="guard",
        title=N_("Choosing their gap"),
        task=N_(
            "North will sow from the hollow that you empty, with one of your cups. **Leave North "
            "nothing to harvest.**"
        ),
        moral=N_(
            "Each move also picks where your opponent starts. Count each of your cups from that "
            "hollow before you move."
        ),
        position="0,2,6,-,1,2,9/1,0,6,4,2,4,12 s",
        goal=Goal(Aim.GUARD),
        solution="f",
        is_tactic=True,
        ideas=(Idea.CHOOSE_GAP,),
    ),
    Lesson(
        key="fatten",
        title=N_("Growing a harvest"),
        task=N_(
            "Feed your full cups first, and reap next turn. **Harvest 5 or more within two moves, "
            "whatever North does.**"
        ),
        moral=N_(
            "Full cups that face thin ones are harvests in waiting. With two of them, your "
            "opponent can seldom spoil both."
        ),
        position="4,5,-,6,7,2,8/1,3,4,0,4,1,4 s",
        goal=Goal(Aim.TAKE, 5, turns=2),
        solution="c A b",
        is_tactic=True,
        ideas=(Idea.GROW,),
    ),
)
