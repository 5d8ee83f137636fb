"""Validates and reads Block Kit payloads as Slack does."""

import json
import re
import unicodedata
from dataclasses import dataclass, field

from slack_sdk.errors import SlackObjectFormationError
from slack_sdk.models.blocks import Block

FIELDS = {
    "rich_text": ({"elements"}, {"block_id"}),
    "image": ({"alt_text"}, {"block_id", "title", "image_url", "slack_file"}),
    "actions": ({"elements"}, {"block_id"}),
    "header": ({"text"}, {"block_id"}),
    "context": ({"elements"}, {"block_id"}),
    "divider": (set(), {"block_id"}),
    "table": ({"rows"}, {"block_id", "column_settings"}),
    "input": ({"label", "element"}, {"block_id", "optional"}),
    "plain_text_input": ({"action_id"}, {"multiline", "placeholder", "max_length"}),
    "raw_text": ({"text"}, set()),
    "users_select": ({"action_id", "placeholder"}, set()),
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
    "option": ({"text", "value"}, {"description"}),
    "plain_text": ({"text"}, {"emoji"}),
}
"""For each type, its required and optional fields. A type that is not here is refused."""

_ANYWHERE = {"rich_text", "image", "actions", "header", "context", "divider"}
CHILDREN = {
    "message": {*_ANYWHERE, "table"},
    "home": {*_ANYWHERE, "table"},
    "modal": {*_ANYWHERE, "input"},
    "input": {"plain_text", "plain_text_input"},
    "plain_text_input": {"plain_text"},
    "header": {"plain_text"},
    "context": {"plain_text"},
    "table": {"rich_text", "raw_text"},
    "users_select": {"plain_text"},
    "rich_text": {"rich_text_section", "rich_text_preformatted"},
    "rich_text_section": {"text", "link", "user", "channel", "broadcast", "date"},
    "rich_text_preformatted": {"text", "link"},
    "actions": {"button", "static_select", "users_select"},
    "static_select": {"plain_text", "option"},
    "option": {"plain_text"},
    "button": {"plain_text"},
}
LONGEST = {"action_id": 255, "block_id": 255, "value": 2000, "alt_text": 2000, "image_url": 3000}
LONGEST_TEXT = {"header": 150, "context": 3000}
"""Plain text is a label anywhere else, of 75 characters at most."""
LONGEST_INPUT = 3000
MOST_CHILDREN = {"actions": 25, "context": 10}
EMOJI = re.compile("[↔-↙↩↪⏩-⏳▶◀⚠✅❌\U0001f300-\U0001faff]")


def faults_in(blocks, surface="message"):
    if not isinstance(blocks, list):
        return ["blocks must be a list"]
    faults = [fault for block in blocks for fault in _faults(block, surface)]
    if faults:
        return faults
    if len(blocks) > (50 if surface == "message" else 100):
        faults.append("too many blocks")
    if sum(block["type"] == "table" for block in blocks) > 1:
        faults.append("only_one_table_allowed")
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
    yield from _own_faults(node, parent)
    for child in _children(node):
        yield from _faults(child, kind)


def _own_faults(node, parent):
    kind, elements = node["type"], node.get("elements", [])
    if len(elements) > MOST_CHILDREN.get(kind, len(elements)):
        yield f"too many elements in {kind}"
    if kind == "image" and ("image_url" in node) == ("slack_file" in node):
        yield "image needs either image_url or slack_file"
    if kind == "actions" and _repeats(each.get("action_id") for each in elements):
        yield "repeated action_id"
    if kind == "button" and node.get("style", "primary") not in {"primary", "danger"}:
        yield "unknown button style"
    if kind == "plain_text" and len(node.get("text", "")) > LONGEST_TEXT.get(parent, 75):
        yield f"the text of {parent} is too long"
    if node.get("max_length", 0) > LONGEST_INPUT:
        yield "max_length is too large"
    if kind == "static_select" and len(node.get("options", ())) > 100:
        yield "too many options"
    if kind == "option" and len(node.get("value", "")) > 150:
        yield "an option's value is too long"
    if kind == "table":
        yield from _table_faults(node.get("rows", []), node.get("column_settings", []))


