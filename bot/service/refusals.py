"""Requests that the service turns down. These carry facts; `bot.chat` puts them into words."""

from dataclasses import dataclass

from storage.records import Phase, Place, Player


class Refusal(Exception):
    """The request changed nothing."""


@dataclass
class NoSuchGame(Refusal):
    game_id: int


class NotYourGame(Refusal):
    pass


@dataclass
class WrongPlace(Refusal):
    """The player is in this game, but sits in another channel."""

    place: Place


@dataclass
class WrongPhase(Refusal):
    """It is too early or too late for that."""

    phase: Phase


class NotYourTurn(Refusal):
    pass


class StaleControl(Refusal):
    """The game has changed since this control was drawn."""


@dataclass
class NoGameHere(Refusal):
    elsewhere: bool


@dataclass
class NotSolved(Refusal):
    """Perfect was asked for in a variant that it can't play perfectly."""

    variant: str = ""


@dataclass
class NoMaster(Refusal):
    """Master was asked for in a game other than Oware."""

    variant: str = ""


class ChallengedSelf(Refusal):
    pass


@dataclass
class NotChallenged(Refusal):
    """Someone other than the person challenged tried to answer."""

    guest: Player


@dataclass
class NotTheHost(Refusal):
    host: Player


class RematchPending(Refusal):
    """The player has asked already."""


@dataclass
class RematchStarted(Refusal):
    game_id: int


class PlayerGone(Refusal):
    """The player's data has been erased."""


@dataclass
class RefusesChallenges(Refusal):
    guest: Player


@dataclass
class MalformedCode(Refusal):
    typed: str


class UnknownCode(Refusal):
    """Wrong, used or expired. Saying which would help someone who is guessing."""


@dataclass
class TooManyGuesses(Refusal):
    until: float


class OwnTable(Refusal):
    pass


@dataclass
class LinkForbidden(Refusal):
    here: bool
    """Whether it is the asker's channel, or the other, that has turned links off."""


class ComputerPlaysOn(Refusal):
    """It neither offers nor accepts draws."""


class RatedTakeback(Refusal):
    pass


class NothingToTakeBack(Refusal):
    pass


@dataclass
class AlreadyProposed(Refusal):
    """The person's own draw offer or takeback request awaits an answer."""

    is_draw: bool


@dataclass
class ProposalPending(Refusal):
    """The opponent's draw offer or takeback request awaits the person's answer."""

    is_draw: bool


class ProposalDeclined(Refusal):
    """The person has been turned down since the last move."""


class NotYoursToAnswer(Refusal):
    pass


class NotAModerator(Refusal):
    pass


class NotAManager(Refusal):
    pass


class NoGameInChannel(Refusal):
    pass


@dataclass
class TooManyGames(Refusal):
    player: Player
    most: int


@dataclass
class TooManyOffers(Refusal):
    most: int


class ComputerBusy(Refusal):
    pass


class HintAgainstPerson(Refusal):
    pass


class NothingToReview(Refusal):
    pass


class NoSuchPuzzle(Refusal):
    pass


class StillPlaying(Refusal):
    pass


@dataclass
class RecentlyDeclined(Refusal):
    guest: Player
    until: float
    now: float


class WithdrewTooOften(RecentlyDeclined):
    """The wait is for cancelling challenges to them, rather than for a decline."""


@dataclass
class TooLateToJoin(WrongPhase):
    game_id: int
    host: Player


class TableRefused(Refusal):
    """Its host has blocked the person, who isn't told so."""


class LinkNeedsChannel(Refusal):
    """One of the two boards could not follow the other side's moves."""


class BlockedSelf(Refusal):
    pass


@dataclass
class DamagedGame(Refusal):
    """What is stored of it doesn't replay."""

    game_id: int


@dataclass
class MayMeanDamaged(DamagedGame):
    """A command with no number could be meant for it, or for another."""

    other_id: int


@dataclass
class LostMoves(StaleControl):
    """The control is newer than the game, so an older copy of the database has been restored."""

    game_id: int


class NoChallenge(Refusal):
    """None is waiting for the person's answer."""


class NoOffer(Refusal):
    """The person has made none here."""


class NothingToRematch(Refusal):
    pass


@dataclass
class NoFairStart(Refusal):
    variant: str


@dataclass
class NoMoreAborts(Refusal):
    until: float


class BindingGame(Refusal):
    """Its players can't abort it."""


@dataclass
class Banned(Refusal):
    player: Player


class ModerationRefusal(Refusal):
    pass


class NotAModeratorHere(ModerationRefusal):
    pass


class NotAServerManager(ModerationRefusal):
    pass


class ModeratedSelf(ModerationRefusal):
    pass


class OwnLoss(ModerationRefusal):
    pass


class OwnWin(ModerationRefusal):
    """Another moderator voided it, so its winner can't bring it back."""


@dataclass
class AlreadyBanned(ModerationRefusal):
    player: Player


@dataclass
class NotBanned(ModerationRefusal):
    player: Player
    server: bool
    """Whether it was a ban from the whole server that was to be lifted."""
    otherwise: bool
    """They do have the other kind."""


class NothingToAbort(ModerationRefusal):
    pass


class NothingToVoid(ModerationRefusal):
    pass


class NothingToReset(ModerationRefusal):
    pass


class NothingToUndo(ModerationRefusal):
    pass


@dataclass
class PositionInPlay(Refusal):
    """It stands in a live rated game, so its values would be a hint."""

    is_own: bool


class LineGone(Refusal):
    """Newer ones have taken its place, or its owner has been forgotten."""


class TooDeepForPerfect(Refusal):
    pass


class NoPuzzleResult(Refusal):
    pass


class NoMovesYet(Refusal):
    pass
