"""The menu, which leads everywhere, and a person's home page."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.ai.catalogue import levels_for
from bot.ai.teaching.finding import PUZZLE_GAMES
from bot.chat import screen
from bot.chat.actions import GO
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.feature import Features
from bot.chat.games.catalogue import ladder_title, title_of
from bot.chat.labels import app_title
from bot.chat.names import level_name, provisional_note, rating_text
from bot.chat.screen import Button, Row, Screen, page
from bot.chat.text import Piece, Table, bold, say
from bot.features.account.actions import SETTING
from bot.features.account.settings import personal
from bot.features.ladder.actions import LADDER, to_stats
from bot.features.ladder.leaderboard import record_text
from bot.features.ladder.service.stats import Career, Stats
from bot.features.learn.actions import ANALYSE, PUZZLE, to_lessons, to_rules
from bot.features.menu.actions import to_help
from bot.features.play.actions import ANSWER, TABLES, to_computer, to_games, to_new_game
from bot.features.play.lobby import awaits, declined_line, game_line, show_buttons
from bot.features.tournaments.actions import to_tournaments
from bot.games.catalogue import DEFAULT, VARIANTS
from bot.games.position import Variant
from bot.language import _, plural
from bot.service.people import Visitor
from bot.service.play.lobby import OpenGame
from bot.service.service import Service
from storage.records import Phase, Player

MOST_ON_MENU = 4
MOST_ON_HOME = 10


async def open_menu(call: Call, game: Variant | None = None) -> Answer:
    return _menu_screen(game or call.default_game, await _agenda(call.service, call.visitor))


async def home_of(features: Features, service: Service, visitor: Visitor) -> screen.Home:
    agenda, variant = await _agenda(service, visitor), VARIANTS[visitor.place.settings.default_game]
    sections = (
        home_games(variant, agenda),
        home_challenges(agenda),
        home_ratings(variant, await service.use(Stats).careers(visitor, visitor.player)),
        personal(features.settings.values(), visitor),
    )
    is_new = not visitor.player.preferences.welcomed
    return screen.Home(sections, welcome(variant) if is_new else None)


@dataclass(frozen=True, slots=True)
class Agenda:
    """What a person has going."""

    visitor: Visitor
    games: Sequence[OpenGame]
    declined: Sequence[Player]

    @property
    def waiting(self) -> list[OpenGame]:
        return [each for each in self.games if awaits(each.game, self.visitor.player)]


async def _agenda(service: Service, visitor: Visitor) -> Agenda:
    games = await service.lobby.open_games(visitor)
    return Agenda(visitor, games, await service.blocks.who_declined(visitor))


def _menu_screen(variant: Variant, agenda: Agenda) -> Screen:
    text: list[Piece | None]
    if waiting := agenda.waiting:
        shown, more = waiting[:MOST_ON_MENU], len(waiting[MOST_ON_MENU:])
        text = [game_line(each, agenda.visitor) for each in shown]
        text.append(plural("and {count} more", "and {count} more", more) if more else None)
        first = show_buttons(shown, agenda.visitor)
    else:
        text = [
            say("No game is waiting for you.") if agenda.games else _pitch(),
            say("Play the computer at {game}:", game=bold(title_of(variant))),
        ]
        first = tuple(
            to_computer(level_name(level), level, variant) for level in levels_for(variant)
        )
    to_analyse = ANALYSE.button(_("Analyse"), variant.id)
    to_history = GO.button(_("History"), "history")
    rows = (
        first,
        (to_new_game(), to_games(), TABLES.button(_("Tables"))),
        (to_rules(variant), to_lessons(variant), _to_puzzle(variant)),
        (to_analyse, _to_leaderboard(variant, "channel"), to_tournaments()),
        (to_stats(), to_history, SETTING.button(_("Settings"), ""), to_help()),
    )
    declined = declined_line(agenda.declined)
    return page(app_title(), declined, *text, rows=rows)


def _pitch() -> Piece:
    return say("Sow seeds around the board, and gather more than your opponent.")


def _to_puzzle(variant: Variant) -> Button:
    game = variant.game if variant.game in PUZZLE_GAMES else DEFAULT.id
    return PUZZLE.button(_("Puzzle"), game)


def _to_leaderboard(variant: Variant, view: str) -> Button:
    return LADDER.button(_("Leaderboard"), variant.game, view, 1)


def welcome(variant: Variant) -> Screen:
    how = say("Play here, or type `/mancala` in any channel. I never read your messages.")
    rows = [(to_new_game(), to_rules(variant))]
    return page(_("Welcome to Mancala!"), _pitch(), how, rows=rows)


def home_games(variant: Variant, agenda: Agenda) -> Screen:
    playing = [each for each in agenda.games if each.game.phase is Phase.PLAYING]
    playing.sort(key=lambda each: not awaits(each.game, agenda.visitor.player))
    listed = [game_line(each, agenda.visitor) for each in playing[:MOST_ON_HOME]]
    rest = [to_games()] if playing[MOST_ON_HOME:] else []
    rows = [(to_new_game(), *rest, to_rules(variant), _to_puzzle(variant), to_help())]
    return page(_("Your games"), *(listed or [say("You have no games going.")]), rows=rows)


def home_challenges(agenda: Agenda) -> Screen:
    visitor = agenda.visitor
    offers = [each for each in agenda.games if each.game.phase is not Phase.PLAYING]
    offers.sort(key=lambda each: not awaits(each.game, visitor.player))
    offers = offers[:MOST_ON_HOME]
    rows: list[Row] = [
        (
            ANSWER.button(_("Accept #{number}", number=game.id), game.id, "yes"),
            ANSWER.button(_("Decline #{number}", number=game.id), game.id, "no"),
        )
        for game in (each.game for each in offers)
        if awaits(game, visitor.player) and not game.reply_only
    ]
    listed = [game_line(each, visitor) for each in offers] or [say("No challenge is open.")]
    return page(_("Challenges"), *listed, declined_line(agenda.declined), rows=rows)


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
