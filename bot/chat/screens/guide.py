"""Screens that teach: the rules and the commands. Also the few labels that adapters need."""

from collections.abc import Iterable, Sequence

from bot.ai.levels import Level
from bot.chat import actions, screen
from bot.chat.games.catalogue import presenter_of, title_of
from bot.chat.parsing.command import Command
from bot.chat.screen import Row, Screen, Tone
from bot.chat.screens.navigation import other_games, to_computer, to_lessons, to_menu, to_new_game
from bot.chat.screens.paging import pager
from bot.chat.text import Text, bold, code, joined, lines, paragraphs, say
from bot.games.catalogue import GAMES
from bot.games.position import Variant, last_turn, replay
from bot.language import N_, _, translate
from bot.service.refusals import Refusal, echo

TOPICS = {
    "start": (N_("Starting"), ("challenge", "open", "join", "play")),
    "play": (N_("Playing"), ("menu", "games", "move", "board")),
    "end": (N_("Ending early"), ("resign", "draw", "takeback", "abort")),
    "learn": (N_("Learning"), ("rules", "puzzle", "review", "analyse", "help")),
    "results": (N_("Results"), ("leaderboard", "stats", "history")),
    "tournaments": (
        N_("Tournaments"),
        ("tournament new", "tournament standings", "tournament list"),
    ),
    "you": (N_("Settings"), ("settings", "moderate", "export", "forget-me")),
}
"""Each page of help, by the name that its button carries, with its title and its commands."""


def rules(variant: Variant, page: int) -> Screen:
    presenter = presenter_of(variant)
    pages = presenter.rules_pages(variant)
    page = max(1, min(page, len(pages)))
    shown = pages[page - 1]
    history = replay(shown.position, shown.moves)
    position = history[-1].position if history else shown.position
    title = bold(_("{game}: {topic}", game=title_of(variant), topic=shown.title))
    text = lines(joined(" · ", [title, f"{page}/{len(pages)}"]), shown.body)
    is_last = page == len(pages)
    play = [to_computer(_("Play the computer"), Level.EASY, variant)] if is_last else []
    rows: list[Row] = [
        (*pager(page, len(pages), actions.RULES, variant.id), to_menu()),
        (to_lessons(variant, tone=Tone.PRIMARY if is_last else Tone.PLAIN), *play),
    ]
    if page == 1:
        rows.append(other_games(variant, actions.RULES, 1))
    return Screen(text, presenter.figure(position, last_turn(history)), tuple(rows))


def help_topics() -> Screen:
    listed = (
        say(
            "{setting}: {value}",
            setting=bold(translate(title)),
            value=code(" ".join(dict.fromkeys(name.split()[0] for name in names))),
        )
        for title, names in TOPICS.values()
    )
    buttons = tuple(
        actions.HELP.button(translate(title), t) for t, (title, _names) in TOPICS.items()
    )
    return screen.page(
        _("Help"),
        say("`/mancala menu` does everything by buttons. These are shortcuts:"),
        *listed,
        rows=(buttons, (to_new_game(), to_menu())),
    )


def command_list(commands: Iterable[Command], title: str = "") -> Screen:
    commands = list(commands)
    entries = (lines(code(command.usage), translate(command.help)) for command in commands)
    games = say("Games: {games}", games=joined(_(", "), map(code, GAMES)))
    return screen.page(
        title or _("Help"),
        paragraphs(*entries, games if any(each.name == "play" for each in commands) else None),
        rows=[(actions.GO.button(_("Back"), "help"), to_menu())],
    )


def keyboard_hint() -> Text:
    return say(
        "Type a button's label, a move such as `c`, or a command such as `help`. "
        "Games are saved as you go; `quit` leaves."
    )


def form_hint() -> Text:
    return say("Paste it here, and end with an empty line.")


def private_label(name: str) -> str:
    return _("only for {name}", name=name)


def app_title() -> str:
    return _("Mancala")


def working_label() -> str:
    return _("Working on it…")


def close_label() -> str:
    return _("Close")


def done_label() -> str:
    return _("✓ Done. You can close this.")


def no_such_label(typed: str, labels: Sequence[str]) -> Refusal:
    """For a platform on which controls are pressed by typing their labels."""
    sentence = N_("No button here starts with “{typed}”.")
    if labels:
        sentence = N_("No button here starts with “{typed}”. You can press {labels}.")
    return Refusal(sentence, typed=echo(typed), labels=_(", ").join(labels))
