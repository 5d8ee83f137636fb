"""Playing's commands, buttons and settings."""

from bot.ai.levels import Level
from bot.chat.actions import CONFIRM, DRAFT, MOVE
from bot.chat.delivery.game_screens import GameScreens
from bot.chat.delivery.scheduler import Job, PlatformJob
from bot.chat.feature import Feature, Topic, route
from bot.chat.games.catalogue import title_of
from bot.chat.parsing.command import argument, command
from bot.chat.parsing.durations import CLOCKS, WAITS, clock_text, duration, read_clock, read_wait
from bot.chat.parsing.options import Choice, Flag, InvalidValue, Person, Phrase, VoteTime, Wait
from bot.chat.settings import Setting, among, switch
from bot.features.play import (
    actions,
    ending,
    lobby,
    more,
    moving,
    new_game,
    shortcuts,
    starting,
    table_alerts,
    together,
)
from bot.features.play.arguments import (
    CASUAL,
    CLOCK,
    FAIR,
    GAME,
    GAME_NAMES,
    RULES,
    SOMEONE,
    WHICH_GAME,
    WHOSE,
)
from bot.features.play.board import game_screen, retired_screen, thread_heading
from bot.features.play.notice import notice
from bot.games.catalogue import OFFERED, VARIANTS
from bot.games.normalise import bare
from bot.games.sides import Side
from bot.language import N_, translate
from bot.service.achievements import AchievementListener
from bot.service.game import Proposal
from bot.service.people import Visitor
from bot.service.play.votes import VoteListener
from bot.service.settings import redraw_boards
from storage.records import Phase

_SIDE = argument(
    Choice("side", N_("Your side"), {**{side.value: side for side in Side}, "random": None})
)
_LEVEL = argument(
    Choice("level", N_("How well the computer plays"), {lv.value: lv for lv in Level})
)
_MATCH = argument(Flag("match", N_("Play two games, with sides swapped"), opposite="single"))
_OPPONENT = argument(Person("user", N_("The person to challenge")))
_MOVE = argument(Phrase("move", N_("Your move, such as C, or c4 ne ne se sw"), required=True))
_CODE = argument(Phrase("code", N_("The table's code, such as 7KQ2-M9XD"), required=True))
_WAIT = argument(Wait("wait", N_("How long the table waits, such as 15m, 2h or 7d")))
_QUESTIONS: dict[str, Proposal | Phase] = {"challenge": Phase.OFFERED, **{p: p for p in Proposal}}
_QUESTION = argument(Choice("what", "", _QUESTIONS))
_STYLES = {"animated": N_("Animated"), "picture": N_("Picture"), "text": N_("Text")}

PLAYING = Topic("play", N_("Playing"))
GAME_SCREENS = GameScreens(game_screen, thread_heading, retired_screen, notice)


class _BoardStyle(Setting):
    """Animated, picture or text, stored as two booleans."""

    def value_for(self, visitor: Visitor) -> object:
        settings = visitor.place.settings
        return ("animated" if settings.animated else "picture") if settings.pictures else "text"

    def change(self, word: str) -> dict[str, object]:
        return {"pictures": self.read(word) != "text", "animated": self.read(word) == "animated"}


def _clock(word: str) -> int:
    if (seconds := read_clock(word)) is None:
        raise InvalidValue
    return seconds


def _wait(word: str) -> int | None:
    if bare(word) == "auto":
        return None
    if (seconds := read_wait(word)) is None:
        raise InvalidValue
    return seconds


