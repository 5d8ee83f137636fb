"""Says which rule a move, a position or a record broke."""

from dataclasses import replace

from bot.chat.games.catalogue import ladder_title, move_refusal
from bot.chat.games.presenter import side_name
from bot.chat.parsing.command import closest
from bot.chat.text import Text, code, joined, say
from bot.games import errors
from bot.games.catalogue import NAMES, TYPED_NAMES
from bot.games.errors import Flaw, ImpossiblePosition
from bot.language import N_, _
from bot.service.refusals import echo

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
    Flaw.BAD_TUZDYK: N_(
        "A row can have one tuzdyk, but not in its last pit or with the same number as the other."
    ),
    Flaw.RACE_NOT_WON: N_(
        "That position is marked as finished, so exactly one row must be empty. End it with `s` "
        "or `n` for who is to move."
    ),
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
        case errors.UnknownVariant():
            return _unknown_variant(error)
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
        case errors.Malformed(typed):
            return move_refusal(replace(error, typed=echo(typed)))
    return move_refusal(error)


def _unknown_variant(error: errors.UnknownVariant) -> Text:
    typed = echo(error.typed)
    match error:
        case errors.ClashingRules(one, other):
            return say(
                "{one} and {other} contradict each other. Choose one.",
                one=code(one),
                other=code(other),
            )
        case errors.NoSuchRule(game=game, offered=()):
            return say(
                "{game} has no house rules, so “{typed}” doesn't apply.",
                game=ladder_title(game),
                typed=typed,
            )
        case errors.NoSuchRule(game=game, offered=offered):
            # No guess is made, because a rule and its opposite are spelt much alike.
            return say(
                "“{typed}” is not a house rule of {game}, which has {words}.",
                typed=typed,
                game=ladder_title(game),
                words=joined(_(", "), map(code, offered)),
            )
    games = say("Games: {games}", games=_(", ").join(TYPED_NAMES))
    word = closest(error.typed, NAMES)
    guess = say("Did you mean {word}?", word=code(word)) if word else None
    return joined(" ", [say("I don't know “{typed}”.", typed=typed), guess, games])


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
