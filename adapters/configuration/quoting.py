"""Takes the quotes and the trailing comment off a value.

`docker --env-file` and cmd's `set` pass both on, so the environment needs this as `.env` does.
"""

import re

QUOTES = "\"'“”‘’「」『』«»„＂＇"

_END = r"\s*[;,]?\s*(?:[#＃].*)?"
_ESCAPED = re.compile(rf"""(["'])((?:\\[\\"']|(?!\1)[^\\])*)\1{_END}""")
_PAIRS = ('"', "'", "“”„", "‘’", "「」", "『』", "«»", "＂", "＇")
_LITERAL = re.compile(f"(?:{'|'.join(f'[{q}]([^{q}]*)[{q}]' for q in _PAIRS)}){_END}")
_COMMENT = re.compile(r"\s+[#＃].*|^#(?:\s.*)?$", re.DOTALL)


def inside_quotes(written: str) -> str | None:
    """Backslashes are escapes only if every one of them is, so a Windows path stays whole."""
    if match := _ESCAPED.fullmatch(written.strip()):
        return re.sub(r"\\(.)", r"\1", match[2]).strip()
    if match := _LITERAL.fullmatch(written.strip()):
        return "".join(match.groups("")).strip()
    return None


def unwrap(written: str) -> str:
    quoted = inside_quotes(written)
    return _COMMENT.sub("", written).strip() if quoted is None else quoted
