"""Finds each game's presenter."""

from bot.chat.games.intermedium.presenter import IntermediumPresenter
from bot.chat.games.kihin import KihinPresenter
from bot.chat.games.oware import OwarePresenter
from bot.chat.games.presenter import Presenter
from bot.chat.games.sowing.presenter import SowingPresenter
from bot.chat.text import Text
from bot.games.catalogue import VARIANTS
from bot.games.errors import RulesError
from bot.games.position import Variant
from bot.games.sowing.rulesets import RULESETS

_PRESENTERS: dict[str, Presenter] = {
    **dict.fromkeys(RULESETS, SowingPresenter()),
    "kihin": KihinPresenter(),
    "intermedium": IntermediumPresenter(),
    "oware": OwarePresenter(),
}


def presenter_of(variant: Variant) -> Presenter:
    return _PRESENTERS[variant.game]


def title_of(variant: Variant) -> str:
    return presenter_of(variant).title(variant)


def about(variant: Variant) -> str:
    return presenter_of(variant).about(variant)


def ladder_title(game: str) -> str:
    return title_of(VARIANTS[game])


def move_refusal(error: RulesError) -> Text:
    """Which rule a move broke, in the words of the game whose rule it is."""
    for presenter in _PRESENTERS.values():
        if sentence := presenter.refusal(error):
            return sentence
    raise NotImplementedError(error)
