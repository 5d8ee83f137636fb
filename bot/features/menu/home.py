"""A person's home page, on a platform that has one."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.answers import Answer, Changed
from bot.chat.call import Call
from bot.chat.navigation import link_to
from bot.chat.screen import Button, Home, Row, Screen, Tone, page
from bot.chat.text import MessageLink, say
from bot.features.account.actions import SETTING
from bot.features.ladder.actions import LADDER
from bot.features.ladder.service.stats import Stats, Summary
from bot.features.ladder.stats import summary_line
from bot.features.menu.actions import LEARN, OPEN_BOARD, to_help
from bot.features.menu.menu import to_puzzle
from bot.features.menu.panel import greeting
from bot.features.play.actions import ANSWER, to_games, to_play_a_friend, to_play_the_computer
from bot.features.play.lobby import awaits, choice_label, declined_line, game_line
from bot.games.catalogue import VARIANTS
from bot.games.position import Variant
from bot.language import _
from bot.service.people import Visitor
from bot.service.play.lobby import OpenGame
from bot.service.service import Service
from storage.records import Phase, Player

MOST_LISTED = 10


async def home_of(service: Service, visitor: Visitor) -> Home:
    variant = VARIANTS[visitor.place.settings.default_game]
    games = await service.lobby.open_games(visitor)
    games.sort(key=lambda each: not awaits(each.game, visitor.player))
    playing = [each for each in games if each.game.phase is Phase.PLAYING]
    offers = [each for each in games if each not in playing][:MOST_LISTED]
    declined = await service.blocks.who_declined(visitor)
    sections = (
        *([_challenges(offers, declined, visitor)] if offers or declined else []),
        _games(variant, playing, visitor),
        _record(variant, await service.use(Stats).on_server(visitor, visitor.player)),
    )
    return Home(sections, None if visitor.player.preferences.welcomed else greeting())


def _challenges(offers: Sequence[OpenGame], declined: Sequence[Player], visitor: Visitor) -> Screen:
    rows: list[Row] = [
        (
            ANSWER.button(_("Accept #{number}", number=game.id), game.id, "yes", tone=Tone.PRIMARY),
            ANSWER.button(_("Decline #{number}", number=game.id), game.id, "no"),
        )
        for game in (each.game for each in offers)
        if awaits(game, visitor.player) and not game.reply_only
    ]
    listed = (game_line(each, visitor) for each in offers)
    return page(_("Challenges"), *listed, declined_line(declined), rows=rows)


def _games(variant: Variant, playing: Sequence[OpenGame], visitor: Visitor) -> Screen:
    listed = [game_line(each, visitor) for each in playing[:MOST_LISTED]]
    boards = tuple(filter(None, (_to_board(each, visitor) for each in playing[:MOST_LISTED])))
    rest = [to_games()] if playing[MOST_LISTED:] else []
    rows = (
        boards,
        (to_play_a_friend(), to_play_the_computer(), *rest),
        (LEARN.button(_("Learn")), to_puzzle(variant)),
    )
    return page(_("Your games"), *(listed or [say("You have no games going.")]), rows=rows)


def _to_board(each: OpenGame, visitor: Visitor) -> Button | None:
    link = link_to(each.board, choice_label(each.game, visitor.player))
    if not isinstance(link, MessageLink):
        return None
    return replace(OPEN_BOARD.button(link.text, each.game.id), link=link)


async def open_board(_call: Call, _game_id: int) -> Answer:
    return Changed(())


def _record(variant: Variant, games: Sequence[Summary]) -> Screen:
    leaderboard = LADDER.button(_("Leaderboard"), variant.game, "server", 1)
    rows = [(leaderboard, SETTING.button(_("Settings"), ""), to_help())]
    return page(
        _("Your record"),
        *(map(summary_line, games) if games else [say("No games yet.")]),
        rows=rows,
    )
