"""What the buttons for playing do. Other features may import this, for a link."""

from bot.ai.levels import Level
from bot.chat.actions import GAME_ID, NUMBER, PAGE, REVISION, RUN, YES_NO, action
from bot.chat.screen import Button, Tone
from bot.features.play.choices import Choices
from bot.games.position import Variant
from bot.language import _
from bot.service.game import Proposal

ACCEPT = action("accept") / GAME_ID
DECLINE = action("decline") / GAME_ID
CANCEL = action("cancel", closes=True) / GAME_ID
ASK_RESIGN = action("ask-resign", opens=True) / GAME_ID
RESIGN = action("resign", closes=True) / GAME_ID / REVISION
REMATCH = action("rematch") / GAME_ID
AGAIN_TOGETHER = action("again-together") / GAME_ID
ALERTS = action("table-alerts", opens=True) / YES_NO
STOP_ALERTS = action("stop-alerts") / NUMBER
"""Its field is the channel's id, as it is pressed in a direct message."""
TRY_LEVEL = action("try-level", once=True, closes=True) / GAME_ID / Level
BOARD = action("board", once=True, closes=True) / GAME_ID
GAMES = action("games", opens=True) / PAGE
JOIN = action("join", closes=True) / GAME_ID
SEAT_COMPUTER = action("seat-computer", closes=True) / GAME_ID
MORE = action("more", opens=True) / GAME_ID
PROPOSE = action("propose", closes=True) / GAME_ID / REVISION / Proposal
AGREE = action("agree") / GAME_ID / REVISION
DISAGREE = action("disagree") / GAME_ID / REVISION
ASK_ABORT = action("ask-abort", opens=True) / GAME_ID
ABORT = action("abort", closes=True) / GAME_ID
NEW_GAME = action("new-game", opens=True)
PLAY_COMPUTER = action("play-computer", opens=True)
SET_UP = action("set-up", opens=True) / str / Choices.read
"""The first field names the choice that was made, which keeps each id on the screen unique."""
START = action("start", once=True, closes=True) / Choices.read
CHALLENGE_HOST = action("challenge-host", once=True, closes=True) / GAME_ID
ANSWER = action("answer", closes=True) / GAME_ID / YES_NO
TABLES = action("tables", opens=True)
CALL_OFF = action("call-off", closes=True) / GAME_ID
CHANNEL_GAMES = action("channel-games", opens=True) / PAGE


def to_new_game(tone: Tone = Tone.PRIMARY) -> Button:
    return NEW_GAME.button(_("New game"), tone=tone)


def to_play_a_friend(tone: Tone = Tone.PRIMARY) -> Button:
    return NEW_GAME.button(_("Play a friend"), tone=tone)


def to_play_the_computer(tone: Tone = Tone.PRIMARY) -> Button:
    return PLAY_COMPUTER.button(_("Play the computer"), tone=tone)


def to_more(game_id: int) -> tuple[Button, Button]:
    """The two buttons that end every game's message."""
    return MORE.button(_("More"), game_id), to_new_game(Tone.PLAIN)


def to_computer(label: str, level: Level, variant: Variant) -> Button:
    return RUN.button(label, f"play {level} {variant.id}")


def to_games() -> Button:
    return GAMES.button(_("My games"), 1)


def to_choice(label: str, what: str, choices: Choices) -> Button:
    return SET_UP.button(label, what, str(choices))
