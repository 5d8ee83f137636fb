"""The buttons and links that screens of every feature use."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.chat import actions
from bot.chat.actions import AnyAction, placeholder
from bot.chat.games.catalogue import about, title_of
from bot.chat.screen import Button, Menu, Row, Tone
from bot.chat.text import MessageLink
from bot.games.catalogue import GAMES, OFFERED, VARIANTS
from bot.games.position import Variant
from bot.language import _
from bot.service.people import Venue
from storage.records import UNKNOWN_MESSAGE, Board


def to_menu() -> Button:
    return actions.GO.button(_("Menu"), "menu")


def game_menu(chosen: Variant, usual: Variant, button: Callable[[str, Variant], Button]) -> Menu:
    """A menu of the games, led by the channel's usual one. `button` is given each one's title."""
    games = (VARIANTS[each] for each in dict.fromkeys((usual.id, *OFFERED, chosen.id)))
    choices = (replace(button(title_of(each), each), note=about(each)) for each in games)
    return Menu(_("Game: {game}", game=title_of(chosen)), tuple(choices))


def other_games(
    variant: Variant, action: actions.AnyAction, *fields: str | int, among: Iterable[str] = GAMES
) -> Menu:
    """A menu of the other games. Each passes its id as the action's first field."""
    others = (VARIANTS[game] for game in among if game != variant.id)
    buttons = (replace(action.button(title_of(v), v.id, *fields), note=about(v)) for v in others)
    return Menu(_("Other games"), tuple(buttons))


def pager(page: int, pages: int, action: AnyAction, *fields: str | int) -> tuple[Button, ...]:
    """Previous and Next buttons. The page number, from 1, is the action's last field."""
    back = [action.button(_("Previous"), *fields, page - 1)] if page > 1 else []
    on = [action.button(_("Next"), *fields, page + 1, tone=Tone.PRIMARY)] if page < pages else []
    return (*back, *on)


def stepper(shown: int, total: int, to: Callable[[str, int], Button]) -> tuple[Button, ...]:
    """First, Previous, Next and Last, from 0 to `total`. Needless ones are disabled, not hidden."""
    steps = (
        (_("First"), 0, shown > 1),
        (_("Previous"), shown - 1, shown > 0),
        (_("Next"), shown + 1, shown < total),
        (_("Last"), total, shown < total - 1),
    )
    return tuple(to(label, step) if is_on else placeholder(label) for label, step, is_on in steps)


def yes_or_no(yes: Button, no: str) -> tuple[Row]:
    """A row to confirm or cancel. Typing "yes" or "no" works, whatever the labels say."""
    agree = replace(yes, tone=Tone.DANGER, aliases=("yes",))
    return ((agree, replace(actions.DISMISS.button(no), aliases=("no",))),)


def link_to(board: Board | None, label: str) -> MessageLink | str:
    """A link to the board, or to its conversation if its message's id is not known."""
    if board is None or board.message is None:
        return label
    message = "" if board.message == UNKNOWN_MESSAGE else board.message
    return MessageLink(label, Venue.at(board.place, board.thread), message)
