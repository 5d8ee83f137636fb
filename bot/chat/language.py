"""Every sentence passes through here, which marks it for translation."""


def _(template: str, **values: object) -> str:
    """A plain string, such as a label or alt text."""
    return translate(template).format(**values)


def later(template: str) -> str:
    """Marks a string in a table, which is passed to `translate` when it is shown."""
    return template


def translate(template: str) -> str:
    return template


def plural(one: str, many: str, count: int, **values: object) -> str:
    return (one if count == 1 else many).format(count=count, **values)
