"""Each idea in words: a piece of advice, and what bears it out on this board."""

from bot.ai.teaching.ideas.idea import Finding, Idea, Play
from bot.chat.games.presenter import MOST_MOVES_NAMED
from bot.chat.text import Text, bold, say
from bot.games.position import History
from bot.language import N_, _, plural, translate

_WORDS = {
    Idea.FREE_MOVE: (N_("Take the free move"), N_("{first} lets you move again.")),
    Idea.CHAIN: (N_("Chain your free moves"), N_("{first} starts a run of {count}.")),
    Idea.AVALANCHE: (
        N_("Aim an avalanche at your store"),
        N_("{first} rolls on into it, so you move again."),
    ),
    Idea.LINE_UP: (
        N_("Line up free moves"),
        N_("after {best} and their best reply, you get {free_moves}."),
    ),
    Idea.DENY: (N_("Deny them free moves"), N_("{other} gives them {free_moves}.")),
    Idea.EMPTY_PIT: (N_("End in an empty pit of yours"), N_("{best} captures {count}.")),
    Idea.EVEN_PIT: (N_("Make an odd pit even"), N_("{best} captures {count}.")),
    Idea.THIN_PIT: (N_("Aim at their thin pits"), N_("{best} captures {count}.")),
    Idea.TUZDYK: (N_("Win a tuzdyk"), N_("{best} makes one of their pits yours for good.")),
    Idea.LAP: (N_("Count a big pit right round"), N_("{best} comes round and captures {count}.")),
    Idea.FREE_MOVE_FIRST: (
        N_("Set up a capture with a free move"),
        N_("{best} captures {count}."),
    ),
    Idea.SET_UP: (
        N_("Set up a capture"),
        N_("after {best} and their best reply, you capture {count}."),
    ),
    Idea.RESCUE: (N_("Empty a threatened pit"), N_("{other} leaves {pit} to be captured.")),
    Idea.GUARD: (N_("Check their reply first"), N_("{other} lets them capture {count}.")),
    Idea.HOARD: (
        N_("Keep your seeds at home"),
        N_("{other} hands over {count} more than {best}."),
    ),
    Idea.STARVE: (
        N_("Don't feed them"),
        N_("their row is down to {count}, and {other} refills it."),
    ),
    Idea.RUN_OUT: (
        N_("Be the first to run out"),
        N_("with best play after {best}, you take their last {count}."),
    ),
    Idea.CLEAR_LEFT: (
        N_("Clear your row from its start"),
        N_("{best} empties the first pit that still has seeds."),
    ),
    Idea.REFILL: (N_("Refill their row"), N_("{best} sows into pits that they had cleared.")),
    Idea.HARVEST: (N_("Face a thin cup with a full one of yours"), N_("{best} harvests {count}.")),
    Idea.DONT_PAY: (N_("Don't end where their cup is fuller"), N_("{other} pays them {count}.")),
    Idea.CHOOSE_GAP: (
        N_("Mind the gap that you leave"),
        N_("from {other}, they can harvest {count}."),
    ),
    Idea.GROW: (
        N_("Grow a harvest"),
        N_("after {best} and their best reply, you harvest {count}."),
    ),
    Idea.STRIKE: (N_("Surround and strike"), N_("the ✅ path captures {count}.")),
    Idea.SURROUND: (N_("Surround a stack"), N_("the ✅ path rings {count}, ready for a strike.")),
    Idea.ESCAPE: (N_("Break out"), N_("the ✅ path moves a stack that is surrounded.")),
    Idea.KEEP_CLEAR: (N_("Stay out of reach"), N_("the ❌ path lets them capture {count}.")),
    Idea.THREATEN_CITY: (
        N_("Threaten their city"),
        N_("after the ✅ path, you are one move from taking it."),
    ),
    Idea.PREPARE_STRIKE: (
        N_("Prepare a strike"),
        N_("after the ✅ path and their best reply, you capture {count}."),
    ),
    Idea.STORM: (N_("Go for their city"), N_("the ✅ path starts an attack that can take it.")),
    Idea.PARRY: (
        N_("Save your city"),
        N_("they are one move from taking it, and the ✅ path stops them."),
    ),
    Idea.MIND_CITY: (N_("Mind your city"), N_("the ❌ path risks losing it.")),
    Idea.CLOSE_IN: (
        N_("Close in on their city"),
        N_("after the ✅ path, you hold {count} of the 3 cells around it."),
    ),
    Idea.ADVANCE: (
        N_("March on their city"),
        N_("the ✅ path brings {count} more into their half."),
    ),
    Idea.KEEP_STACKS: (
        N_("Keep stacks that can move"),
        N_("the ✅ path leaves you more of them than the ❌ path."),
    ),
}


def advice_on(idea: Idea) -> str:
    return translate(_WORDS[idea][0])


def idea_sentence(found: Finding, best: Play, other: Play | None) -> Text:
    evidence = say(
        _WORDS[found.idea][1],
        first=best.turn[0].move,
        best=_named(best.turn),
        other=_named(other.turn) if other else "",
        count=found.count,
        free_moves=plural("{count} free move", "{count} free moves", found.count),
        pit=found.pit,
    )
    return say("💡 {advice}: {evidence}", advice=bold(advice_on(found.idea)), evidence=evidence)


def _named(turn: History) -> str:
    if len(turn) > MOST_MOVES_NAMED:
        return _("the turn from {move}", move=turn[0].move)
    return _(" then ").join(played.move for played in turn)
