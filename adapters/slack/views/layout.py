"""Lays screens out as a modal or a Home tab."""

import math
from collections.abc import Sequence
from dataclasses import replace

from adapters.slack.messages.block_kit import LONGEST_LABEL, blocks_of
from adapters.slack.messages.prose import block_id, header, plain
from adapters.slack.messages.rich_text import Json
from adapters.slack.payloads import LONGEST_INPUT, Payload
from adapters.slack.view_state import ViewState
from adapters.slack.workspaces import Workspace
from bot.assembly import FEATURES
from bot.chat import actions, labels
from bot.chat.screen import Button, Form, Menu, Screen, Tone
from bot.chat.text import Table, lines

MOST_BLOCKS = 100
LONGEST_CAPTION = 24
"""Of a modal's title, and of its submit and close buttons."""

_DIVIDER: Json = {"type": "divider"}
_NOTE = "note"
_FRAME = ("type", "callback_id", "title", "submit", "close", "private_metadata")


def modal(screen: Screen, state: ViewState, workspace: Workspace, board: Json | None) -> Json:
    """The screen as a modal. A table is text, as Slack has no table block for modals."""
    if screen.form:
        return _form(screen, screen.form, state, workspace)
    buttons = [
        button
        for row in screen.rows
        if not isinstance(row, Menu)
        for button in row
        if button.enabled and not button.picks_person and len(button.label) <= LONGEST_CAPTION
    ]
    deciding = [button for button in buttons if _decides(button)]
    # Only Submit and Close can close a modal, so they take the controls that confirm and cancel.
    submit = deciding[0] if len(deciding) == 1 else None
    close = next((each for each in buttons if FEATURES.action_of(each.id) is actions.DISMISS), None)
    rows = tuple(
        row if isinstance(row, Menu) else tuple(b for b in row if b not in (submit, close))
        for row in screen.rows
    )
    body = replace(screen, rows=rows)
    captions = {"title": labels.app_title(), "submit": submit and submit.label}
    captions["close"] = close and close.label
    kind = "dialog"
    if screen.body and 0 < len(screen.title) <= LONGEST_CAPTION:
        kind, captions["title"] = "page", screen.title
        body = replace(body, text=screen.body, title="")
    elif not any(screen.rows):
        kind, captions["close"] = _NOTE, labels.close_label()
    return {
        "type": "modal",
        "callback_id": kind,
        **{part: plain(text, LONGEST_CAPTION) for part, text in captions.items() if text},
        "private_metadata": state.for_new_screen(submit.id if submit else ""),
        "blocks": _reset(blocks_of(body, workspace, board)),
    }


def _form(screen: Screen, form: Form, state: ViewState, workspace: Workspace) -> Json:
    boxes = []
    for number in range(math.ceil(form.room / LONGEST_INPUT)):
        box: Json = {"type": "plain_text_input", "action_id": "text", "multiline": True}
        box |= {} if number else {"placeholder": plain(form.example, LONGEST_LABEL)}
        boxes.append(
            {
                "type": "input",
                "block_id": f"form-{number}",
                "label": plain(form.more_label if number else form.label, LONGEST_LABEL),
                "element": box | {"max_length": LONGEST_INPUT},
                "optional": number > 0,
            }
        )
    return {
        "type": "modal",
        "callback_id": "form",
        "title": plain(labels.app_title(), LONGEST_CAPTION),
        "submit": plain(form.submit.label, LONGEST_CAPTION),
        "private_metadata": state.for_new_screen(form.submit.id),
        "blocks": [*blocks_of(screen, workspace), *boxes],
    }


def done(state: ViewState, workspace: Workspace) -> Json:
    """A modal that says "Done", for when nothing is left to show. The bot can't close one."""
    screen = Screen(lines(labels.done_label()))
    return {**modal(screen, state, workspace, None), "callback_id": "done"}


def with_note(shown: Payload, note: Screen, workspace: Workspace) -> Json:
    """The pressed modal with this note at its top, in place of any earlier note."""
    added = [
        {**block, "block_id": block_id(_NOTE)} for block in (*blocks_of(note, workspace), _DIVIDER)
    ]
    kept = [_as_sent(b) for b in shown["blocks"] if not b.get("block_id", "").startswith(_NOTE)]
    frame = {part: shown[part] for part in _FRAME if shown.get(part)}
    return {**frame, "blocks": (added + _reset(kept))[:MOST_BLOCKS]}


def home(
    sections: Sequence[Screen], state: ViewState, workspace: Workspace, table: Table | None
) -> Json:
    blocks = [b for each in sections for b in (_DIVIDER, *blocks_of(each, workspace, None, table))]
    return {
        "type": "home",
        "private_metadata": state.for_new_screen(),
        "blocks": _reset(blocks[1:] or [header(labels.app_title())]),
    }


def _decides(button: Button) -> bool:
    action = FEATURES.action_of(button.id)
    return action is not None and action.closes and button.tone is not Tone.PLAIN


def _reset(blocks: list[Json]) -> list[Json]:
    """Give the controls' blocks new ids, or a menu would keep its choice and not send it again."""
    return [
        {**block, "block_id": block_id("controls")} if block["type"] == "actions" else block
        for block in blocks[:MOST_BLOCKS]
    ]


def _as_sent(block: Payload) -> Json:
    """The block without the picture measurements that Slack adds, but refuses to be sent."""
    if block["type"] != "image":
        return dict(block)
    source = "slack_file" if "slack_file" in block else "image_url"
    return {name: block[name] for name in ("type", "alt_text", source)}
