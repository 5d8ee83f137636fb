"""The few words that adapters show outside any screen."""

from collections.abc import Sequence

from bot.chat.text import Text, say
from bot.language import N_, _
from bot.service.refusals import Refusal, echo

DESCRIPTION = N_("Play mancala with a friend or the computer")
CHALLENGE_MENU_LABEL = N_("Challenge to mancala")
"""For a platform whose menu on a person can hold a command."""


def keyboard_hint() -> Text:
    return say(
        "Type a button's label, a move such as `c`, or a command such as `help`. "
        "Games are saved as you go; `quit` leaves."
    )


def form_hint() -> Text:
    return say("Paste it here, and end with an empty line.")


def private_label(name: str) -> str:
    return _("only for {name}", name=name)


def app_title() -> str:
    return _("Mancala")


def working_label() -> str:
    return _("Working on it…")


def close_label() -> str:
    return _("Close")


def done_label() -> str:
    return _("✓ Done. You can close this.")


def no_such_label(typed: str, labels: Sequence[str]) -> Refusal:
    """The refusal for a typed label that matches no button, where buttons are pressed by typing."""
    sentence = N_("No button here starts with “{typed}”.")
    if labels:
        sentence = N_("No button here starts with “{typed}”. You can press {labels}.")
    return Refusal(sentence, typed=echo(typed), labels=_(", ").join(labels))
