"""New game's House rules: a menu for each thing that people play differently."""

from dataclasses import replace
from itertools import groupby

from bot.chat.call import Call
from bot.chat.games.catalogue import title_of
from bot.chat.games.sowing.words import USUAL, rule_sentence
from bot.chat.platform import Rank
from bot.chat.screen import Button, Menu, Screen, Tone, page
from bot.chat.text import bold, say
from bot.features.play.actions import to_choice
from bot.features.play.choices import Choices
from bot.games.catalogue import house_rules_of, with_house_rules, without_rules_like
from bot.games.position import Variant
from bot.games.sowing.rulesets import HOUSE_RULES, Topic
from bot.language import _, translate

_MAKE_DEFAULT = "default"
CHOICES = {"rules", _MAKE_DEFAULT, *(topic.name.lower() for topic in Topic)}
"""The choices that are answered with this screen."""


async def choose(call: Call, what: str, choices: Choices) -> Screen:
    variant, is_manager = choices.variant, await call.rank() >= Rank.MANAGER
    if what == _MAKE_DEFAULT:
        change = {"default_game": variant.id}
        await call.service.settings.change_channel(call.visitor, change, None, manager=is_manager)
    is_default = what == _MAKE_DEFAULT or variant == call.default_game

    by_topic = groupby(house_rules_of(variant), lambda word: HOUSE_RULES[word].topic)
    topics = {topic: list(words) for topic, words in by_topic}
    buttons = [replace(to_choice(_("Done"), "done", choices), tone=Tone.PRIMARY)]
    if topics.pop(Topic.START, None):
        buttons.append(_shuffle_switch(choices))
    if is_manager and not is_default:
        buttons.append(to_choice(_("Make it the default"), _MAKE_DEFAULT, choices))
    return page(
        _("House rules"),
        bold(title_of(variant)),
        say("This is the channel's default game.") if is_default and variant.options else None,
        say("A shuffled start is casual, unless you play a match.") if variant.shuffle else None,
        rows=(*(_menu(choices, *each) for each in topics.items()), tuple(buttons)),
    )


def _menu(choices: Choices, topic: Topic, words: list[str]) -> Menu:
    """The ways to settle a topic. The menu's prompt is the one that is chosen."""
    usual = without_rules_like(choices.variant, words)
    ways: dict[Variant, str] = {usual: translate(USUAL[topic])} if topic in USUAL else {}
    ways |= {with_house_rules(usual, [word]): rule_sentence(word) for word in words}
    what = topic.name.lower()
    buttons = (to_choice(label, what, choices.of_game(variant)) for variant, label in ways.items())
    return Menu(ways[choices.variant], tuple(buttons))


def _shuffle_switch(choices: Choices) -> Button:
    variant, label = choices.variant, _("Shuffled start")
    if variant.shuffle:
        variant, label = without_rules_like(variant, ["shuffled"]), f"{label} ✓"
    else:
        variant = with_house_rules(variant, ["shuffled"])
    return to_choice(label, "start", choices.of_game(variant))
