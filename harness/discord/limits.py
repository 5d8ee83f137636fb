"""The sizes that Discord allows a message and its parts."""

BUTTON, STRING_SELECT = 2, 3


def fits(body):
    """Whether Discord would take this message, or this edit."""
    rows = [row["components"] for row in body.get("components") or ()]
    controls = [control for row in rows for control in row]
    embeds, files = body.get("embeds") or (), body.get("attachments") or ()
    return (
        len(body.get("content") or "") <= 2000
        and len(rows) <= 5
        and all(map(_row_fits, rows))
        and all(map(_control_fits, controls))
        and len({control["custom_id"] for control in controls}) == len(controls)
        and len(embeds) <= 10
        and all(len(text) <= most for embed in embeds for text, most in _texts(embed))
        and sum(len(text) for embed in embeds for text, _ in _texts(embed)) <= 6000
        and all(len(embed.get("fields", ())) <= 25 for embed in embeds)
        and len(files) <= 10
        and all(len(file.get("description") or "") <= 1024 for file in files)
    )


def _row_fits(row):
    """A select has its row to itself."""
    return 0 < len(row) <= (5 if all(each["type"] == BUTTON for each in row) else 1)


def _control_fits(control):
    options = control.get("options", ())
    return (
        0 < len(control["custom_id"]) <= 100
        and (control["type"] != BUTTON or 0 < len(control.get("label", "")) <= 80)
        and (control["type"] != STRING_SELECT or 0 < len(options) <= 25)
        and len(control.get("placeholder", "")) <= 150
        and all(0 < len(each[part]) <= 100 for each in options for part in ("label", "value"))
        and len({each["value"] for each in options}) == len(options)
    )


def _texts(embed):
    """Each of its texts, with the most characters that it may have."""
    yield embed.get("title", ""), 256
    yield embed.get("description", ""), 4096
    yield embed.get("footer", {}).get("text", ""), 2048
    for field in embed.get("fields", ()):
        yield field["name"], 256
        yield field["value"], 1024
