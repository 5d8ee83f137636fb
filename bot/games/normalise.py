"""Normalises typed text, so that different ways of typing the same thing compare equal."""

import unicodedata
from itertools import groupby, islice

# Phone keyboards and input methods produce these for a hyphen. NFKC leaves them alone.
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))

QUOTES = "\"'`“”„‟‘’‚‛«»‹›′「」『』〝〞〟"
PIT_WORD = "(?:pit|cup|hollow|hole|house|穴|カップ)"
"""A pattern for the word that people may put before a move, as in `pit C`."""
_EMPHASIS = "*_~"
_PUNCTUATION = ".,;:!?。、"
# They only choose between a sign's text and emoji forms.
_VARIATION_SELECTORS = str.maketrans("", "", "\ufe0e\ufe0f")
_MOST_MARKS = 30
"""The most combining marks on one letter, as in Unicode's stream-safe text."""
_JOINER = "\u200d"  # invisible, but emoji need it


def fold(typed: str) -> str:
    """The text in lower case, and made plain as by `tidy`."""
    return tidy(typed).casefold()


def bare(typed: str) -> str:
    """The text folded, without quotes or Markdown emphasis around it or punctuation after it.

    Text that holds nothing else, such as `?`, is only folded.
    """
    text = fold(typed).translate(_VARIATION_SELECTORS)
    wrapping = f" {QUOTES}{_EMPHASIS}"
    return text.lstrip(wrapping).rstrip(wrapping + _PUNCTUATION) or text


def tidy(typed: str) -> str:
    """The text in half-width, with plain hyphens, single spaces and no invisible characters."""
    if not typed.isascii():
        invisible = {ord(c): None for c in set(typed) if unicodedata.category(c) == "Cf"}
        typed = plain_forms(typed.translate(invisible)).translate(_DASHES)
    return " ".join(typed.split())


def plain_forms(typed: str) -> str:
    """Unicode's NFKC, which turns full-width letters and the like into plain ones.

    A long run of combining marks is cut short, because Python sorts one in quadratic time.
    """
    marks = {c for c in set(typed) if unicodedata.combining(unicodedata.normalize("NFKD", c)[0])}
    runs = groupby(typed, marks.__contains__)
    kept = ("".join(islice(run, _MOST_MARKS if are_marks else None)) for are_marks, run in runs)
    return unicodedata.normalize("NFKC", "".join(kept))


def one_line(text: str, longest: int) -> str:
    """Someone's text, cut to size and rid of characters that could rearrange what is around it."""
    line = " ".join(text.split())
    line = "".join(
        c for c in line if c == _JOINER or unicodedata.category(c) not in {"Cc", "Cf", "Cs"}
    ).strip()
    return line if len(line) <= longest else line[: longest - 1] + "…"
