"""Swiss pairing by FIDE's Dutch rules, which gacrux applies."""

from operator import itemgetter

from bot.features.tournaments.pairing.event import Event, Pairing, Verdict
from bot.features.tournaments.pairing.exports import trf_of

_NOBODY = 0  # gacrux's opponent for a bye


def pair(event: Event) -> list[Pairing]:
    """The next round's pairings, or [] if the rules allow no pairing of the whole field."""
    # Imported here so that only a worker process pays for loading gacrux and networkx.
    from gacrux.gacruxexeptions import GacruxNoLegalPairing  # noqa: PLC0415
    from gacrux.pairingdutch import pairing_dutch  # noqa: PLC0415
    from gacrux.trf2json import trf2json  # noqa: PLC0415

    number = event.rounds_paired + 1
    present = event.active & {each.number for each in event.entrants if each.first_round <= number}
    if len(present) < 2:
        return []

    reader = trf2json()
    # Without `verbose`, it would skip the rest of a file at a bad line and pair what it had read.
    reader.parse_file(trf_of(event, "Swiss").decode(), verbose=True)
    tournament = reader.get_tournament(1)
    for competitor in tournament["competitors"]:
        competitor["present"] = competitor["cid"] in present
    engine = pairing_dutch(tournament, number, {"experimental": [], "verbose": 0})
    try:
        brackets = engine.compute_pairing(checkonly=False)
    except GacruxNoLegalPairing:
        return []

    tables = [table for bracket in brackets for table in bracket["pairs"]]
    return [
        Pairing(number, table["w"], None, Verdict.BYE)
        if table["b"] == _NOBODY
        else Pairing(number, table["w"], table["b"])
        for table in sorted(tables, key=itemgetter("board"))
    ]
