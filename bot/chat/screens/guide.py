"""Screens that teach: the rules, the list of commands, and the menu."""

from collections.abc import Iterable

from bot.ai.catalogue import levels_for
from bot.ai.levels import Level
from bot.chat import actions
from bot.chat.games.catalogue import ladder_title, presenter_of, title_of
from bot.chat.language import _, translate
from bot.chat.parsing.command import Command
from bot.chat.screen import Menu, Row, Screen, Tone
from bot.chat.screens.names import level_name
from bot.chat.screens.paging import pager
from bot.chat.text import Text, bold, code, joined, lines, paragraphs, say
from bot.games.catalogue import GAMES
from bot.games.position import Variant, last_turn, replay


def rules(variant: Variant, page: int) -> Screen:
    presenter = presenter_of(variant)
    lessons = presenter.lessons(variant)
    page = max(1, min(page, len(lessons)))
    lesson = lessons[page - 1]
    history = replay(lesson.position, lesson.moves)
    position = history[-1].position if history else lesson.position
    title = bold(_("{game}: {topic}", game=title_of(variant), topic=lesson.title))
    text = lines(joined(" · ", [title, f"{page}/{len(lessons)}"]), lesson.body)
    rows: list[Row] = [pager(page, len(lessons), actions.RULES, variant.id)]
    if page == 1:
        text = paragraphs(text, presenter.text_key())
        rows.append(_other_games(variant, actions.RULES, 1))
    if page == len(lessons):
        rows.append(
            (actions.RUN.button(_("Play the computer"), f"play {Level.EASY} {variant.id}"),)
        )
    return Screen(text, presenter.figure(position, last_turn(history)), tuple(rows))


def _other_games(variant: Variant, action: actions.AnyAction, *fields: int) -> Menu:
    others = (game for game in GAMES if game != variant.id)
    return Menu(_("Other games"), tuple(action.button(ladder_title(g), g, *fields) for g in others))


def command_list(commands: Iterable[Command]) -> Screen:
    entries = (lines(code(command.usage), translate(command.help)) for command in commands)
    games = lines(
        say("Games: {games}", games=joined(_(", "), map(code, GAMES))),
        say("With options: `kalah:seeds=6`, `kalah:empty-capture`, `intermedium:published`"),
    )
    return Screen(paragraphs(bold(_("Mancala commands")), lines(*entries), games))


def menu(variant: Variant) -> Screen:
    text = lines(
        bold(_("Welcome to Mancala!")),
        say(
            "Play the computer at {game}, or `/mancala challenge @user`.",
            game=bold(title_of(variant)),
        ),
    )
    levels = tuple(
        actions.RUN.button(level_name(level), f"play {level} {variant.id}", tone=Tone.PRIMARY)
        for level in levels_for(variant)
    )
    others = (
        actions.RUN.button(_("Open a table"), f"open {variant.id}"),
        actions.RULES.button(_("How to play"), variant.id, 1),
        actions.RUN.button(_("Puzzle"), "puzzle"),
        actions.RUN.button(_("My games"), "games"),
        actions.RUN.button(_("Leaderboard"), f"leaderboard {variant.id}"),
        actions.RUN.button(_("My stats"), "stats"),
        actions.RUN.button(_("Help"), "help"),
    )
    return Screen(text, rows=(levels, _other_games(variant, actions.MENU), others))


def keyboard_hint() -> Text:
    return say(
        "Type a button's label, a move such as `c`, or a command such as `help`. "
        "Games are saved as you go; `quit` leaves."
    )


def private_label(name: str) -> str:
    return _("only for {name}", name=name)
