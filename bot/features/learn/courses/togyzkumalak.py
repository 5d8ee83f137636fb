"""Togyzkumalak's lessons."""

from dataclasses import replace

from bot.ai.teaching.exercises import Aim, Goal
from bot.ai.teaching.ideas.idea import Idea
from bot.features.learn.courses import bestemshe
from bot.features.learn.courses.lesson import Lesson
from bot.language import N_

LESSONS = (
    replace(bestemshe.SOW, position="9,9,9,9,9,9,9,9,9,0/9,9,9,9,9,9,9,9,9,0 s", solution="C"),
    replace(bestemshe.LONE, position="4,1,3,0,2,5,1,3,2,60/2,3,1,4,2,0,5,1,3,60 s", solution="B"),
    replace(bestemshe.EVEN, position="4,1,3,0,2,2,1,1,4,62/2,4,3,4,2,0,2,1,2,62 s", solution="I"),
    Lesson(
        key="tuzdyk",
        title=N_("The tuzdyk"),
        task=N_(
            "If your last seed makes three in an opponent's pit, that pit becomes your tuzdyk. "
            "**Win a tuzdyk.**"
        ),
        moral=N_(
            "Every seed that lands in your tuzdyk is yours, whoever sows it. You get only one, so "
            "choose well."
        ),
        position="3,14,2,5,16,15,5,2,13,36/2,2,2,1,13,1,2,3,13,12 s",
        goal=Goal(Aim.TAKE, 3),
        solution="G",
        ideas=(Idea.TUZDYK,),
    ),
    Lesson(
        key="win",
        title=N_("Winning"),
        task=N_("The first to capture 82 wins. **Win now.**"),
        moral=N_("Once a store holds more than half, nothing else matters."),
        position="x,1,1,0,2,1,2,0,1,80/1,1,2,x,0,2,0,0,1,67 s",
        goal=Goal(Aim.WIN),
        solution="I",
    ),
    replace(bestemshe.GUARD, position="3,5,1,x,0,2,1,5,2,70/1,0,0,2,1,x,1,1,3,64 s", solution="A"),
    replace(
        bestemshe.PREPARE, position="0,2,1,2,x,1,1,5,2,69/2,1,2,x,1,2,0,1,2,68 s", solution="I a H"
    ),
)
