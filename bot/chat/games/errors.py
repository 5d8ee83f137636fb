"""Says which rule a move, a position or a record broke."""

from bot.chat.games.presenter import side_name
from bot.chat.parsing.command import closest
from bot.chat.text import Text, code, joined, say
from bot.games import errors
from bot.games.catalogue import GAMES, NAMES
from bot.games.errors import Flaw, ImpossiblePosition
from bot.games.intermedium.grid import BadPath, Fault, MalformedPath
from bot.games.kihin import EmptyCup
from bot.games.oware import MustFeed
from bot.language import N_, _
from bot.service.refusals import echo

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


_FLAWS = {
    Flaw.UNREADABLE: N_(
        "“{typed}” is not a position in this game. Give South's side, North's side, then `s` or "
        "`n` for who is to move, as in {example}."
    ),
    Flaw.SEED_COUNT: N_("This variant has {allowed} seeds, but that position has {found}."),
    Flaw.STONE_COUNT: N_("Kihin has {allowed} stones, but that position has {found}."),
    Flaw.NO_MOVE: N_("{side} is to move but has no legal move, so the game would have ended."),
    Flaw.ALREADY_WON: N_("{side} has already banked over half and won, so nobody is to move."),
    Flaw.ROW_EMPTIED: N_("{side}'s row is empty, so the game would have ended."),
    Flaw.NOT_SWEPT: N_(
        "That position is marked as finished, but its rows would then have been swept into the "
        "stores. End it with `s` or `n` for who is to move."
    ),
    Flaw.NOT_ONE_GAP: N_("Exactly one hollow must be the gap, written as `-`. A store can't be."),
    Flaw.GAP_IN_WRONG_ROW: N_("{side} is to move, so the gap must be in {side}'s row."),
    Flaw.OFF_BOARD: N_("{cell} is not on the board."),
    Flaw.WRONG_COLOUR: N_("{side} can't have a stack on {cell}, which is the other side's colour."),
    Flaw.LISTED_TWICE: N_("{cell} is listed twice."),
    Flaw.TOO_MANY_PIECES: N_("{side} has {found} pieces, but starts with only {allowed}."),
    Flaw.TOO_FEW_PIECES: N_("The side that moved last must have at least two pieces."),
    Flaw.NO_ENDING: N_(
        "That position is marked as finished, but no city has fallen and both sides can move. "
        "End it with `s` or `n` for who is to move."
    ),
}


def explain_rules(error: errors.RulesError) -> Text:
    match error:
        case errors.GameOver():
            return say("That game is over.")
        case errors.SeveralGames():
            return say("That holds several games. Give me one at a time.")
        case errors.UnknownVariant(typed):
            games = say("Games: {games}", games=_(", ").join(GAMES))
            word = closest(typed, NAMES)
            guess = say("Did you mean {word}?", word=code(word)) if word else None
            return joined(" ", [say("I don't know “{typed}”.", typed=echo(typed)), guess, games])
        case errors.ImpossiblePosition():
            return _impossible(error)
        case errors.RecordTooLong(most):
            limit = format(most, ",")
            return say("That is too long. A record can have up to {most} characters.", most=limit)
        case errors.MalformedPosition(text):
            return say("“{typed}” is not a position.", typed=echo(text))
        case errors.TooDeep(depth, deepest):
            return say(
                "Depth {depth} would take too long; the most for this game is {deepest}.",
                depth=depth,
                deepest=deepest,
            )
    return explain_move(error)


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


def _impossible(error: ImpossiblePosition) -> Text:
    return say(
        _FLAWS[error.flaw],
        typed=echo(error.text),
        example=code(error.example),
        side=side_name(error.side) if error.side else "",
        found=error.found,
        allowed=error.allowed,
        cell=error.cell,
    )
