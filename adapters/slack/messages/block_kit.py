"""Lays a screen out as Slack's blocks, and sends it in plainer forms if Slack refuses those."""

import logging
import math
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from http import HTTPStatus
from typing import TypeVar

from adapters.http.pictures import Pictures
from adapters.slack.failures import Failure
from adapters.slack.messages.channels import Channels
from adapters.slack.messages.prose import cut, plain, preformatted, prose, table_in
from adapters.slack.messages.rich_text import Json, notification, url_of
from adapters.slack.pictures.upload import PictureUploader
from adapters.slack.workspaces import Workspace
from bot.chat.pictures import PAINTER
from bot.chat.screen import Button, Figure, Menu, Row, Screen, Tone
from bot.chat.text import Table
from bot.render.scenes import text_of
from bot.retry import Cooldowns

log = logging.getLogger(__name__)

MOST_BLOCKS = 50
BUTTONS_A_BLOCK = 6
"""A row of pits. Slack takes 25, but its clients may fold a long row away behind "more"."""
LONGEST_LABEL = 75
LONGEST_ALT = 2000
LONGEST_URL = 3000
TEXT_TABLES_FOR = 3600.0
"""Seconds after Slack refuses a table block before another is tried."""

_TONES: dict[Tone, Json] = {
    Tone.PLAIN: {},
    Tone.PRIMARY: {"style": "primary"},
    Tone.DANGER: {"style": "danger"},
}
# `chat.update` looks for bare mentions unless it is told not to.
_VERBATIM: Json = {"parse": "none", "link_names": False}
NEW_MESSAGE: Json = {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}

T = TypeVar("T")


class Messages:
    def __init__(self, pictures: Pictures | None, uploader: PictureUploader | None) -> None:
        self._pictures = pictures
        self._uploader = uploader
        self._text_tables = Cooldowns()
        self.channels = Channels()

    async def send(
        self,
        screen: Screen,
        workspace: Workspace,
        deliver: Callable[[Json], Awaitable[T]],
        *,
        is_attached: bool = False,
    ) -> T:
        """Deliver the screen. If its picture `is_attached`, no block shows the board."""
        screen = await self.channels.named(screen, workspace)

        async def attempt(board: Json | None) -> T:
            return await self.with_table(
                table_in([screen]),
                workspace,
                "message",
                lambda table: deliver(
                    message_of(screen, blocks_of(screen, workspace, board, table))
                ),
            )

        return await self.with_picture(None if is_attached else screen.figure, workspace, attempt)

    async def with_picture(
        self,
        figure: Figure | None,
        workspace: Workspace,
        attempt: Callable[[Json | None], Awaitable[T]],
    ) -> T:
        """Call `attempt` with the picture as a block, or else with the text board."""
        if figure and not figure.as_text:
            file = await self._uploader.upload(figure, workspace) if self._uploader else None
            source: Json | None = {"slack_file": {"id": file}} if file else self._link(figure)
            if source:
                try:
                    return await attempt(image(figure, source))
                except Failure as failure:
                    if not _may_be_a_block(failure):
                        raise
                    self._note_refusal(workspace, failure)
        return await attempt(preformatted(str(text_of(figure.scene))) if figure else None)

    async def with_table(
        self,
        table: Table | None,
        workspace: Workspace,
        surface: str,
        attempt: Callable[[Table | None], Awaitable[T]],
    ) -> T:
        """Call `attempt` with the table, else without. A refusal is remembered per `surface`."""
        if table is None or (workspace.id, surface) in self._text_tables:
            return await attempt(None)
        try:
            return await attempt(table)
        except Failure as failure:
            if not _may_be_a_block(failure):
                raise
            result = await attempt(None)  # if this fails too, the table was not at fault
            log.warning("Slack would not take a table (%s), so tables go as text for now", failure)
            self._text_tables.start((workspace.id, surface), TEXT_TABLES_FOR)
            return result

    def would_upload(self, screen: Screen, workspace: Workspace) -> bool:
        is_picture = screen.figure is not None and not screen.figure.as_text
        return is_picture and self._uploader is not None and self._uploader.is_ready(workspace)

    def without_upload(self, screen: Screen) -> Screen:
        """The screen with its board as text, if pictures are uploaded.

        Slack shows an uploaded file as a block only in a new message or a modal. A public message
        gets its picture as an attachment, from `Editor`.
        """
        if self._uploader is None or screen.figure is None:
            return screen
        return replace(screen, figure=replace(screen.figure, as_text=True))

    def _link(self, figure: Figure) -> Json | None:
        if self._pictures is None:
            return None
        urls = map(self._pictures.url_for, (PAINTER.subject_of(figure), figure.scene))
        url = next((each for each in urls if len(each) <= LONGEST_URL), None)
        return {"image_url": url} if url else None

    def _note_refusal(self, workspace: Workspace, failure: Failure) -> None:
        if self._uploader:
            self._uploader.pause(workspace, failure)
        else:
            log.warning(
                "Slack would not take a picture (%s), so the board goes as text; "
                "check that MANCALA_PUBLIC_URL reaches this bot",
                failure,
            )


