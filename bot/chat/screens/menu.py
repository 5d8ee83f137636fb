"""The menu, which leads everywhere, and a person's home page."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.ai.catalogue import levels_for
from bot.ai.teaching.finding import PUZZLE_GAMES
from bot.chat import actions
from bot.chat.games.catalogue import ladder_title, title_of
from bot.chat.names import level_name, provisional_note, rating_text, record_text
from bot.chat.screen import Button, Row, Screen, page
from bot.chat.screens.guide import app_title
from bot.chat.screens.navigation import (
    to_computer,
    to_games,
    to_help,
    to_lessons,
    to_new_game,
    to_rules,
    to_stats,
    to_tournaments,
)
from bot.chat.screens.play import lobby
from bot.chat.text import Piece, Table, bold, say
from bot.games.catalogue import DEFAULT
from bot.games.position import Variant
from bot.language import _, plural
from bot.service.community.stats import Career
from bot.service.people import Visitor
from bot.service.play.lobby import OpenGame
from storage.records import Phase, Player

MOST_ON_MENU = 4
MOST_ON_HOME = 10


@dataclass(frozen=True, slots=True)
class Agenda:
    """What a person has going."""

    visitor: Visitor
    games: Sequence[OpenGame]
    declined: Sequence[Player]

    @property
    def waiting(self) -> list[OpenGame]:
        return [each for each in self.games if lobby.awaits(each.game, self.visitor.player)]


@dataclass(frozen=True, slots=True)
class Home:
    sections: tuple[Screen, ...]
    welcome: Screen | None
    """A message for someone who has not had it yet."""


def menu(variant: Variant, agenda: Agenda | None = None) -> Screen:
    text: list[Piece | None]
    if agenda and (waiting := agenda.waiting):
        shown, more = waiting[:MOST_ON_MENU], len(waiting[MOST_ON_MENU:])
        text = [lobby.game_line(each, agenda.visitor) for each in shown]
        text.append(plural("and {count} more", "and {count} more", more) if more else None)
        first = lobby.show_buttons(shown, agenda.visitor)
    else:
        text = [
            say("No game is waiting for you.") if agenda and agenda.games else _pitch(),
            say("Play the computer at {game}:", game=bold(title_of(variant))),
        ]
        first = tuple(
            to_computer(level_name(level), level, variant) for level in levels_for(variant)
        )
    to_analyse = actions.ANALYSE.button(_("Analyse"), variant.id)
    to_history = actions.GO.button(_("History"), "history")
    rows = (
        first,
        (to_new_game(), to_games(), actions.TABLES.button(_("Tables"))),
        (to_rules(variant), to_lessons(variant), _to_puzzle(variant)),
        (to_analyse, _to_leaderboard(variant, "channel"), to_tournaments()),
        (to_stats(), to_history, actions.SETTING.button(_("Settings"), ""), to_help()),
    )
    declined = lobby.declined_line(agenda.declined) if agenda else None
    return page(app_title(), declined, *text, rows=rows)


def _pitch() -> Piece:
    return say("Sow seeds around the board, and gather more than your opponent.")


def _to_puzzle(variant: Variant) -> Button:
    game = variant.game if variant.game in PUZZLE_GAMES else DEFAULT.id
    return actions.PUZZLE.button(_("Puzzle"), game)


def _to_leaderboard(variant: Variant, view: str) -> Button:
    return actions.LADDER.button(_("Leaderboard"), variant.game, view, 1)


def welcome(variant: Variant) -> Screen:
    how = say("Play here, or type `/mancala` in any channel. I never read your messages.")
    rows = [(to_new_game(), to_rules(variant))]
    return page(_("Welcome to Mancala!"), _pitch(), how, rows=rows)


def home_games(variant: Variant, agenda: Agenda) -> Screen:
    playing = [each for each in agenda.games if each.game.phase is Phase.PLAYING]
    playing.sort(key=lambda each: not lobby.awaits(each.game, agenda.visitor.player))
    listed = [lobby.game_line(each, agenda.visitor) for each in playing[:MOST_ON_HOME]]
    rest = [to_games()] if playing[MOST_ON_HOME:] else []
    rows = [(to_new_game(), *rest, to_rules(variant), _to_puzzle(variant), to_help())]
    return page(_("Your games"), *(listed or [say("You have no games going.")]), rows=rows)


def home_challenges(agenda: Agenda) -> Screen:
    visitor = agenda.visitor
    offers = [each for each in agenda.games if each.game.phase is not Phase.PLAYING]
    offers.sort(key=lambda each: not lobby.awaits(each.game, visitor.player))
    offers = offers[:MOST_ON_HOME]
    rows: list[Row] = [
        (
            actions.ANSWER.button(_("Accept #{number}", number=game.id), game.id, "yes"),
            actions.ANSWER.button(_("Decline #{number}", number=game.id), game.id, "no"),
        )
        for game in (each.game for each in offers)
        if lobby.awaits(game, visitor.player) and not game.reply_only
    ]
    listed = [lobby.game_line(each, visitor) for each in offers] or [say("No challenge is open.")]
    return page(_("Challenges"), *listed, lobby.declined_line(agenda.declined), rows=rows)


def home_ratings(variant: Variant, careers: Sequence[Career]) -> Screen:
    rated = {each.game: each.in_server for each in careers if each.in_server}
    rows = [(_to_leaderboard(variant, "server"),)]
    if not rated:
        return page(_("Your ratings"), say("Finish a rated game to get one."), rows=rows)
    cells = tuple(
        (ladder_title(game), rating_text(each.rating, each.deviation), record_text(each))
        for game, each in rated.items()
    )
    table = Table((_("Game"), _("Rating"), _("W–D–L")), cells, "<>>")
    note = provisional_note(each.deviation for each in rated.values())
    return page(_("Your ratings"), table, note, rows=rows)
