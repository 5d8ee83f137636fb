"""Lays a screen's controls out in Discord's five rows of five."""

import logging
import math
from collections.abc import Sequence
from itertools import pairwise

import discord

from adapters.discord.markup import shortened
from bot.chat.actions import PREFIX
from bot.chat.screen import Button, Menu, Row, Tone

log = logging.getLogger(__name__)

MOST_ROWS = 5
WIDEST_ROW = 5
LONGEST_LABEL = 80

_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.PRIMARY: discord.ButtonStyle.primary,
    Tone.DANGER: discord.ButtonStyle.danger,
}


def view_of(rows: Sequence[Row]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(_arranged(rows)):
        for item in [_select(row, number)] if isinstance(row, Menu) else map(_button, row):
            item.row = number
            view.add_item(item)
    # discord.py keeps every view that it sends, unless it has stopped. Presses go by id alone.
    view.stop()
    return view


def _button(button: Button) -> discord.ui.Item[discord.ui.View]:
    label = shortened(button.label, LONGEST_LABEL)
    return discord.ui.Button(
        style=_STYLES[button.tone], label=label, custom_id=button.id, disabled=not button.enabled
    )


def _select(menu: Menu, number: int) -> discord.ui.Item[discord.ui.View]:
    """Its own id says nothing. Each option's value is the id of the control that it presses."""
    options = [
        discord.SelectOption(label=shortened(each.label, LONGEST_LABEL), value=each.id)
        for each in menu.choices
    ]
    return discord.ui.Select(
        custom_id=f"{PREFIX}#{number}", placeholder=menu.prompt, options=options
    )


def _arranged(rows: Sequence[Row]) -> list[Row]:
    wrapped = [part for row in rows if row for part in _wrapped(row)]
    if len(wrapped) <= MOST_ROWS:
        return wrapped
    menus = [row for row in rows if isinstance(row, Menu)]
    buttons = tuple(button for row in rows if not isinstance(row, Menu) for button in row)
    most = (MOST_ROWS - len(menus)) * WIDEST_ROW
    if len(buttons) > most:
        log.error("A screen has %d buttons, and Discord shows only %d", len(buttons), most)
    return [*menus, *_wrapped(buttons[:most])]


def _wrapped(row: Row) -> list[Row]:
    """Evenly: six buttons make two rows of three."""
    if isinstance(row, Menu):
        return [row]
    parts = math.ceil(len(row) / WIDEST_ROW)
    edges = (math.ceil(len(row) * part / parts) for part in range(parts + 1))
    return [row[start:end] for start, end in pairwise(edges)]
