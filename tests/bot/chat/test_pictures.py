"""Which moves a board plays, and when it is a still instead."""

import asyncio
import io

from rich.console import Console

from adapters.terminal.display import show
from bot.chat import pictures
from bot.chat.pictures import BACKLOG, Painter
from bot.games.sides import Side
from tests.steps import public, sow, start_game


def movers(board):
    turn = board.raw.screen.figure.turn
    return turn and [move.side for move in turn.moves]


async def test_against_the_computer_it_plays_your_move_and_then_the_reply(terminal):
    await terminal.type("alice: play easy")
    board = public(await terminal.type("alice: a"))
    assert movers(board)[:2] == [Side.SOUTH, Side.NORTH]
    assert board.raw.screen.figure.alt.startswith("South sowed A. North sowed ")
    assert board.text.splitlines()[1] == "alice sowed A."


async def test_a_friend_sees_your_whole_turn(terminal):
    board = await sow(terminal, await start_game(terminal), "C")
    assert movers(board) == [Side.SOUTH]
    assert movers(await sow(terminal, board, "F")) == [Side.SOUTH, Side.SOUTH]


async def test_a_channel_can_have_stills_and_then_animations_again(terminal):
    board = await start_game(terminal)
    await terminal.type("alice: settings board picture")
    assert movers(board := await sow(terminal, board, "A")) is None
    await terminal.type("alice: settings board animated")
    assert movers(await sow(terminal, board, "a")) == [Side.NORTH]


async def test_a_backlog_or_a_rush_brings_stills_until_it_has_passed(terminal, rig, monkeypatch):
    monkeypatch.setattr("bot.retry.monotonic", lambda: rig.now)
    figure, painter = (
        (await sow(terminal, await start_game(terminal), "A")).raw.screen.figure,
        Painter(),
    )
    assert (await painter.draw(painter.subject_of(figure))).format == "gif"
    await asyncio.gather(*(painter.draw(figure.turn) for _ in range(BACKLOG)))
    assert (await painter.draw(painter.subject_of(figure))).format == "png"
    rig.now += pictures.STILLS_FOR + 1
    rush = [painter.subject_of(figure) for _ in range(pictures.RUSH)]
    assert (rush[0], rush[-1]) == (figure.turn, figure.scene)


async def test_only_a_real_terminal_plays_the_turn(terminal, monkeypatch):
    monkeypatch.setattr("adapters.terminal.display.time.sleep", lambda _seconds: None)
    board, boards_drawn = await sow(terminal, await start_game(terminal), "A"), []
    for is_real in (False, True):
        console = Console(file=io.StringIO(), force_terminal=is_real, force_interactive=is_real)
        show(console, board.raw, "alice")
        boards_drawn.append(console.file.getvalue().count("-->"))
    assert boards_drawn[1] > 5 * boards_drawn[0] > 0
