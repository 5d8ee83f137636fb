"""Says which rule a move broke, and what could have been played instead."""

from bot.chat.language import N_, _
from bot.chat.text import Text, code, joined, say
from bot.games import errors
from bot.games.intermedium.grid import BadPath, Fault, MalformedPath
from bot.games.kihin import EmptyCup
from bot.games.oware import MustFeed
from bot.service.people import one_line

LONGEST_ECHO = 40

_ILLEGAL: dict[type[errors.IllegalMove], str] = {
    errors.EmptyPit: N_("{move} is empty."),
    errors.WrongRow: N_("{move} is in the wrong row."),
    MustFeed: N_("{move} doesn't reach your opponent's empty row, which you must sow into."),
    EmptyCup: N_("The cup in {move} is empty."),
}

_FAULTS = {
    Fault.NOT_YOUR_STACK: N_("You have no stack on {cell}."),
    Fault.SINGLE_PIECE: N_("{cell} holds one piece, and only a stack of two or more can move."),
    Fault.OFF_BOARD: N_("Step {step} ({cell}) leaves the board. North is towards rank 10."),
    Fault.NOT_DIAGONAL: N_("Step {step} ({cell}) is not one cell along a diagonal."),
    Fault.STRAIGHT_BACK: N_("Step {step} ({cell}) goes straight back to the cell just left."),
    Fault.DEAD_END: N_("Step {step} ({cell}) is a corner, where only the last piece can go."),
    Fault.TOO_LONG: N_("Step {step} ({cell}) is one too many for a stack of {height}."),
    Fault.TOO_SHORT: N_("Step {step} is missing: a stack of {height} takes {height} steps."),
}


def echo(typed: str) -> str:
    return one_line(typed, LONGEST_ECHO)


def explain_move(error: errors.RulesError) -> Text:
    match error:
        case errors.MalformedMove(typed, legal):
            return _with_legal(say("“{typed}” is not a move.", typed=echo(typed)), legal)
        case errors.IllegalMove(move, legal):
            return _with_legal(say(_ILLEGAL[type(error)], move=move), legal)
        case MalformedPath(typed, example):
            return say(
                "“{typed}” is not a path. Give a stack and then one cell or direction (`ne`, `nw`, "
                "`se`, `sw`) for each piece, as in {example}.",
                typed=echo(typed),
                example=code(example),
            )
        case BadPath():
            return _bad_path(error)
    raise NotImplementedError(error)


def _with_legal(why: Text, legal: tuple[str, ...]) -> Text:
    return joined(" ", [why, say("You can play {moves}.", moves=_(", ").join(legal))])


def _bad_path(error: BadPath) -> Text:
    if error.step == 0 and error.fault is Fault.OFF_BOARD:
        return say("{cell} is not on the board.", cell=error.cell)
    why = say(_FAULTS[error.fault], step=error.step, cell=error.cell, height=error.height)
    cells = _(", ").join(error.legal)
    if error.step == 0:
        return joined(" ", [why, say("You can lift {cells}.", cells=cells)])
    return joined(" ", [why, say("It could go to {cells}.", cells=cells) if cells else None])
