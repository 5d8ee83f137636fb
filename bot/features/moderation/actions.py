"""What moderators' buttons do. Other features may import this, for a link."""

from bot.chat.actions import GO, PAGE, PLAYER_ID, YES_NO, action
from bot.chat.screen import Button
from bot.features.moderation.service.orders import Order

MODERATE = action("moderate", opens=True) / PLAYER_ID / YES_NO
"""A person's page, or with 0 on a person picker, that of whoever is picked."""
MODERATE_GAMES = action("moderate-games", opens=True) / PAGE
MODERATE_LADDERS = action("moderate-ladders", opens=True) / YES_NO
MODERATION_LOG = action("moderation-log", opens=True) / PAGE
ASK_ORDER = action("ask-order", opens=True) / Order.read
ORDER = action("order", opens=True, slow=True) / Order.read


def to_moderation(label: str) -> Button:
    return GO.button(label, "moderate")
