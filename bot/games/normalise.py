"""Normalises typed text, so that different ways of typing the same thing compare equal."""

import unicodedata

# Phone keyboards and input methods produce these for a hyphen. NFKC leaves them alone.
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))

_QUOTES = "\"'`“”„‟‘’‚‛«»‹›′「」『』〝〞〟"
_EMPHASIS = "*_~"
_PUNCTUATION = ".,;:!?。、"
# They only choose between a sign's text and emoji forms.
_VARIATION_SELECTORS = str.maketrans("", "", "\ufe0e\ufe0f")


def fold(typed: str) -> str:
    """Lower case, half-width, plain hyphens, single spaces and no invisible characters."""
    return tidy(typed).casefold()


def bare(typed: str) -> str:
    """`fold`, without the quotes and Markdown emphasis around it or the punctuation after it.

    Text that holds nothing else, such as `?`, is only folded.
    """
    return unwrapped(fold(typed))


def tidy(typed: str) -> str:
    """`fold`, but keeping the letter case."""
    visible = "".join(c for c in typed if unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).translate(_DASHES).split())


def unwrapped(text: str) -> str:
    """What `bare` does after folding."""
    text = text.translate(_VARIATION_SELECTORS)
    wrapping = f" {_QUOTES}{_EMPHASIS}"
    return text.lstrip(wrapping).rstrip(wrapping + _PUNCTUATION) or text
