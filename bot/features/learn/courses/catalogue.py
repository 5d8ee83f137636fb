"""Finds each game's lessons."""

from bot.ai.teaching.ideas.idea import Idea
from bot.features.learn.courses import (
    avalanche,
    basic,
    bestemshe,
    intermedium,
    kalah,
    kihin,
    mangala,
    oware,
    togyzkumalak,
)
from bot.features.learn.courses.lesson import Lesson
from bot.games.catalogue import CLASSIC, namesake
from bot.games.position import Variant

LESSONS = {
    "kalah": kalah.LESSONS,
    "kihin": kihin.LESSONS,
    "intermedium": intermedium.LESSONS,
    "oware": oware.LESSONS,
    "avalanche": avalanche.LESSONS,
    CLASSIC.id: kalah.CLASSIC_LESSONS,
    "basic": basic.LESSONS,
    "mangala": mangala.LESSONS,
    "togyzkumalak": togyzkumalak.LESSONS,
    "bestemshe": bestemshe.LESSONS,
}


def lessons_on_ideas(variant: Variant) -> dict[Idea, Lesson]:
    return {idea: each for each in LESSONS[namesake(variant).id] for idea in each.ideas}
