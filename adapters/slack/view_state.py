"""What a modal or a Home tab carries with it, because presses there name no channel or message."""

import json
import secrets
from dataclasses import asdict, dataclass, fields, replace
from typing import Self


@dataclass(frozen=True, slots=True, repr=False)
class ViewState:
    """A view's context, kept by Slack as its `private_metadata`, so it survives a restart."""

    server: str
    channel: str
    channel_name: str = ""
    thread: str = ""
    response_url: str = ""
    """Of the press that opened the modal. Nothing else reaches a conversation without the bot."""
    from_home: bool = False
    screen: str = ""
    """Stands for a message id. A view keeps its own id whatever it shows, so that won't do."""
    submit: str = ""
    """The id of the control that the modal's submit button stands for."""

    @classmethod
    def read(cls, metadata: str) -> Self:
        """Parse the metadata. Unknown fields are ignored, as another version may have made it."""
        known = {field.name for field in fields(cls)}
        return cls(**{name: v for name, v in json.loads(metadata).items() if name in known})

    def for_new_screen(self, submit: str = "") -> str:
        return json.dumps(asdict(replace(self, screen=secrets.token_hex(8), submit=submit)))
