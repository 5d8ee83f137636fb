"""Input that the chat can't make sense of, or can't act on."""

from dataclasses import dataclass


class Mistake(Exception):
    """The request changed nothing."""


@dataclass
class UnknownCommand(Mistake):
    typed: str
    suggestion: str | None


@dataclass
class UnknownWord(Mistake):
    typed: str
    suggestion: str | None
    usage: str


@dataclass
class RepeatedOption(Mistake):
    """Two words answer the same question, as in `south north`."""

    first: str
    second: str


@dataclass
class MissingOption(Mistake):
    help: str
    usage: str


@dataclass
class NotAMention(Mistake):
    """A name was typed, but the platform didn't recognise a person in it."""

    typed: str


class UnknownControl(Mistake):
    pass


@dataclass
class NoSuchLabel(Mistake):
    """For a platform on which controls are pressed by typing their labels."""

    typed: str
    labels: tuple[str, ...]


class PressedTwice(Mistake):
    pass


class ChallengedBot(Mistake):
    pass


class ChallengedInDirectMessage(Mistake):
    pass


class BotsHaveNoRecord(Mistake):
    pass


@dataclass
class ClockOutOfRange(Mistake):
    typed: str


@dataclass
class TooLong(Mistake):
    most: int


@dataclass
class TooFast(Mistake):
    most: int


class Closing(Mistake):
    """The bot is shutting down."""
