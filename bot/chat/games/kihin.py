"""Kihin in words: cups, the gap and harvests."""

from collections.abc import Sequence

from bot.chat.games.presenter import Names, RulesPage, in_turn
from bot.chat.games.rows import RowPresenter
from bot.chat.text import Piece, Text, say
from bot.games.events import Compared, CupMoved, Event, GapChosen, Sown
from bot.games.gains import taken
from bot.games.kihin import EmptyCup, Kihin
from bot.games.position import Played, Position, Variant
from bot.games.rows import SIX, RowPosition
from bot.games.sides import Side
from bot.language import N_, _


class KihinPresenter(RowPresenter):
    illegal_moves = RowPresenter.illegal_moves | {EmptyCup: N_("The cup in {move} is empty.")}

    def title(self, variant: Variant) -> str:
        return _("Kihin")

    def about(self, variant: Variant) -> str:
        return _("From Japan. The cups themselves move.")

    def clause(self, event: Event, played: Played, names: Names) -> Piece | None:
        match event:
            case GapChosen(hollow):
                return _("left the gap at {hollow}", hollow=hollow)
            case CupMoved(source, target):
                return _("moved cup {source} to {target}", source=source, target=target)
            case Sown(path=path):
                return _("sowed {count}", count=len(path))
            case Compared():
                return _comparison(event, played.side, names)
        return None

    def summary(self, turn: Sequence[Played], names: Names) -> Text:
        [played] = turn
        if not played.all_of(CupMoved):
            return self.deeds(turn, names)
        harvests = (_harvest(each, played.side, names) for each in played.all_of(Compared))
        return in_turn([_("took cup {cup}", cup=played.move), *harvests])

    def imbalance(self) -> str:
        return _("South wins Kihin with best play, so a match is the fair way to play it.")

    def prompt(self, position: Position) -> Text | None:
        if _is_opening(position):
            return say("Choose which hollow is left without a cup.")
        return say("Take a cup from your opponent's row.")

    def describe(self, position: Position) -> str:
        if _is_opening(position):
            return _(
                "North has six cups of 4 stones. South has five cups of 5, and one of its hollows "
                "A–F will be the gap. Both stores are empty."
            )
        return super().describe(position)

    def pit_label(self, position: RowPosition, pit: str) -> str:
        assert isinstance(position, Kihin)
        may_be_chosen = position.gap is None and SIX.cells[pit] in SIX.pits[Side.SOUTH]
        if may_be_chosen or position.gap == SIX.cells[pit]:
            return _("{hollow} gap", hollow=pit)
        return super().pit_label(position, pit)

    def preview(self, played: Played) -> str:
        """Where the last stone lands, and what the mover harvests or pays, as in `→ D you +5`."""
        landing = [f"→ {sown.path[-1]}" for sown in played.all_of(Sown)]
        if paid := taken([played], played.side.opponent):
            return " ".join([*landing, _("they +{count}", count=paid)])
        harvest = taken([played], played.side)
        return " ".join([*landing, _("you +{count}", count=harvest)] if harvest else landing)

    def rules_pages(self, variant: Variant) -> list[RulesPage]:
        return [
            RulesPage(
                _("Setting up"),
                say(
                    "Eleven cups of stones stand in twelve hollows. North has the store N and six "
                    "cups of 4; South has the store S and five cups of 5. North opens by choosing "
                    "which of South's hollows is **the gap**, here C. South then takes a turn."
                ),
                variant.start,
                ("C",),
            ),
            RulesPage(
                _("A move"),
                say(
                    "Take a cup from **your opponent's** row and stand it in the gap. Then sow its "
                    "stones counter-clockwise, one in each cup and in your own store, skipping "
                    "their store and the new gap. Here South moved cup e to C and sowed four. "
                    "There are no extra turns."
                ),
                variant.after("C"),
                ("e",),
            ),
            RulesPage(
                _("Harvesting"),
                say(
                    "Compare the last cup you sowed with the cup facing it. The fuller is cut down "
                    "to match, and the surplus is harvested. Here South ended in D, making 7 "
                    "against the 2 in c, and harvested 5. If you end in your store or opposite "
                    "the gap, nothing is compared."
                ),
                variant.parse("3,-,1,6,2,4,6/3,5,2,4,2,3,8 s"),
                ("e",),
            ),
            RulesPage(
                _("Paying your opponent"),
                say(
                    "The surplus goes to **the side whose row the fuller cup stands in**, whoever "
                    "moved. Here South ended in D, making 2 against the 6 in c, so North "
                    "harvested 4."
                ),
                variant.parse("3,-,2,1,2,4,6/3,5,6,4,2,3,8 s"),
                ("e",),
            ),
            RulesPage(
                _("Winning"),
                say(
                    "The first store to hold 25 of the 49 stones wins, even if the opponent's move "
                    "fills it. If there is no cup with stones to take, each row goes to its store "
                    "and the fuller wins. Here South harvested 4 to reach 26."
                ),
                variant.parse("0,-,1,4,0,1,22/1,0,1,2,2,0,15 s"),
                ("e",),
            ),
            RulesPage(
                _("A fair contest"),
                say(
                    "With best play South wins, whichever gap North picks, and no game can be "
                    "drawn. So the fair way to play is a **match**: two games with sides swapped, "
                    "in which the higher total wins. Turn it on under New game, in Options."
                ),
                variant.start,
            ),
        ]


def _is_opening(position: Position) -> bool:
    assert isinstance(position, Kihin)
    return position.gap is None


def _comparison(compared: Compared, mover: Side, names: Names) -> Text:
    last, facing = (f"{cup} ({n})" for cup, n in zip(compared.cups, compared.counts, strict=True))
    facts: dict[str, Piece] = {"last": last, "facing": facing, "count": compared.surplus}
    if compared.harvester is None:
        return say("compared {last} with {facing}, so nobody harvested", **facts)
    if compared.harvester is mover:
        return say("compared {last} with {facing}, harvested {count}", **facts)
    return say(
        "compared {last} with {facing}, and paid for it: {name} harvested {count}",
        name=names[compared.harvester],
        **facts,
    )


def _harvest(compared: Compared, mover: Side, names: Names) -> Text | None:
    fuller, thinner = sorted(compared.counts, reverse=True)
    facts: dict[str, Piece] = {"last": fuller, "facing": thinner, "count": compared.surplus}
    if compared.harvester is None:
        return None
    if compared.harvester is mover:
        return say("harvested {count} ({last} faced {facing})", **facts)
    return say(
        "paid {name} {count} ({last} faced {facing})", name=names[compared.harvester], **facts
    )
