"""Finds each game's lessons."""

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
from bot.games.catalogue import CLASSIC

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
