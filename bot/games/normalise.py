"""Normalises typed text, so that different ways of typing the same thing compare equal."""

import unicodedata

# Phone keyboards and input methods produce these for a hyphen. NFKC leaves them alone.
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))


def fold(typed: str) -> str:
    """Lower case, half-width, plain hyphens, single spaces and no invisible characters."""
    visible = "".join(c for c in typed if unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().translate(_DASHES).split())
