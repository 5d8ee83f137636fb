"""Prints messages: in colour for a person, or as JSON for a program."""

import json
import time
from collections.abc import Iterable

from rich.console import Console
from rich.live import Live
from rich.text import Text as RichText

from adapters.terminal.lines import DEFAULT_CHANNEL
from adapters.terminal.transcript import Message
from bot.chat.labels import private_label
from bot.chat.screen import Button, Menu, Row, Tone
from bot.chat.text import SmallPrint, Span, Style, Table, Words
from bot.games.sides import Side
from bot.render.scenes import text_of
from bot.render.text import Ink, TextBoard
from bot.render.turn import Turn

_INKS = {
    Ink.PLAIN: "",
    Ink.FRAME: "dark_goldenrod",
    Ink.SOUTH: "bold dodger_blue1",
    Ink.NORTH: "bold indian_red1",
    Ink.LAST: "bold green3",
    Ink.CAPTURE: "bold reverse gold1",
}
_STYLES = {Style.PLAIN: "", Style.BOLD: "bold", Style.CODE: "cyan"}
_TONES = {Tone.PLAIN: "", Tone.PRIMARY: "bold cyan", Tone.DANGER: "bold red"}


def as_json(messages: Iterable[Message]) -> str:
    return json.dumps([_fields(message) for message in messages])


def _fields(message: Message) -> dict[str, object]:
    screen = message.screen
    board = f"\n{text_of(screen.figure.scene)}" if screen.figure else ""
    return {
        "id": message.id,
        "channel": message.channel,
        "private_to": message.private_to,
        "text": f"{screen.text}{board}",
        "controls": [_control(button) for button in screen.buttons],
        "position": screen.position,
        "game": screen.game,
        "players": dict(zip(Side, screen.players, strict=True)) if screen.players else None,
        "deleted": message.deleted,
        "form": screen.form is not None,
        "idea": screen.idea,
        "rows": [
            [_control(button) | {"enabled": button.enabled} for button in _laid_out(row)]
            for row in screen.rows
            if row
        ],
    }


def _control(button: Button) -> dict[str, object]:
    picks = {"picks": "person"} if button.picks_person else {}
    return {"id": button.id, "label": button.label, **picks}


def _laid_out(row: Row) -> tuple[Button, ...]:
    return row.choices if isinstance(row, Menu) else row


def show(console: Console, message: Message, speaker: str) -> None:
    """Print a message, naming its channel and recipient if they aren't the usual ones."""
    if message.deleted:
        return
    console.print()
    audience = [f"#{message.channel}"] if message.channel != DEFAULT_CHANNEL else []
    if message.private_to and message.private_to != speaker:
        audience.append(private_label(message.private_to))
    if audience:
        console.print(RichText(" · ".join(audience), "dim italic"))
    screen = message.screen
    console.print(RichText.assemble(*((span.text, _style(span)) for span in screen.text.spans)))
    if screen.figure:
        console.print()
        if screen.figure.turn and console.is_interactive:
            _play(console, screen.figure.turn)
        console.print(coloured(text_of(screen.figure.scene)), "", sep="\n")
    for row in filter(None, screen.rows):
        console.print(_buttons(row, console.width))


def _play(console: Console, turn: Turn) -> None:
    """Show each step of the turn in one spot, and then clear it for the final board."""
    with Live(console=console, auto_refresh=False, transient=True) as live:
        for beat in turn.beats():
            live.update(coloured(text_of(beat.scene)), refresh=True)
            time.sleep(beat.milliseconds / 1000)


def coloured(board: TextBoard) -> RichText:
    return RichText.assemble(*((stroke.text, _INKS[stroke.ink]) for stroke in board.strokes))


def _style(span: Span) -> str:
    if isinstance(span, SmallPrint):
        return "dim"
    if isinstance(span, Words):
        return _STYLES[span.style]
    return "" if isinstance(span, Table) else "bold"


def _label(button: Button) -> RichText:
    """A button's label in brackets. A disabled one has none, so it stands out without colour."""
    if not button.enabled:
        return RichText(f" {button.label} ", "dim")
    return RichText(f"[{button.label}]" + " @…" * button.picks_person, _TONES[button.tone])


def _buttons(row: Row, width: int) -> RichText:
    """A row of buttons, wrapped to `width` between buttons and never inside one."""
    text = RichText(f"{row.prompt} ›" if isinstance(row, Menu) else "")
    used = text.cell_len
    for button in _laid_out(row):
        label = _label(button)
        if button.note:
            text.append("\n  ").append(label).append(f" {button.note}", "dim")
            used = width
            continue
        if used:
            fits = used + 1 + label.cell_len <= width
            text.append(" " if fits else "\n")
            used = used + 1 if fits else 0
        text.append(label)
        used += label.cell_len
    return text
