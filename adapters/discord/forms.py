"""Shows a form as a modal, and reads what was entered in one."""

import math
from collections.abc import Iterator
from typing import Any

import discord

from adapters.discord.markup import shortened
from bot.chat.screen import Form, run_together

LONGEST_INPUT = 4000
LONGEST_CAPTION = 45
"""Of a modal's title, and of an input's label."""


def modal_of(form: Form) -> discord.ui.Modal:
    """Make a form a modal, whose id is that of the control that submitting it presses."""
    title = shortened(form.submit.label, LONGEST_CAPTION)
    modal = discord.ui.Modal(title=title, timeout=None, custom_id=form.submit.id)
    for number in range(math.ceil(form.room / LONGEST_INPUT)):
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=f"text-{number}",
            style=discord.TextStyle.paragraph,
            placeholder=None if number else form.example,
            required=number == 0,
            max_length=LONGEST_INPUT,
        )
        label = shortened(form.more_label if number else form.label, LONGEST_CAPTION)
        modal.add_item(discord.ui.Label(text=label, component=box))
    modal.stop()  # or discord.py would keep it, as it would a view
    return modal


def entered_in(data: Any) -> str:  # noqa: ANN401 - Discord's JSON
    return run_together(_values(data), LONGEST_INPUT)


def _values(node: Any) -> Iterator[str]:  # noqa: ANN401
    """The text of each input, which comes inside a label or a row."""
    if "value" in node:
        yield node["value"] or ""
    for child in node.get("components") or filter(None, [node.get("component")]):
        yield from _values(child)
