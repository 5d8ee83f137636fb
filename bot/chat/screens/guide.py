"""Screens that teach: the rules, the list of commands, and the menu."""

from collections.abc import Iterable

from bot.ai.levels import levels_for
from bot.chat import actions
from bot.chat.command import Command
from bot.chat.games.presenters import presenter_of, title_of
from bot.chat.language import _, translate
from bot.chat.screen import Screen, Tone
from bot.chat.screens.names import level_name
from bot.chat.screens.paging import pager
from bot.chat.text import Text, bold, code, joined, lines, paragraphs, say
from bot.games.catalogue import DEFAULT, GAMES
from bot.games.position import Played, Variant, last_turn


def rules(variant: Variant, page: int) -> Screen:
    presenter = presenter_of(variant)
    lessons = presenter.lessons(variant)
    page = max(1, min(page, len(lessons)))
    lesson = lessons[page - 1]
    position = lesson.position
    history: list[Played] = []
    for move in lesson.moves:
        history.append(position.play(move))
        position = history[-1].position
    title = bold(_("{game}: {topic}", game=title_of(variant), topic=lesson.title))
    return Screen(
        lines(joined(" · ", [title, f"{page}/{len(lessons)}"]), lesson.body),
        presenter.figure(position, last_turn(tuple(history))),
        (pager(page, len(lessons), actions.RULES, variant.id),),
    )


def command_list(commands: Iterable[Command]) -> Screen:
    entries = (lines(code(command.usage), translate(command.help)) for command in commands)
    games = say("Games: {games}", games=joined(", ", map(code, GAMES)))
    return Screen(paragraphs(bold(_("Mancala commands")), lines(*entries), games))


def menu() -> Screen:
    text = lines(
        bold(_("Welcome to Mancala!")),
        say("Play the computer at {game}, or `/mancala challenge @user`.", game=title_of(DEFAULT)),
    )
    levels = tuple(
        actions.RUN.button(level_name(level), f"play {level}", tone=Tone.PRIMARY)
        for level in levels_for(DEFAULT)
    )
    others = (
        actions.RUN.button(_("How to play"), "rules"),
        actions.RUN.button(_("My games"), "games"),
        actions.RUN.button(_("Leaderboard"), "leaderboard"),
        actions.RUN.button(_("My stats"), "stats"),
        actions.RUN.button(_("Help"), "help"),
    )
    return Screen(text, rows=(levels, others))


def keyboard_hint() -> Text:
    return say(
        "Type a button's label, a move such as `c`, or a command such as `help`. "
        "Games are saved as you go; `quit` leaves."
    )
