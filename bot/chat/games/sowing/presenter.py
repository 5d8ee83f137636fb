"""Tells any sowing game's moves, from its ruleset."""

from bot.chat.games.presenter import Names, RulesPage
from bot.chat.games.rows import RowPresenter
from bot.chat.games.sowing import pages, words
from bot.chat.text import Piece, Text, joined, say
from bot.games.catalogue import namesake
from bot.games.events import Captured, Event, Sown, TuzdykMade
from bot.games.position import Played, Position, Variant
from bot.games.rows import RowPosition
from bot.games.sides import Side
from bot.games.sowing.rules import Sowing
from bot.language import _, plural, translate


class SowingPresenter(RowPresenter):
    def title(self, variant: Variant) -> str:
        name = translate(words.GAMES[namesake(variant).id].name)
        options = _(", ").join(map(words.rule_name, _house_rules(variant)))
        return _("{game} ({options})", game=name, options=options) if options else name

    def about(self, variant: Variant) -> str:
        if _house_rules(variant):
            return _("With house rules.")
        return translate(words.GAMES[variant.id].about)

    def house_rules(self, variant: Variant) -> Text | None:
        return joined(" · ", map(words.rule_sentence, variant.options)) or None

    def clause(self, event: Event, played: Played, names: Names) -> Piece | None:
        """A relay's handfuls are told as one, because there may be dozens."""
        first, *relays = played.all_of(Sown)
        match event:
            case Sown() if event is not first:
                return None
            case Sown(source) if relays:
                return plural(
                    "sowed {pit} and {count} more handful",
                    "sowed {pit} and {count} more handfuls",
                    len(relays),
                    pit=source,
                )
            case Captured((pit, *_facing), count):
                if played.all_of(TuzdykMade):
                    return _("won {pit} as a tuzdyk", pit=pit)
                if pit.isupper() is (played.side is Side.SOUTH):
                    return _("captured {count} by ending in empty {pit}", count=count, pit=pit)
                return _("captured {count} by making {pit} even", count=count, pit=pit)
        return super().clause(event, played, names)

    def pit_label(self, position: RowPosition, pit: str) -> str:
        assert isinstance(position, Sowing)
        is_tuzdyk = position.layout.cells[pit] in position.tuzdyks
        return f"{pit} ★" if is_tuzdyk else super().pit_label(position, pit)

    def score_line(self, position: Position) -> str | None:
        south, north = map(position.score, Side)
        left = _("{south} – {north} left", south=south, north=north)
        return super().score_line(position) or left

    def first_words(self, position: Position) -> Text:
        if position.is_won_on_score:
            return super().first_words(position)
        return say("Pick a pit to sow. The first to empty their row wins.")

    def rules_pages(self, variant: Variant) -> list[RulesPage]:
        return pages.rules_pages(variant, self)


def _house_rules(variant: Variant) -> list[str]:
    """Its options, without any that its name stands for."""
    return [word for word in variant.options if word not in namesake(variant).options]
