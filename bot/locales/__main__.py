"""`python -m bot.locales` brings every catalogue up to date with the messages in the source."""

import io
import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.language import LANGUAGES, SOURCE_LANGUAGE

FOLDER = Path(__file__).parent
TRANSLATED = tuple(language for language in LANGUAGES if language != SOURCE_LANGUAGE)

_KEYWORDS = {"_": None, "say": None, "N_": None, "Refusal": None, "Step": None, "plural": (1, 2)}
_LINE_WIDTH = 100
_HEADER = r"""msgid ""
msgstr ""
"Language: {language}\n"
"Plural-Forms: {plural_forms}\n"
"Content-Type: text/plain; charset=utf-8\n"
"""


def source_messages() -> Catalog:
    """Every marked string in `bot/`, with the files that use it."""
    messages = Catalog()
    found = extract_from_dir(FOLDER.parent, [("**.py", "python")], keywords=_KEYWORDS)
    for path, _line, message, _comments, _context in found:
        messages.add(message, locations=[(Path(path).as_posix(), 0)])
    return messages


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as source:
        return read_po(source, locale=path.stem, abort_invalid=True)


def update(path: Path, messages: Catalog) -> list[str]:
    """Rewrite or create one catalogue, and return the messages that need a translator.

    A reworded message keeps its old translation, marked fuzzy. One that has gone is dropped.
    """
    catalogue = read_catalogue(path) if path.exists() else Catalog(locale=path.stem)
    catalogue.update(messages)
    entries = io.BytesIO()
    write_po(
        entries,
        catalogue,
        width=_LINE_WIDTH,
        omit_header=True,  # Babel's own holds dates
        ignore_obsolete=True,
        include_lineno=False,
    )
    header = _HEADER.format(language=path.stem, plural_forms=catalogue.plural_forms)
    path.write_bytes(b"%b\n%b\n" % (header.encode(), entries.getvalue().strip()))
    return untranslated(catalogue)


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
    messages = source_messages()
    for language in TRANSLATED:
        waiting = update(FOLDER / f"{language}.po", messages)
        sys.stdout.write(f"{language}.po: {len(waiting)} of {len(messages)} to translate\n")
        sys.stdout.writelines(f"  {message}\n" for message in waiting)


if __name__ == "__main__":
    main()
