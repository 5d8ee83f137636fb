"""Validates and reads Block Kit payloads as Slack does."""

import re
from dataclasses import dataclass, field

from slack_sdk.errors import SlackObjectFormationError
from slack_sdk.models.blocks import Block

FIELDS = {
    "rich_text": ({"elements"}, {"block_id"}),
    "image": ({"alt_text"}, {"block_id", "title", "image_url", "slack_file"}),
    "actions": ({"elements"}, {"block_id"}),
    "rich_text_section": ({"elements"}, set()),
    "rich_text_preformatted": ({"elements"}, {"border"}),
    "text": ({"text"}, {"style"}),
    "link": ({"url"}, {"text", "style"}),
    "user": ({"user_id"}, {"style"}),
    "channel": ({"channel_id"}, {"style"}),
    "broadcast": ({"range"}, set()),
    "date": ({"timestamp", "format"}, {"fallback", "url"}),
    "button": ({"text", "action_id"}, {"value", "style", "url", "accessibility_label"}),
    "static_select": ({"action_id", "placeholder", "options"}, set()),
    "option": ({"text", "value"}, set()),
    "plain_text": ({"text"}, {"emoji"}),
}
"""For each type, its required and optional fields. A type that is not here is refused."""

CHILDREN = {
    "message": {"rich_text", "image", "actions"},
    "rich_text": {"rich_text_section", "rich_text_preformatted"},
    "rich_text_section": {"text", "link", "user", "channel", "broadcast", "date"},
    "rich_text_preformatted": {"text", "link"},
    "actions": {"button", "static_select"},
    "static_select": {"plain_text", "option"},
    "option": {"plain_text"},
    "button": {"plain_text"},
}
LONGEST = {"action_id": 255, "block_id": 255, "value": 2000, "alt_text": 2000, "image_url": 3000}


def faults_in(blocks):
    if not isinstance(blocks, list):
        return ["blocks must be a list"]
    faults = [fault for block in blocks for fault in _faults(block, "message")]
    if faults:
        return faults
    if len(blocks) > 50:
        faults.append("more than 50 blocks")
    if _repeats(block["block_id"] for block in blocks if "block_id" in block):
        faults.append("repeated block_id")
    for block in blocks:
        try:
            Block.parse(block).to_dict()
        except SlackObjectFormationError as error:
            faults.append(str(error))
    return faults


def _faults(node, parent):
    kind = node.get("type")
    if kind not in CHILDREN[parent]:
        yield f"{kind} is not allowed in {parent}"
        return
    required, optional = FIELDS[kind]
    yield from (f"{kind} needs {name}" for name in required if not node.get(name))
    yield from (f"{kind} has no {name}" for name in set(node) - required - optional - {"type"})
    yield from (
        f"{name} is too long" for name in LONGEST if len(node.get(name, "")) > LONGEST[name]
    )
    children = node.get("elements", [])
    if kind == "image" and ("image_url" in node) == ("slack_file" in node):
        yield "image needs either image_url or slack_file"
    if kind == "actions":
        if len(children) > 25:
            yield "more than 25 actions"
        if _repeats(child.get("action_id") for child in children):
            yield "repeated action_id"
    if kind == "button":
        children = [node.get("text", {})]
        if node.get("style", "primary") not in {"primary", "danger"}:
            yield "unknown button style"
    if kind == "plain_text" and len(node.get("text", "")) > 75:
        yield "label is too long"
    for child in (*children, *_menu_parts(node)):
        yield from _faults(child, kind)


def _menu_parts(node):
    if node["type"] == "static_select":
        yield node.get("placeholder", {})
        yield from ({"type": "option", **option} for option in node.get("options", []))
    if node["type"] == "option":
        yield node.get("text", {})


def _repeats(values):
    values = list(values)
    return len(set(values)) < len(values)


@dataclass
class Reading:
    text: str = ""
    figure: str | None = None
    """A picture's alt text, or a preformatted block."""
    picture: str | None = None
    """Its URL, or the id of its file."""
    buttons: dict[str, str] = field(default_factory=dict)
    links: list[str] = field(default_factory=list)


def read(blocks, name_of):
    """What a person sees. `name_of` gives the name behind a user's or a channel's id."""
    reading, paragraphs = Reading(), []
    for block in blocks:
        if block["type"] == "image":
            reading.figure = block["alt_text"]
            reading.picture = block.get("image_url") or block["slack_file"]["id"]
        for part in block.get("elements", []):
            if part["type"] == "button":
                reading.buttons[part["text"]["text"]] = part["action_id"]
                continue
            if part["type"] == "static_select":
                reading.buttons |= {each["text"]["text"]: each["value"] for each in part["options"]}
                continue
            text = "".join(_shown(element, name_of) for element in part["elements"])
            reading.links += [each["url"] for each in part["elements"] if each["type"] == "link"]
            if part["type"] == "rich_text_preformatted":
                reading.figure = text
            else:
                paragraphs.append(text)
    reading.text = "\n".join(paragraphs)
    return reading


def _shown(element, name_of):
    match element["type"]:
        case "user":
            return "@" + name_of(element["user_id"])
        case "channel":
            return "#" + name_of(element["channel_id"])
        case "broadcast":
            return "@" + element["range"]
        case "date":
            return element.get("fallback", "")
    return element.get("text") or element["url"]


def notified_by(body):
    """The user ids, and the words such as `channel`, that a new message would notify."""
    text = body.get("text", "")
    found = re.findall(r"<[@!](\w+)[^>]*>", text)
    if body.get("link_names") or body.get("parse") in {"full", "client"}:
        found += re.findall(r"(?<![\w<])@(\w+)", text)
    for block in body.get("blocks", []):
        for part in block.get("elements", []):
            for element in part.get("elements", []):
                if element["type"] in {"user", "broadcast"}:
                    found.append(element.get("user_id") or element["range"])
    return tuple(dict.fromkeys(found))


def action_for(blocks, control):
    """What Slack sends when a button is pressed, or an option with this value is chosen."""
    for part in (part for block in blocks for part in block.get("elements", [])):
        for option in part.get("options", []):
            if option["value"] == control:
                return {
                    "type": part["type"],
                    "action_id": part["action_id"],
                    "selected_option": option,
                }
    return {"type": "button", "action_id": control}
