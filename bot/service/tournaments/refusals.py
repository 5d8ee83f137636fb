"""Requests about tournaments that are turned down."""

from dataclasses import dataclass

from bot.service.refusals import Refusal
from storage.records import Player
from storage.tournaments import Stage


class TournamentRefusal(Refusal):
    pass


@dataclass
class NoSuchTournament(TournamentRefusal):
    number: int | None


@dataclass
class WrongStage(TournamentRefusal):
    stage: Stage


class OnlyManagersOrganise(TournamentRefusal):
    pass


class NeedsAChannel(TournamentRefusal):
    pass


class NeedsAClock(TournamentRefusal):
    pass


@dataclass
class StartInThePast(TournamentRefusal):
    at: float


class StartTooFarOff(TournamentRefusal):
    pass


@dataclass
class NameTooLong(TournamentRefusal):
    length: int


class TooManyTournaments(TournamentRefusal):
    pass


class TooFewPlayers(TournamentRefusal):
    pass


@dataclass
class TournamentFull(TournamentRefusal):
    most: int


class AlreadyEntered(TournamentRefusal):
    pass


class CannotComeBack(TournamentRefusal):
    pass


@dataclass
class NotEntered(TournamentRefusal):
    player: Player


class NotTheOrganiser(TournamentRefusal):
    pass


class OwnPairing(TournamentRefusal):
    """Nobody decides a pairing that they play in."""


class CannotCorrect(TournamentRefusal):
    pass


class NoFairStarts(TournamentRefusal):
    pass
