"""Things that players do, for stories to be told in."""

import json
import re
from dataclasses import replace
from pathlib import Path

from bot.games.catalogue import NAMES, VARIANTS

KALAH, AVALANCHE = VARIANTS["kalah"], VARIANTS["avalanche"]


def vectors(*names):
    folder = Path(__file__).parent / "vectors"
    return [each for name in names for each in json.loads((folder / f"{name}.json").read_text())]


RECORDED = vectors("games", "sowing-games")
SAMPLED = {
    each: VARIANTS[each]
    for each in (
        *(v.id for v in NAMES.values()),
        *(g["variant"] for g in RECORDED),
        "oware:any-repetition",
        "mangala:shuffled",
    )
}
"""Every game, and each house rule in some combination."""
_KALAH = [[move for move, _ in g["steps"]] for g in RECORDED if g["variant"] == "kalah"]
FULL_LENGTH = 20


def recorded_moves(variant, winner):
    """The shortest recorded game with this result."""
    games = [g for g in RECORDED if (g["variant"], g["winner"]) == (variant, winner)]
    return [move for move, _ in min(games, key=lambda game: len(game["steps"]))["steps"]]


def public(messages):
    [message] = [each for each in messages if each.private_to is None]
    return message


def private(messages, who):
    """The one private message, provided that nothing else was posted or changed."""
    [message] = messages
    assert message.private_to == who
    return message


def pits(board):
    """Those with seeds, since Slack can't grey out the others."""
    return [label for label in board.controls if re.fullmatch(r"[A-Fa-f] [1-9]\d*( → .*)?", label)]


def rows_of(message):
    """Its lines, with the spaces that align a table taken out."""
    return [" ".join(line.split()) for line in message.text.splitlines()]


async def browse(world, who, message, *labels):
    """Press each in turn, where each is answered with one private screen."""
    for label in labels:
        message = private(await world.press(who, message, label), who)
    return message


def pit(board, letter):
    return next(label for label in pits(board) if label[0] == letter)


async def under_more(world, who, board, label):
    """Press More on a game's message, and then this button."""
    more = "More" if "More" in board.controls else "その他"
    return await world.press(who, await browse(world, who, board, more), label)


async def start_game(world, south="alice", north="bob", **options):
    offer = public(await world.command(south, "challenge", user=north, side="south", **options))
    return public(await world.press(north, offer, "Accept"))


async def sow(world, board, moves, south="alice", north="bob"):
    """Press Kalah's pits. A capital is South's."""
    for move in moves:
        board = public(
            await world.press(south if move.isupper() else north, board, pit(board, move))
        )
    return board


async def resign(world, who, board):
    question = private(await under_more(world, who, board, "Resign"), who)
    return public(await world.press(who, question, "Yes, resign"))


async def quick_win(world, winner, loser, **options):
    """The shortest game that is rated."""
    board = await start_game(world, winner, loser, **options)
    return await resign(world, loser, await sow(world, board, "AaCc", winner, loser))


def code_on(table):
    return re.search("join (?:code: ?)?([0-9A-Z]{4}-[0-9A-Z]{4})", table.text)[1]


async def full_win(terminal, winner, loser, channel="general"):
    """A rated game that isn't short. The winner is South."""
    await terminal.type(f"{winner}#{channel}: challenge @{loser} south")
    await terminal.type(f"{loser}#{channel}: accept")
    [(number,)] = terminal.rig.query("SELECT max(id) FROM games")
    moves = " ".join(max(_KALAH, key=len)[:FULL_LENGTH])
    terminal.rig.query("UPDATE games SET moves = ? WHERE id = ?", moves, number)
    await terminal.type(f"{loser}#{channel}: resign #{number}")
    await terminal.type(f"{loser}#{channel}: [Yes]")
    return next(each for each in terminal.messages(channel) if each.game == number)


async def confirmed(terminal, who, command):
    """The answer to saying yes."""
    terminal.messages()
    question = private(await terminal.type(f"{who}: {command}"), who.partition("#")[0])
    assert any(label.startswith("Yes") for label in question.controls), question.text
    return next(each for each in await terminal.type(f"{who}: [Yes]") if each.private_to)


def with_old_buttons(board):
    """The message with the Resign and Cancel buttons that 0.2.0 posted on it."""
    old = {"Resign": f"mancala/ask-resign/{board.game}", "Cancel": f"mancala/cancel/{board.game}"}
    return replace(board, controls=board.controls | old)


async def hint_on(world, who, board):
    """Ask for a first hint, and agree to its cost."""
    return await browse(world, who, board, "Hint", "Show the hint")
