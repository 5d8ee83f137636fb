"""`python -m bot.locales` brings every catalogue up to date with the messages in the source."""

import subprocess
import sys
import tempfile
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from bot.language import LANGUAGES, SOURCE_LANGUAGE

FOLDER = Path(__file__).parent
TRANSLATED = tuple(language for language in LANGUAGES if language != SOURCE_LANGUAGE)

_KEYWORDS = "_ say N_ Refusal Step plural:1,2"


def extract(source: Path, template: Path) -> None:
    """Writes out every marked string, sorted and with no location, so that code can move freely."""
    _pybabel(
        "extract --no-default-keywords --no-location --sort-output --project=mancala-bot",
        *("--keywords", _KEYWORDS, "--output-file", template, source),
    )


def update(catalogue: Path, template: Path) -> None:
    """Rewrites or creates a catalogue. A new or reworded message is left empty."""
    _pybabel(
        "update --init-missing --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date",
        "--width=100",
        *("--locale", catalogue.stem, "--input-file", template, "--output-file", catalogue),
    )


def _pybabel(command: str, *arguments: str | Path) -> None:
    pybabel = (sys.executable, "-m", "babel.messages.frontend", "--quiet")
    subprocess.run([*pybabel, *command.split(), *arguments], check=True)


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as source:
        return read_po(source, abort_invalid=True)


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        forms(message.id)[0]
        for message in catalogue
        if message.id and (message.fuzzy or not all(forms(message.string)))
    ]


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Babel holds a plural as a sequence, and any other message as one string."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        extract(FOLDER.parent, template := Path(folder, "messages.pot"))
        for language in TRANSLATED:
            update(path := FOLDER / f"{language}.po", template)
            waiting = untranslated(read_catalogue(path))
            sys.stdout.write(f"{path.name}: {len(waiting)} to translate\n")
            sys.stdout.writelines(f"  {message}\n" for message in waiting)


if __name__ == "__main__":
    main()
