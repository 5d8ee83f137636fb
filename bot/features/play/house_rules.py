"""The House rules screen: a menu for each thing that people play differently."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

from bot.chat.call import Call
from bot.chat.games.catalogue import title_of
from bot.chat.games.sowing.words import USUAL, rule_sentence
from bot.chat.platform import Rank
from bot.chat.screen import Button, Menu, Screen, Tone, page
from bot.chat.text import bold, say
from bot.games.catalogue import house_rules_of, with_house_rules, without_rules_like
from bot.games.position import Variant
from bot.games.sowing.rulesets import HOUSE_RULES, Topic
from bot.language import _, translate

_MAKE_DEFAULT = "default"
CHOICES = {"rules", _MAKE_DEFAULT, *(topic.name.lower() for topic in Topic)}
"""The choices that are answered with this screen."""

Chooser = Callable[[str, str, Variant], Button]
"""Makes a button from its label, the name of the choice, and the variant that it leaves."""


async def screen(call: Call, what: str, variant: Variant, to: Chooser) -> Screen:
    is_manager = await call.rank() >= Rank.MANAGER
    if what == _MAKE_DEFAULT:
        change = {"default_game": variant.id}
        await call.service.settings.change_channel(call.visitor, change, None, manager=is_manager)
    is_default = what == _MAKE_DEFAULT or variant == call.default_game

    by_topic = groupby(house_rules_of(variant), lambda word: HOUSE_RULES[word].topic)
    topics = {topic: list(words) for topic, words in by_topic}
    buttons = [replace(to(_("Done"), "done", variant), tone=Tone.PRIMARY)]
    if topics.pop(Topic.START, None):
        buttons.append(_shuffle_switch(variant, to))
    if is_manager and not is_default:
        buttons.append(to(_("Make it the default"), _MAKE_DEFAULT, variant))
    return page(
        _("House rules"),
        bold(title_of(variant)),
        say("This is the channel's default game.") if is_default and variant.options else None,
        say("A shuffled start is casual, unless you play a match.") if variant.shuffle else None,
        rows=(*(_menu(variant, to, *each) for each in topics.items()), tuple(buttons)),
    )


def _menu(chosen: Variant, to: Chooser, topic: Topic, words: list[str]) -> Menu:
    """The ways to settle a topic. The menu's prompt is the one that is chosen."""
    usual = without_rules_like(chosen, words)
    ways: dict[Variant, str] = {usual: translate(USUAL[topic])} if topic in USUAL else {}
    ways |= {with_house_rules(usual, [word]): rule_sentence(word) for word in words}
    what = topic.name.lower()
    buttons = (to(label, what, variant) for variant, label in ways.items())
    return Menu(ways[chosen], tuple(buttons))


def _shuffle_switch(variant: Variant, to: Chooser) -> Button:
    label = _("Shuffled start")
    if variant.shuffle:
        variant, label = without_rules_like(variant, ["shuffled"]), f"{label} ✓"
    else:
        variant = with_house_rules(variant, ["shuffled"])
    return to(label, "start", variant)