def _table_faults(rows, columns):
    if len(rows) > 100 or any(len(each) > 20 for each in (*rows, columns)):
        yield "table is too large"
    if len({len(row) for row in rows}) > 1:
        yield "rows differ in length"
    if any(column.get("align", "left") not in {"left", "center", "right"} for column in columns):
        yield "unknown alignment"


def _children(node):
    yield from node.get("elements", [])
    yield from (cell for row in node.get("rows", []) for cell in row)
    yield from ({"type": "option", **option} for option in node.get("options", []))
    yield from (node[part] for part in ("label", "element") if part in node)
    if node["type"] in {"static_select", "users_select"} or "placeholder" in node:
        yield node.get("placeholder", {})
    if node["type"] in {"button", "option", "header"}:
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
    slots: list[str] = field(default_factory=list)
    """The label of every button and person picker."""

    def add_button(self, label, control):
        self.buttons[label] = control
        self.slots.append(label)


def drawn(plain_text):
    """Slack stores emoji as `:names:`, and draws names as emoji unless `emoji` is off."""
    if plain_text.get("emoji", True):
        return plain_text["text"].replace(":smile:", "😄")
    return EMOJI.sub(lambda m: f":{unicodedata.name(m[0], 'emoji').lower()}:", plain_text["text"])


def read(blocks, name_of):
    """What a person sees. `name_of` gives the name behind a user's or a channel's id."""
    reading, paragraphs = Reading(), []
    for block in blocks:
        match block["type"]:
            case "image":
                reading.figure = block["alt_text"]
                reading.picture = block.get("image_url") or block["slack_file"]["id"]
            case "header":
                paragraphs.append(drawn(block["text"]))
            case "context":
                paragraphs += map(drawn, block["elements"])
            case "table":
                paragraphs += (_row_text(row, name_of) for row in block["rows"])
            case "actions":
                _read_controls(block, reading)
            case "rich_text":
                paragraphs += _read_rich_text(block, reading, name_of)
    reading.text = "\n".join(paragraphs)
    return reading


def read_view(view, name_of):
    """Like `read`. A modal's submit button has the id of the control that it stands for."""
    reading, body = read(view.blocks, name_of), view.body
    if body.get("callback_id") == "page":  # any other has only the app's name in its title bar
        reading.text = f"{body['title']['text']}\n{reading.text}"
    if "submit" in body:
        reading.add_button(body["submit"]["text"], json.loads(body["private_metadata"])["submit"])
    return reading


def _row_text(row, name_of):
    return "  ".join(cell.get("text") or read([cell], name_of).text for cell in row)


def _read_controls(block, reading):
    for part in block["elements"]:
        if part["type"] == "static_select":
            reading.buttons |= {drawn(each["text"]): each["value"] for each in part["options"]}
        else:
            reading.add_button(drawn(part.get("text") or part["placeholder"]), part["action_id"])


def _read_rich_text(block, reading, name_of):
    is_table = block.get("block_id", "").startswith("table")
    for part in block["elements"]:
        text = "".join(_shown(element, name_of) for element in part["elements"])
        reading.links += [each["url"] for each in part["elements"] if each["type"] == "link"]
        if part["type"] == "rich_text_preformatted" and not is_table:
            reading.figure = text
        else:
            yield text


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


def action_for(blocks, control, picked=None):
    """What Slack sends when a button is pressed, or a user or an option with this value chosen."""
    if picked:
        return {"type": "users_select", "action_id": control, "selected_user": picked.id}
    for part in (part for block in blocks for part in block.get("elements", [])):
        for option in part.get("options", []):
            if option["value"] == control:
                return {
                    "type": part["type"],
                    "action_id": part["action_id"],
                    "selected_option": option,
                }
    return {"type": "button", "action_id": control}
