"""Lays a screen's buttons out in Discord's five rows of five."""

import logging
import math
from collections.abc import Sequence
from itertools import pairwise

import discord

from adapters.discord.markup import shortened
from bot.chat.screen import Row, Tone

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
        for button in row:
            view.add_item(
                discord.ui.Button(
                    style=_STYLES[button.tone],
                    label=shortened(button.label, LONGEST_LABEL),
                    custom_id=button.id,
                    row=number,
                )
            )
    # discord.py keeps every view that it sends, unless it has stopped. Presses go by id alone.
    view.stop()
    return view


def _arranged(rows: Sequence[Row]) -> list[Row]:
    wrapped = [part for row in rows if row for part in _wrapped(row)]
    if len(wrapped) <= MOST_ROWS:
        return wrapped
    buttons = tuple(button for row in rows for button in row)
    most = MOST_ROWS * WIDEST_ROW
    if len(buttons) > most:
        log.error("A screen has %d buttons, and Discord shows only %d", len(buttons), most)
    return _wrapped(buttons[:most])


def _wrapped(row: Row) -> list[Row]:
    """Evenly: six buttons make two rows of three."""
    parts = math.ceil(len(row) / WIDEST_ROW)
    edges = (math.ceil(len(row) * part / parts) for part in range(parts + 1))
    return [row[start:end] for start, end in pairwise(edges)]
