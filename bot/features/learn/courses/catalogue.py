"""Finds each game's lessons."""

from bot.features.learn.courses import avalanche, intermedium, kalah, kihin, oware

LESSONS = {
    "kalah": kalah.LESSONS,
    "kihin": kihin.LESSONS,
    "intermedium": intermedium.LESSONS,
    "oware": oware.LESSONS,
    "avalanche": avalanche.LESSONS,
}
