"""Buttons for turning pages."""

from bot.chat.actions import AnyAction
from bot.chat.language import _
from bot.chat.screen import Button, Tone


def pager(page: int, pages: int, action: AnyAction, *fields: str | int) -> tuple[Button, ...]:
    """The page number is the action's last field. Pages count from 1."""
    back = [action.button(_("Previous"), *fields, page - 1)] if page > 1 else []
    on = [action.button(_("Next"), *fields, page + 1, tone=Tone.PRIMARY)] if page < pages else []
    return (*back, *on)
