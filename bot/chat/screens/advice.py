"""Puts the search's findings into plain words. Every reason is read from the line itself."""

from collections.abc import Sequence

from bot.ai.advice import Advice, Worth
from bot.ai.engine import SURE_WIN
from bot.chat import actions
from bot.chat.games.presenters import presenter_of
from bot.chat.language import _
from bot.chat.screen import Screen, Tone
from bot.chat.text import Text, bold, joined, lines, say
from bot.games.events import Captured, Compared, ExtraTurn
from bot.games.position import Played, Position
from bot.games.rows import RowPosition
from bot.service.game import Game


def hint(game: Game, advice: Advice) -> Screen:
    move = advice.line[0]
    text = lines(
        joined(" ", [say("Try {move}.", move=bold(move)), reason(game.position, advice.line)]),
        prospect(advice.worth),
        say("After a hint, a win doesn't count in your stats."),
    )
    short = presenter_of(game.variant).shorthand(game.position, move)
    buttons = (
        actions.CONFIRM.button(_("Play it"), game.id, game.revision, short, tone=Tone.PRIMARY),
        actions.DISMISS.button(_("Close")),
    )
    return Screen(text, rows=(buttons,))


def reason(position: Position, line: Sequence[str]) -> Text:
    before, gains = position, []
    for move in line:
        played = position.play(move)
        gains += _gains(played)
        position = played.position
    if gains:
        return say("It {gains}.", gains=_(", then ").join(gains))
    if isinstance(position, RowPosition) and position.turn:
        danger = max(_best_haul(before.play(other).position) for other in before.legal_moves())
        if (left := _best_haul(position)) < danger:
            return say(
                "It leaves your opponent {left} to take, where another move would leave {danger}.",
                left=left,
                danger=danger,
            )
    return say("It is a quiet move that pays off later.")


def _gains(played: Played) -> list[str]:
    gains = [_("captures {count}", count=each.count) for each in played.all_of(Captured)]
    harvests = (each.surplus for each in played.all_of(Compared) if each.harvester is played.side)
    gains += (_("harvests {count}", count=count) for count in harvests)
    if played.all_of(ExtraTurn):
        gains.append(_("earns another move"))
    if (outcome := played.position.outcome) and outcome.winner is played.side:
        gains.append(_("wins the game"))
    return gains


def _best_haul(position: Position) -> int:
    """The most that the side to move can capture or harvest at once."""
    return max((_haul(position.play(move)) for move in position.legal_moves()), default=0)


def _haul(played: Played) -> int:
    harvests = (each.surplus for each in played.all_of(Compared) if each.harvester is played.side)
    return sum(each.count for each in played.all_of(Captured)) + sum(harvests)


def prospect(worth: Worth) -> Text:
    if worth.exact:
        return say("With perfect play, it {result}.", result=result(worth))
    if abs(worth.lead) >= SURE_WIN:
        return (
            say("It looks like a forced win.") if worth.lead > 0 else say("It looks lost anyway.")
        )
    return say("My estimate of the lead after it: {lead}.", lead=signed(worth.lead))


def result(worth: Worth) -> str:
    """Of an exact worth."""
    if not worth.by_margin:
        return _("wins") if worth.lead > 0 else _("loses")
    if worth.lead > 0:
        return _("wins by {count}", count=round(worth.lead))
    return _("loses by {count}", count=round(-worth.lead)) if worth.lead else _("draws")


def signed(lead: float) -> str:
    return f"{round(lead):+}".replace("-", "−")
