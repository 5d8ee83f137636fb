"""Private screens that ask a player before something drastic is done."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.names import names_in
from bot.chat.screen import Button, Row, Screen, Tone
from bot.chat.screens.play.fairness import conceding
from bot.chat.screens.play.lobby import opponent_name
from bot.chat.screens.play.offer import terms
from bot.chat.text import Text, bold, lines, say
from bot.games.sides import Side
from bot.language import _
from bot.service.game import Game, Proposal
from bot.service.matches import is_by_seeds
from bot.service.ratings.walkouts import MOST_WALKOUTS
from storage.records import Player


def confirm_resignation(
    game: Game, player: Player, *, again: bool = False, walkouts_left: int | None = None
) -> Screen:
    text = say(
        "Resign game #{number} against {opponent}? It counts as a loss.",
        number=game.id,
        opponent=bold(opponent_name(game, player)),
    )
    rows = yes_or_no(
        actions.RESIGN.button(_("Yes, resign"), game.id, game.revision), _("No, keep playing")
    )
    changed = say("The game has moved on since you asked.") if again else None
    warning = None if game.unrated or game.leg else _walkout_warning(walkouts_left)
    rule = conceding() if game.leg and is_by_seeds(game) else None
    goes_on = say("The match then goes on to its second game.") if game.leg == 1 else None
    return Screen(lines(changed, text, goes_on, warning, rule), rows=rows, game=game.id)


def _walkout_warning(left: int | None) -> Text | None:
    if left is None or left == MOST_WALKOUTS:
        return None
    if left == 0:
        return say("⚠️ You have left too many games at the start, so this one will be rated.")
    return say(
        "⚠️ You have left {made} of the {most} games that you may leave at the start in a week. "
        "After that you can't abort, and leaving is a rated loss.",
        made=MOST_WALKOUTS - left,
        most=MOST_WALKOUTS,
    )


def confirm_abort(game: Game, walkouts_left: int | None = None) -> Screen:
    south, north = names_in(game).values()
    text = say(
        "Abort game #{number} between {south} and {north}? It won't count for either.",
        number=game.id,
        south=south,
        north=north,
    )
    rows = yes_or_no(actions.ABORT.button(_("Yes, abort"), game.id), _("No, leave it"))
    return Screen(lines(text, _walkout_warning(walkouts_left)), rows=rows, game=game.id)


def confirm_calling_off(game_id: int) -> Screen:
    text = say("Call off game #{number}, which is damaged? It won't count.", number=game_id)
    yes = actions.CALL_OFF.button(_("Yes, call it off"), game_id)
    return Screen(text, rows=yes_or_no(yes, _("No, leave it")))


def more(game: Game, side: Side | None, *, may_abort: bool) -> Screen:
    """`side` is None for a moderator who isn't playing."""
    buttons = []
    at = (game.id, game.revision)
    if side and not game.computer:
        buttons.append(actions.PROPOSE.button(_("Draw offer"), *at, Proposal.DRAW))
    can_take_back = game.unrated and any(played.side is side for played in game.history)
    if can_take_back:
        buttons.append(actions.PROPOSE.button(_("Takeback"), *at, Proposal.TAKEBACK))
    if may_abort:
        buttons.append(actions.ASK_ABORT.button(_("Abort"), game.id))
    warning = say("After a takeback, a win against the computer doesn't count in your stats.")
    text = lines(
        bold(_("Game #{number}", number=game.id)),
        None if game.computer else terms(game),
        warning if can_take_back and game.computer else None,
    )
    return Screen(text, rows=((*buttons, actions.DISMISS.button(_("Close"))),), game=game.id)


def yes_or_no(yes: Button, no: str) -> tuple[Row]:
    """Both can be typed in English, whatever their labels say."""
    agree = replace(yes, tone=Tone.DANGER, aliases=("yes",))
    return ((agree, replace(actions.DISMISS.button(no), aliases=("no",))),)
