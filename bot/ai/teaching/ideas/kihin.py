"""Kihin's ideas."""

from collections.abc import Iterator

from bot.ai.teaching.ideas.idea import WORTH_SAYING, Finding, Idea, Play, preparing, saving, taking
from bot.games.gains import taken


def ideas(best: Play, other: Play | None) -> Iterator[Finding]:
    yield from taking(Idea.HARVEST, best, other)
    if other is None:
        return
    best_pays, other_pays = (taken(each.turn, best.side.opponent) for each in (best, other))
    if other_pays - best_pays >= WORTH_SAYING:
        yield Finding(Idea.DONT_PAY, other_pays - best_pays, other.turn, other_pays)
    yield from saving(Idea.CHOOSE_GAP, best, other)
    yield from preparing(Idea.GROW, best, other)
