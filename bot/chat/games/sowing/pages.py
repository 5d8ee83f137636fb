"""How to play a sowing game: a sentence for each of its rules, and an example found by playing."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from random import Random

from bot.chat.games.presenter import Names, Presenter, RulesPage, side_name, sweep
from bot.chat.text import Piece, Text, joined, lines, say
from bot.games.events import Captured, ExtraTurn, Sown, Swept, TuzdykMade
from bot.games.position import Played, Position, Variant
from bot.games.sides import Side
from bot.games.sowing.rules import Rule, Sowing
from bot.language import _

MOST_SOWN = 6
"""An example must be easy to follow."""

Test = Callable[[Played], bool]


def rules_pages(variant: Variant, presenter: Presenter) -> list[RulesPage]:
    start = variant.start
    assert isinstance(start, Sowing)
    rules = start.rules

    def page(title: str, rule: Text, shows: Test) -> RulesPage:
        position, played = _example(variant, shows)
        names: Names = {side: side_name(side) for side in Side}
        swept = (sweep(each, names) for each in played.all_of(Swept))
        story = joined(" ", [presenter.sentence([played], names), *swept])
        return RulesPage(
            title, lines(rule, say("Here: {example}", example=story)), position, (played.move,)
        )

    found = [
        RulesPage(_("The board"), _board(start, is_shuffled=variant.shuffle is not None), start),
        page(_("A move"), _move(rules), _moves_again if Rule.OWN_STORE in rules else _sows),
    ]
    if Rule.RELAY in rules:
        found.append(page(_("The avalanche"), _relay(), _relays))
    if Rule.CAPTURE_EVEN in rules:
        found.append(page(_("Making a pit even"), _even_capture(), _captures_one_pit))
    if Rule.CAPTURE_FACING in rules:
        found.append(page(_("Capturing"), _facing_capture(rules), _captures_two_pits))
    if Rule.TUZDYK in rules:
        found.append(page(_("The tuzdyk"), _tuzdyk(), _makes_tuzdyk))
    return [*found, page(_("Winning"), _ending(start), _wins)]


def _board(start: Sowing, *, is_shuffled: bool) -> Text:
    last = start.layout.names[start.layout.width - 1]
    pits = say(
        "South owns the pits A–{last} and North a–{small}, with {count} seeds in each. South "
        "moves first.",
        last=last,
        small=last.lower(),
        count=start.cells[0],
    )
    shuffled = say("Each game's seeds are then shuffled among the pits, alike for both sides.")
    if Rule.RACE in start.rules:
        aim = say("The goals at the two ends belong to nobody. Be the first to empty your row.")
    else:
        aim = say("South's store is S and North's is N. Gather the most seeds in yours.")
    return joined(" ", [pits, shuffled if is_shuffled else None, aim])


def _move(rules: Rule) -> Text:
    sentences: list[Piece | None] = [
        say(
            "Lift all the seeds from one of your pits, and sow them counter-clockwise, one in "
            "each pit."
        )
    ]
    if Rule.FIRST_STAYS in rules:
        sentences.append(say("**The first goes back into its own pit**, unless it is alone."))
    if Rule.OTHER_STORE in rules:
        sentences.append(
            say("Sow into both goals too. If the last seed lands in either, you move again.")
        )
    elif Rule.OWN_STORE in rules:
        sentences.append(
            say(
                "Sow into your own store too, but not your opponent's. If the last seed lands in "
                "it, you move again."
            )
        )
    else:
        sentences.append(say("Skip both stores, which hold only what you capture."))
    has_captures = rules & (Rule.CAPTURE_FACING | Rule.CAPTURE_EVEN)
    return joined(" ", [*sentences, None if has_captures else say("Nothing is ever captured.")])


def _relay() -> Text:
    return say(
        "If the last seed lands among others, on **either** side, lift them all and sow on. Your "
        "turn ends only in an empty pit."
    )


def _even_capture() -> Text:
    return say("If your last seed makes an **even** number in an opponent's pit, capture them all.")


def _facing_capture(rules: Rule) -> Text:
    if Rule.CAPTURE_LONE in rules:
        return say(
            "If the last seed lands in an empty pit of yours, it goes to your store with whatever "
            "lies opposite, even if that is nothing."
        )
    return say(
        "If the last seed lands in an empty pit of yours and the pit opposite holds seeds, both "
        "go to your store."
    )


def _tuzdyk() -> Text:
    return say(
        "If your last seed makes **three** in an opponent's pit, it becomes your tuzdyk, marked "
        "★ or X. You take "
        "those three, and every seed that lands there later. You can have only one. It can't be "
        "their ninth pit, or have the same letter as their tuzdyk."
    )


def _ending(start: Sowing) -> Text:
    rules, half = start.rules, sum(start.cells) // 2
    if Rule.RACE in rules:
        return say("The first to empty their own row wins, wherever the last seed falls.")
    majority = say(
        "The first to capture {most} wins, and {half} each is a draw.", most=half + 1, half=half
    )
    when = say("The game ends when the side to move has no seeds to sow.")
    if Rule.EITHER_ROW in rules:
        when = say("The game ends as soon as **either** row is empty.")
    rest = say("Each side adds what is left in its row to its store, and the fuller store wins.")
    if Rule.FINISHER_TAKES in rules:
        rest = say(
            "**The side whose row is empty** takes all that is left, and the fuller store wins."
        )
    return joined(" ", [majority if Rule.MAJORITY in rules else None, when, rest])


@cache
def _example(variant: Variant, shows: Test) -> tuple[Position, Played]:
    """The first short move by South, in seeded random games, that shows the rule."""
    return next(
        (position, played)
        for position, played in _tries(variant)
        if shows(played)
        and (played.position.turn is None) is (shows is _wins)
        and sum(len(sown.path) for sown in played.all_of(Sown)) <= MOST_SOWN
    )


def _tries(variant: Variant) -> Iterator[tuple[Position, Played]]:
    for seed in count():
        dice, position = Random(seed), variant.start
        while position.turn:
            tries = [position.play(move) for move in position.legal_moves()]
            yield from ((position, played) for played in tries if played.side is Side.SOUTH)
            position = dice.choice(tries).position


def _sows(played: Played) -> bool:
    [sown, *others] = played.events
    return not others and isinstance(sown, Sown) and len(sown.path) > 2


def _moves_again(played: Played) -> bool:
    return len(played.all_of(Sown)) == 1 and bool(played.all_of(ExtraTurn))


def _relays(played: Played) -> bool:
    return len(played.events) == len(played.all_of(Sown)) == 2


def _captures_one_pit(played: Played) -> bool:
    return any(len(each.cells) == 1 and each.count % 2 == 0 for each in played.all_of(Captured))


def _captures_two_pits(played: Played) -> bool:
    return any(len(each.cells) == 2 and each.count > 3 for each in played.all_of(Captured))


def _makes_tuzdyk(played: Played) -> bool:
    return bool(played.all_of(TuzdykMade))


def _wins(played: Played) -> bool:
    outcome = played.position.outcome
    has_leftovers = all(each.south + each.north > 2 for each in played.all_of(Swept))
    return outcome is not None and outcome.winner is played.side and has_leftovers
