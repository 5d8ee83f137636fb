"""Lays a screen's controls out in Discord's five rows of five."""

import logging
import math
from collections.abc import Sequence
from itertools import chain, groupby, pairwise

import discord

from adapters.discord.markup import shortened
from bot.chat.actions import PREFIX
from bot.chat.screen import Button, Menu, Row, Tone

log = logging.getLogger(__name__)

MOST_ROWS = 5
WIDEST_ROW = 5
LONGEST_LABEL = 80
LONGEST_PROMPT = 150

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
    if button.picks_person:
        prompt = shortened(button.label, LONGEST_PROMPT)
        return discord.ui.UserSelect(
            custom_id=button.id, placeholder=prompt, disabled=not button.enabled
        )
    label = shortened(button.label, LONGEST_LABEL)
    return discord.ui.Button(
        style=_STYLES[button.tone], label=label, custom_id=button.id, disabled=not button.enabled
    )


def _select(menu: Menu, number: int) -> discord.ui.Item[discord.ui.View]:
    """Make a menu a select, each of whose values is the id of the control that it presses."""
    options = [
        discord.SelectOption(
            label=shortened(each.label, LONGEST_LABEL),
            value=each.id,
            description=shortened(each.note, LONGEST_LABEL) or None,
        )
        for each in menu.choices
    ]
    prompt = shortened(menu.prompt, LONGEST_PROMPT)
    return discord.ui.Select(custom_id=f"{PREFIX}#/{number}", placeholder=prompt, options=options)


def _arranged(rows: Sequence[Row]) -> list[Row]:
    """Fit rows into Discord's five, running neighbouring rows of buttons together if need be."""
    rows = [row for row in rows if _size(row)]
    wrapped = [part for row in rows for part in _wrapped(row)]
    if len(wrapped) <= MOST_ROWS:
        return wrapped
    joined: list[Row] = []
    for is_list, run in groupby(rows, _is_list):
        alike = list(run)
        joined += alike if is_list else [tuple(chain.from_iterable(map(_buttons, alike)))]
    packed: list[Row] = []
    for to_come, row in zip(reversed(range(len(joined))), joined, strict=True):
        room = max(1, MOST_ROWS - len(packed) - to_come) * WIDEST_ROW
        packed += _wrapped(row if isinstance(row, Menu) else row[:room])
    packed = packed[:MOST_ROWS]
    wanted, shown = sum(map(_size, rows)), sum(map(_size, packed))
    if shown < wanted:
        log.error("A screen has %d buttons, and Discord shows only %d", wanted, shown)
    return packed


def _is_list(row: Row) -> bool:
    return isinstance(row, Menu) or row[0].picks_person


def _buttons(row: Row) -> tuple[Button, ...]:
    return row.choices if isinstance(row, Menu) else row


def _size(row: Row) -> int:
    return len(_buttons(row))


def _wrapped(row: Row) -> list[Row]:
    """Split a long row evenly: six buttons make two rows of three."""
    if isinstance(row, Menu):
        return [row]
    parts = math.ceil(len(row) / WIDEST_ROW)
    edges = (math.ceil(len(row) * part / parts) for part in range(parts + 1))
    return [row[start:end] for start, end in pairwise(edges)]
