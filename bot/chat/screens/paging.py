"""Buttons for turning pages, and for stepping through moves."""

from collections.abc import Callable

from bot.chat.actions import AnyAction, placeholder
from bot.chat.screen import Button, Tone
from bot.language import _


def pager(page: int, pages: int, action: AnyAction, *fields: str | int) -> tuple[Button, ...]:
    """The page number is the action's last field. Pages count from 1."""
    back = [action.button(_("Previous"), *fields, page - 1)] if page > 1 else []
    on = [action.button(_("Next"), *fields, page + 1, tone=Tone.PRIMARY)] if page < pages else []
    return (*back, *on)


def stepper(shown: int, total: int, to: Callable[[str, int], Button]) -> tuple[Button, ...]:
    """From 0 to `total`. One that leads nowhere new holds its place, so that none shifts."""
    steps = (
        (_("First"), 0, shown > 1),
        (_("Previous"), shown - 1, shown > 0),
        (_("Next"), shown + 1, shown < total),
        (_("Last"), total, shown < total - 1),
    )
    return tuple(to(label, step) if is_on else placeholder(label) for label, step, is_on in steps)
