"""Lays a screen out as a Slack message, and sends it without its picture if it must."""

import logging
import math
from collections.abc import Awaitable, Callable
from http import HTTPStatus

from adapters.http.pictures import Pictures
from adapters.slack.failures import Failure
from adapters.slack.messages import rich_text
from adapters.slack.messages.rich_text import Json, notification
from adapters.slack.pictures.upload import PictureUploader
from adapters.slack.workspaces import Workspace
from bot.chat.screen import Button, Figure, Menu, Row, Screen, Tone, pressable
from bot.render.scenes import text_of

log = logging.getLogger(__name__)

MOST_BLOCKS = 50
BUTTONS_A_BLOCK = 5
"""Slack takes 25, but its clients may fold a long row away behind "more"."""
LONGEST_LABEL = 75
LONGEST_ALT = 2000
LONGEST_URL = 3000

_TONES: dict[Tone, Json] = {
    Tone.PLAIN: {},
    Tone.PRIMARY: {"style": "primary"},
    Tone.DANGER: {"style": "danger"},
}
# `chat.update` looks for bare mentions unless it is told not to.
_VERBATIM: Json = {"parse": "none", "link_names": False}
NEW_MESSAGE: Json = {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}

Deliver = Callable[[Json], Awaitable[str | None]]
"""Sends a message, and gives its id if it is public."""


class Messages:
    def __init__(self, pictures: Pictures | None, uploader: PictureUploader | None) -> None:
        self._pictures = pictures
        self._uploader = uploader

    async def send(
        self, screen: Screen, workspace: Workspace, channel: str, deliver: Deliver
    ) -> str | None:
        figure = screen.figure
        if figure and not figure.as_text:
            file = await self._uploader.upload(figure.scene, workspace) if self._uploader else None
            source: Json | None = {"slack_file": {"id": file}} if file else self._link(figure)
            if source:
                try:
                    message = await deliver(_message(screen, workspace, _image(figure, source)))
                except Failure as failure:
                    if not _may_be_the_picture(failure):
                        raise
                    self._note_refusal(workspace, failure)
                else:
                    await self.note_shown(workspace, channel, message, file)
                    return message
        message = await deliver(_message(screen, workspace, _text_board(figure)))
        await self.note_shown(workspace, channel, message)
        return message

    async def note_shown(
        self, workspace: Workspace, channel: str, message: str | None, file: str | None = None
    ) -> None:
        """Any other file that the message showed is no longer needed."""
        if self._uploader and message:
            await self._uploader.cleanup.note_shown(workspace.id, channel, message, file)

    def _link(self, figure: Figure) -> Json | None:
        url = self._pictures.url_for(figure.scene) if self._pictures else None
        return {"image_url": url} if url and len(url) <= LONGEST_URL else None

    def _note_refusal(self, workspace: Workspace, failure: Failure) -> None:
        if self._uploader:
            self._uploader.pause(workspace, failure)
        else:
            log.warning(
                "Slack would not take a picture (%s), so the board goes as text; "
                "check that MANCALA_PUBLIC_URL reaches this bot",
                failure,
            )


def _image(figure: Figure, source: Json) -> Json:
    return {"type": "image", **source, "alt_text": _cut(figure.alt, LONGEST_ALT)}


def _may_be_the_picture(failure: Failure) -> bool:
    """A response URL may give only a status for blocks that it dislikes."""
    unexplained = failure.code in {
        f"HTTP {HTTPStatus.BAD_REQUEST}",
        f"HTTP {HTTPStatus.INTERNAL_SERVER_ERROR}",
    }
    return unexplained or failure.code.startswith(("invalid_blocks", "invalid_attachments"))


def _message(screen: Screen, workspace: Workspace, board: Json | None) -> Json:
    """No block has a `block_id`, so Slack makes fresh ones, as it asks for on every edit."""
    prose = _rich("rich_text_section", rich_text.elements(screen.text, workspace.url))
    blocks = [block for block in (prose, board) if block]
    blocks += (block for row in screen.rows for block in _actions(row))
    return {"text": notification(screen), "blocks": blocks[:MOST_BLOCKS], **_VERBATIM}


def _text_board(figure: Figure | None) -> Json | None:
    if figure is None:
        return None
    return _rich("rich_text_preformatted", [rich_text.literal(str(text_of(figure.scene)))])


def _rich(kind: str, elements: list[Json]) -> Json | None:
    if not elements:
        return None
    return {"type": "rich_text", "elements": [{"type": kind, "elements": elements}]}


def _actions(row: Row) -> list[Json]:
    """A long row wraps evenly, so six pits are three and three."""
    if isinstance(row, Menu):
        return [{"type": "actions", "elements": [_select(row)]}]
    row = pressable(row)
    if not row:
        return []
    width = math.ceil(len(row) / math.ceil(len(row) / BUTTONS_A_BLOCK))
    return [
        {"type": "actions", "elements": [_button(each) for each in row[at : at + width]]}
        for at in range(0, len(row), width)
    ]


def _button(button: Button) -> Json:
    label = _plain(button.label)
    return {"type": "button", "action_id": button.id, "text": label, **_TONES[button.tone]}


def _select(menu: Menu) -> Json:
    options = [{"text": _plain(each.label), "value": each.id} for each in menu.choices]
    prompt = _plain(menu.prompt)
    return {"type": "static_select", "action_id": "menu", "placeholder": prompt, "options": options}


def _plain(label: str) -> Json:
    return {"type": "plain_text", "text": _cut(label, LONGEST_LABEL), "emoji": False}


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
