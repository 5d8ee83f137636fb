"""Puts the search's findings into plain words. Every reason is read from the line itself."""

from collections.abc import Sequence

from bot.ai.advice import Advice, Worth
from bot.ai.engines.engine import SURE_WIN
from bot.chat import actions
from bot.chat.games.catalogue import presenter_of
from bot.chat.games.presenter import Presenter
from bot.chat.language import _
from bot.chat.screen import Screen, Tone
from bot.chat.text import Text, bold, joined, lines, say
from bot.games.catalogue import DEFAULT
from bot.games.events import Captured, Compared, ExtraTurn
from bot.games.position import Played, Position
from bot.games.rows import RowPosition
from bot.games.sides import Side
from bot.service.game import Game


def hint(game: Game, advice: Advice, bottom: Side) -> Screen:
    move, presenter = advice.line[0], presenter_of(game.variant)
    why = reason(presenter, game.position, advice.line)
    text = lines(
        joined(" ", [say("Try {move}.", move=bold(move)), why]),
        None if advice.worth.settled else prospect(advice.worth, presenter),
        say("After a hint, a win doesn't count in your stats."),
    )
    short = presenter.shorthand(game.position, move)
    buttons = (
        actions.CONFIRM.button(_("Play it"), game.id, game.revision, short, tone=Tone.PRIMARY),
        actions.DISMISS.button(_("Close")),
    )
    is_a_path = short != move
    figure = presenter.preview(game.position, move, bottom) if is_a_path else None
    return Screen(text, figure, (buttons,), game=game.id)


def reason(
    presenter: Presenter, position: Position, line: Sequence[str], rival: str | None = None
) -> Text:
    """Why this turn beats the `rival` move, or without one, all the others."""
    gains = _gains(presenter, position, line)
    if gains and (rival is None or gains != _gains(presenter, position, [rival])):
        return say("It {gains}.", gains=_(", then ").join(gains))
    if isinstance(position, RowPosition):
        others = [rival] if rival else [move for move in position.legal_moves() if move != line[0]]
        left = _left_open(position.play(line[0]))
        danger = min((_left_open(position.play(other)) for other in others), default=0)
        if left < danger:
            return say(
                "It leaves your opponent {left} to take rather than {danger}.",
                left=left,
                danger=danger,
            )
    return say("Its point shows only later.")


def _gains(presenter: Presenter, start: Position, line: Sequence[str]) -> list[str]:
    turn, before = [start.play(line[0])], start
    for move in line[1:]:
        before = turn[-1].position
        turn.append(before.play(move))
    last, gains = turn[-1], []
    if extra := sum(bool(played.all_of(ExtraTurn)) for played in turn):
        many = _("earns {count} more moves with {line}", count=extra, line=" ".join(line))
        gains.append(_("earns another move") if extra == 1 else many)
    banked = last.position.score(last.side) - start.score(last.side)
    if haul := _haul(last):
        harvests = _("harvests {count}", count=haul)
        gains.append(_("captures {count}", count=haul) if last.all_of(Captured) else harvests)
    elif banked > max(1, len(turn)) and last.position.turn:
        gains.append(_("banks {count}", count=banked))
    gains += presenter.aims(before, last)
    if (outcome := last.position.outcome) and outcome.winner is last.side:
        gains.append(_("wins the game"))
    return gains


def _left_open(played: Played) -> int:
    """The most that the opponent can capture or harvest in reply."""
    after = played.position
    replies = after.legal_moves() if after.turn is played.side.opponent else ()
    return max((_haul(after.play(move)) for move in replies), default=0)


def _haul(played: Played) -> int:
    harvests = (each.surplus for each in played.all_of(Compared) if each.harvester is played.side)
    return sum(each.count for each in played.all_of(Captured)) + sum(harvests)


def prospect(worth: Worth, presenter: Presenter | None = None) -> Text:
    if worth.exact:
        return say("With perfect play, it {result}.", result=result(worth))
    if abs(worth.lead) >= SURE_WIN:
        return (
            say("It looks like a forced win.") if worth.lead > 0 else say("It looks lost anyway.")
        )
    return (presenter or presenter_of(DEFAULT)).estimate_sentence(signed(worth.lead))


def result(worth: Worth) -> str:
    """Of an exact worth."""
    if not worth.by_margin:
        return _("wins") if worth.lead > 0 else _("loses")
    if worth.lead > 0:
        return _("wins by {count}", count=round(worth.lead))
    return _("loses by {count}", count=round(-worth.lead)) if worth.lead else _("draws")


def signed(lead: float) -> str:
    return f"{round(lead):+}".replace("-", "−").replace("+0", "0")