FEATURE = Feature(
    commands={
        Topic("start", N_("Starting")): (
            command(
                "challenge",
                N_("Challenge someone to a game"),
                starting.challenge,
                user=_OPPONENT,
                game=GAME,
                side=_SIDE,
                casual=CASUAL,
                clock=CLOCK,
                fair=FAIR,
                match=_MATCH,
                rules=RULES,
            ),
            command(
                "open",
                N_("Open a table that anyone can join"),
                starting.open_table,
                game=GAME,
                side=_SIDE,
                casual=CASUAL,
                clock=CLOCK,
                wait=_WAIT,
                fair=FAIR,
                match=_MATCH,
                rules=RULES,
            ),
            command("join", N_("Join a table by its code"), starting.join_by_code, code=_CODE),
            command(
                "play",
                N_("Play the computer"),
                starting.play,
                level=_LEVEL,
                game=GAME,
                side=_SIDE,
                fair=FAIR,
                match=_MATCH,
                rules=RULES,
                together=argument(Flag("together", N_("The whole channel votes on each move"))),
                vote=argument(VoteTime("vote", N_("How long each vote runs, from 10s to 1d"))),
            ),
        ),
        PLAYING: (
            command("games", N_("List your games"), lobby.list_games, scope=WHOSE).as_page(),
            command("move", N_("Make a move"), moving.move, move=_MOVE, number=WHICH_GAME),
            command("board", N_("Bring your board down to here"), lobby.board, number=WHICH_GAME),
        ),
        Topic("end", N_("Ending early")): (
            command("resign", N_("Give up a game"), ending.resign, number=WHICH_GAME).as_page(),
            command("draw", N_("Offer or accept a draw"), ending.draw, number=WHICH_GAME),
            command(
                "takeback", N_("Ask to undo your last move"), ending.takeback, number=WHICH_GAME
            ),
            command("abort", N_("Call a game off"), ending.abort, number=WHICH_GAME).as_page(),
        ),
    },
    shortcuts=(
        command("new", "", new_game.open_screen, game=GAME).as_page(),
        command("tables", "", lobby.tables),
        command("accept", "", shortcuts.accept, what=_QUESTION, user=SOMEONE, number=WHICH_GAME),
        command("decline", "", shortcuts.decline, what=_QUESTION, user=SOMEONE, number=WHICH_GAME),
        command("cancel", "", shortcuts.cancel, user=SOMEONE, number=WHICH_GAME),
        command("rematch", "", shortcuts.rematch, number=WHICH_GAME),
    ),
    routes=(
        route(actions.ACCEPT, starting.accept),
        route(actions.DECLINE, starting.decline),
        route(actions.CANCEL, starting.cancel),
        route(actions.REMATCH, starting.rematch),
        route(actions.AGAIN_TOGETHER, starting.again_together),
        route(actions.ALERTS, table_alerts.choose),
        route(actions.STOP_ALERTS, table_alerts.stop),
        route(actions.TRY_LEVEL, starting.try_level),
        route(actions.JOIN, starting.join),
        route(actions.SEAT_COMPUTER, starting.seat_computer),
        route(actions.CHALLENGE_HOST, starting.challenge_host),
        route(actions.ANSWER, starting.answer),
        route(actions.NEW_GAME, new_game.open_screen),
        route(actions.PLAY_COMPUTER, new_game.against_computer),
        route(actions.SET_UP, new_game.choose),
        route(actions.START, new_game.start),
        route(MOVE, moving.make_move),
        route(DRAFT, moving.draft),
        route(CONFIRM, moving.confirm_draft),
        route(actions.BOARD, lobby.board),
        route(actions.GAMES, lobby.my_games),
        route(actions.CHANNEL_GAMES, lobby.channel_games),
        route(actions.TABLES, lobby.tables),
        route(actions.ASK_RESIGN, ending.resign),
        route(actions.RESIGN, ending.confirm_resignation),
        route(actions.MORE, more.more),
        route(actions.PROPOSE, ending.propose),
        route(actions.AGREE, ending.agree),
        route(actions.DISAGREE, ending.disagree),
        route(actions.ASK_ABORT, ending.abort),
        route(actions.ABORT, ending.confirm_abort),
        route(actions.CALL_OFF, ending.call_off_damaged),
    ),
    jobs=(Job("votes", together.due_votes), PlatformJob("table alerts", table_alerts.due_alerts)),
    listeners=(VoteListener(), AchievementListener()),
    settings=(
        _BoardStyle(
            "board",
            "pictures",
            N_("Board style"),
            N_("Animated boards play each turn. Text suits a slow connection."),
            tuple(_STYLES),
            among({**{word: word for word in _STYLES}, "pictures": "picture"}),
            lambda style: translate(_STYLES[style]),
            on_change=redraw_boards,
        ),
        Setting(
            "game",
            "default_game",
            N_("Default game"),
            N_("The game that is played unless someone picks another."),
            OFFERED,
            lambda word: GAME_NAMES.read(word).id,
            lambda variant: title_of(VARIANTS[variant]),
        ),
        Setting(
            "clock",
            "default_clock",
            N_("Default clock"),
            N_("The time for each move, unless the challenger picks another."),
            CLOCKS,
            _clock,
            clock_text,
        ),
        Setting(
            "wait",
            "table_wait",
            N_("A table waits"),
            N_("If nobody joins a table in this time, the computer does."),
            WAITS,
            _wait,
            duration,
            needs_name=True,
        ),
        switch("fair", N_("Fair starts"), N_("Games begin from a deal that favours neither side.")),
        switch(
            "threads",
            N_("A thread for each game"),
            N_("Boards go in threads, which keeps the channel clear."),
        ),
        switch(
            "links",
            N_("Games with other channels"),
            N_("People elsewhere can join a table here by its code, and the other way round."),
        ),
    ),
)
