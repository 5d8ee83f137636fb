"""The animal that plays at each level."""

from dataclasses import dataclass

from bot.ai.levels import Level
from bot.language import N_


@dataclass(frozen=True, slots=True)
class Animal:
    face: str
    name: str
    impressed: str
    """What it says after a person's big turn."""
    pleased: str
    """What it says after its own."""
    beaten: str
    victorious: str


ANIMALS = {
    Level.EASY: Animal(
        "🐣",
        N_("Pip"),
        N_("Whoa! How did you do that?"),
        N_("Oh! Did I do that?"),
        N_("You won! Teach me?"),
        N_("I won? I won!"),
    ),
    Level.MEDIUM: Animal(
        "🦊",
        N_("Rusty"),
        N_("Sly. I like it."),
        N_("You left the gate open."),
        N_("Outfoxed! Well played."),
        N_("Good game. Another?"),
    ),
    Level.HARD: Animal(
        "🐺",
        N_("Luna"),
        N_("I didn't see that coming."),
        N_("I was waiting for that."),
        N_("You lead the pack now."),
        N_("A good chase. Try me again."),
    ),
    Level.MASTER: Animal(
        "🐘",
        N_("Nana"),
        N_("I shall remember that one."),
        N_("Patience gathers seeds."),
        N_("A fine game, young one."),
        N_("You are learning quickly."),
    ),
    Level.PERFECT: Animal(
        "🦉",
        N_("Sage"),
        N_("A handsome move."),
        N_("Just as I counted."),
        N_("Flawless. I bow to you."),
        N_("There's no shame in losing to me."),
    ),
    Level.RIVAL: Animal(
        "🦜",
        N_("Echo"),
        N_("Ooh! I'm copying that."),
        N_("I learnt that from you!"),
        N_("Right. I'll try harder next time."),
        N_("Got you! I'll ease off next time."),
    ),
}
