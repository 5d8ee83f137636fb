"""Input that the chat can't make sense of, or can't act on."""

from dataclasses import dataclass


class InputError(Exception):
    """The request changed nothing."""


@dataclass(frozen=True, slots=True)
class Correction:
    """What was probably meant, to be offered as a button."""

    label: str
    line: str
    """For `actions.RUN`. A person is `@` and their player id."""


@dataclass
class UnknownCommand(InputError):
    typed: str
    suggestion: str | None
    correction: Correction | None = None
    is_misspelt: bool = True
    """If not, every word is known, but they don't make a command as they stand."""


@dataclass
class UnknownWord(InputError):
    typed: str
    suggestion: str | None
    usage: str
    correction: Correction | None = None


@dataclass
class RepeatedOption(InputError):
    """Two words answer the same question, as in `south north`."""

    first: str
    second: str


@dataclass
class MissingOption(InputError):
    help: str
    usage: str


@dataclass
class NotAMention(InputError):
    """A name was typed, but the platform didn't recognise a person in it."""

    typed: str


class UnknownControl(InputError):
    pass


@dataclass
class NoSuchLabel(InputError):
    """For a platform on which controls are pressed by typing their labels."""

    typed: str
    labels: tuple[str, ...]


class PressedTwice(InputError):
    pass


class ChallengedBot(InputError):
    pass


class ChallengedInDirectMessage(InputError):
    pass


class BotsHaveNoRecord(InputError):
    pass


@dataclass
class ClockOutOfRange(InputError):
    typed: str


@dataclass
class TooLong(InputError):
    most: int


@dataclass
class TooFast(InputError):
    most: int


class Closing(InputError):
    """The bot is shutting down."""


class Overloaded(InputError):
    """The bot has more requests in flight than it can answer in good time."""


class StillWorking(InputError):
    """This person has too many requests in flight."""


class ControlOff(InputError):
    """It was pressed on a platform that can't grey a button out."""


class NobodyPicked(InputError):
    pass


@dataclass
class WaitOutOfRange(InputError):
    typed: str


class BlockedBot(InputError):
    pass


@dataclass
class UnknownZone(InputError):
    typed: str


@dataclass
class UnknownTime(InputError):
    typed: str
