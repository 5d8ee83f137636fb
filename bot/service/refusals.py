"""Turning a request down, with the sentence that says why and what the person could do instead."""

from dataclasses import dataclass

from bot.games.normalise import one_line
from bot.language import N_
from storage.records import Phase

LONGEST_ECHO = 40


@dataclass(frozen=True, slots=True)
class Step:
    """Something to do instead, which the chat offers as a button."""

    label: str
    command: str
    """As it would be typed after `/mancala`, or else the id of a button."""


NEW_GAME = Step("New game", "new")
MY_GAMES = Step("My games", "games")
PLAY = Step("Play the computer", "play")
OPEN_TABLE = Step("Open a table", "open")
RESIGN = Step("Resign", "resign #{number}")
MENU = Step("Menu", "menu")
HELP = Step("Help", "help")


@dataclass(frozen=True, slots=True)
class Countdown:
    """A fact that is shown as the time left, such as "in 3 days"."""

    until: float
    now: float


class Refusal(Exception):
    """A request that was turned down, and changed nothing.

    The chat translates the sentence and the steps' labels. The facts fill the slots in both, and
    in the steps' commands. A fact may be a `Player`, a `Place`, a `datetime` or a `Countdown`, as
    well as text or a number. Only a refusal that some code catches needs a class of its own.
    """

    def __init__(self, sentence: str, *steps: Step, **facts: object) -> None:
        super().__init__(sentence)
        self.sentence, self.steps, self.facts = sentence, steps, facts


def echo(typed: str) -> str:
    """What someone typed, made fit to quote back to them."""
    return one_line(typed, LONGEST_ECHO)


class NoSuchGame(Refusal):
    def __init__(self, game_id: int) -> None:
        super().__init__(N_("There is no game #{number}."), number=game_id)


_PHASES = {
    Phase.OFFERED: N_("That game hasn't started yet."),
    Phase.OPEN: N_("That game hasn't started yet."),
    Phase.PLAYING: N_("That game is already under way."),
    Phase.FINISHED: N_("That game is over."),
    Phase.DECLINED: N_("That challenge was declined."),
    Phase.CANCELLED: N_("That game was cancelled."),
    Phase.EXPIRED: N_("That challenge has expired."),
}


class WrongPhase(Refusal):
    """The game is not in the phase that the request needs."""

    def __init__(self, phase: Phase) -> None:
        super().__init__(_PHASES[phase])


class NotYourTurn(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("It isn't your turn."))


class StaleControl(Refusal):
    def __init__(self) -> None:
        super().__init__(
            N_("The game has moved on since that button was shown, so nothing changed.")
        )


class LostMoves(StaleControl):
    """The control is newer than the game, so an older copy of the database has been restored."""

    def __init__(self, game_id: int) -> None:
        super().__init__()
        self.game_id = game_id
        self.sentence = N_(
            "That button is from moves that were lost when my data was restored. Nothing changed, "
            "and the board will show the game as it stands."
        )


class DamagedGame(Refusal):
    """What is stored of a game doesn't replay. `other_id` is another that may have been meant."""

    def __init__(self, game_id: int, other_id: int | None = None) -> None:
        sentence = N_(
            "My record of game #{number} is damaged. Its clock is stopped until my operator "
            "repairs it, and nobody loses."
        )
        if other_id:
            sentence = N_(
                "My record of game #{number} is damaged. Its clock is stopped until my operator "
                "repairs it, and nobody loses. For another game, use its buttons or add its "
                "number: `#{n}`."
            )
        call_off = Step("Call the game off", "abort #{number}")
        super().__init__(sentence, call_off, number=game_id, n=other_id or 0)


def not_your_game() -> Refusal:
    return Refusal("You aren't playing in that game, but you can start your own.", NEW_GAME)


def player_gone() -> Refusal:
    return Refusal("That player is no longer here.")


def still_playing() -> Refusal:
    return Refusal("That game is still being played.")


def computer_busy() -> Refusal:
    return Refusal("The computer has too many games on. Try again in a minute.")


def no_help_together() -> Refusal:
    return Refusal("A game that is played together has no hints, takebacks or draw offers.")