def blocks_of(
    screen: Screen, workspace: Workspace, board: Json | None = None, table: Table | None = None
) -> list[Json]:
    """The screen as blocks. `board` shows the figure, and `table` becomes a table block."""
    controls = (block for row in _toned(screen.rows) for block in _actions(row, workspace))
    return [*prose(screen, workspace.url, table), *([board] if board else []), *controls]


def image(figure: Figure, source: Json) -> Json:
    return {"type": "image", **source, "alt_text": cut(figure.alt, LONGEST_ALT)}


def _may_be_a_block(failure: Failure) -> bool:
    """Whether a block may have caused the failure. A response URL may give only a status."""
    unexplained = failure.code in {
        f"HTTP {HTTPStatus.BAD_REQUEST}",
        f"HTTP {HTTPStatus.INTERNAL_SERVER_ERROR}",
    }
    refusals = ("invalid_blocks", "invalid_attachments", "invalid_arguments")
    return unexplained or failure.code.startswith(refusals)


def message_of(screen: Screen, blocks: list[Json]) -> Json:
    return {"text": notification(screen), "blocks": blocks[:MOST_BLOCKS], **_VERBATIM}


def _toned(rows: Sequence[Row]) -> list[Row]:
    """The rows with at most one primary button in each row and for each action, as Slack wants."""
    sets = {
        button: (index, "/".join(button.id.split("/")[:2]))
        for index, row in enumerate(rows)
        if not isinstance(row, Menu)
        for button in row
        if button.enabled and button.tone is Tone.PRIMARY
    }
    sizes = Counter(each for both in sets.values() for each in both)

    def toned(button: Button) -> Button:
        is_alone = all(sizes[each] == 1 for each in sets.get(button, ()))
        # Where there are several, none keeps its colour, as a lone one would read as advice.
        return button if button.enabled and is_alone else replace(button, tone=Tone.PLAIN)

    return [row if isinstance(row, Menu) else tuple(map(toned, row)) for row in rows]


def _actions(row: Row, workspace: Workspace) -> list[Json]:
    """The row as `actions` blocks. A long one wraps evenly."""
    if isinstance(row, Menu):
        return [{"type": "actions", "elements": [_select(row)]}] if row.choices else []
    if not row:
        return []
    width = math.ceil(len(row) / math.ceil(len(row) / BUTTONS_A_BLOCK))
    return [
        {"type": "actions", "elements": [_button(each, workspace) for each in row[at : at + width]]}
        for at in range(0, len(row), width)
    ]


def _button(button: Button, workspace: Workspace) -> Json:
    label = plain(button.label, LONGEST_LABEL)
    if button.picks_person:
        return {"type": "users_select", "action_id": button.id, "placeholder": label}
    # Slack can't grey a button out, so the bot answers a press on a disabled one.
    link = {"url": url_of(button.link, workspace.url)} if button.link else {}
    return {"type": "button", "action_id": button.id, "text": label, **link, **_TONES[button.tone]}


def _select(menu: Menu) -> Json:
    options = [
        {"text": plain(each.label, LONGEST_LABEL), "value": each.id}
        | ({"description": plain(each.note, LONGEST_LABEL)} if each.note else {})
        for each in menu.choices
    ]
    prompt = plain(menu.prompt, LONGEST_LABEL)
    return {"type": "static_select", "action_id": "menu", "placeholder": prompt, "options": options}
