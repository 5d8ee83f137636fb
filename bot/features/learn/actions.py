"""What the buttons for learning do. Other features may import this, for a link."""

from bot.ai.levels import Level
from bot.chat.actions import GAME_ID, INDEX, NUMBER, PAGE, REVISION, VARIANT, action
from bot.chat.screen import Button, Tone
from bot.games.catalogue import namesake
from bot.games.position import Variant
from bot.games.sides import Side
from bot.language import _
from bot.service.saved_lines import Bookmark


def _moves(text: str) -> tuple[str, ...]:
    return tuple(filter(None, text.split(".")))


_DAY = _PUZZLE = NUMBER
_ENTRY = str
"""A move or the start of one, as `Entry` sends it."""

HINT = action("hint", opens=True, slow=True) / GAME_ID / REVISION
ASK_HINT = action("ask-hint", opens=True, slow=True) / GAME_ID
REVIEW = action("review", opens=True, slow=True) / GAME_ID
REVIEW_MOVE = action("slip", opens=True, slow=True) / GAME_ID / INDEX
STEP = action("step", opens=True) / GAME_ID / INDEX
GIF = action("gif", slow=True) / GAME_ID
SOLVE = action("solve", opens=True) / _DAY / VARIANT / str
RULES = action("rules", opens=True) / VARIANT / PAGE
PUZZLE = action("puzzle", opens=True, slow=True) / VARIANT
LESSONS = action("lessons", opens=True) / VARIANT
LESSON = action("lesson", opens=True) / VARIANT / str / _moves / _ENTRY
NEXT_LESSON = action("next-lesson", opens=True) / VARIANT
LESSON_ANSWER = action("lesson-answer", opens=True) / VARIANT / str
PRACTISE = action("practise", once=True, closes=True) / VARIANT
LINE = action("line", opens=True) / Bookmark.read
ANALYSE = action("analyse", opens=True, slow=True) / VARIANT
EXPLORE = action("explore", opens=True, slow=True) / Bookmark.read / _ENTRY
TRY_GAME = action("try", opens=True, slow=True) / GAME_ID / INDEX
PASTE = action("paste", opens=True, has_form=True) / VARIANT
READ_RECORD = action("read", opens=True, slow=True) / VARIANT
PLAY_ON = action("play-on", opens=True) / Bookmark.read / Side
PLAY_FROM = action("play-from", once=True, closes=True, slow=True) / Bookmark.read / Side / Level
NEXT_PUZZLE = action("next-puzzle", opens=True, slow=True) / VARIANT
RATED_PUZZLE = action("rated", opens=True, slow=True) / _PUZZLE / _moves / _ENTRY
GIVE_UP = action("give-up", opens=True, slow=True) / _PUZZLE / _moves / _ENTRY
"""Its last field is the wrong move that was tried, if any."""
DAILY = action("daily", opens=True) / _DAY / VARIANT
MISTAKE = action("mistake", opens=True, slow=True) / GAME_ID / INDEX / _ENTRY
MISTAKE_ANSWER = action("mistake-answer", opens=True, slow=True) / GAME_ID / INDEX
SUMMARY = action("summary", opens=True, slow=True) / GAME_ID
LAST_TURN = action("last-turn", opens=True) / GAME_ID
TURN = action("turn", opens=True) / GAME_ID / INDEX / INDEX
"""How many moves came before it, and how many of its steps are shown."""
TURN_GIF = action("turn-gif", slow=True) / GAME_ID / INDEX
RECORD = action("record", opens=True) / GAME_ID
RECORD_FILE = action("record-file", slow=True) / GAME_ID
SHARE_GIF = action("share-gif", once=True, slow=True) / GAME_ID
SHARE_REVIEW = action("share-review", once=True, slow=True) / GAME_ID
SHARE_POSITION = action("share-position", once=True) / Bookmark.read
SHARE_DAILY = action("share-daily", once=True) / _DAY / VARIANT
SHARE_PUZZLE = action("share-puzzle", once=True) / _PUZZLE


def to_rules(variant: Variant) -> Button:
    return RULES.button(_("How to play"), variant.id, 1)


def to_lessons(variant: Variant, label: str = "", tone: Tone = Tone.PLAIN) -> Button:
    return LESSONS.button(label or _("Lessons"), namesake(variant).id, tone=tone)


def to_next_puzzle(variant: Variant, tone: Tone = Tone.PRIMARY) -> Button:
    return NEXT_PUZZLE.button(_("Next puzzle"), variant.game, tone=tone)


def to_analysis(bookmark: str, label: str = "") -> Button:
    return EXPLORE.button(label or _("Try from here"), bookmark, "")
