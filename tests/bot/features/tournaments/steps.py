"""Steps that the tests of tournaments share, in the terminal."""

from tests.steps import confirmed, public

FOUR = ("alice", "bob", "carol", "dave")


async def begin(terminal, words, players=FOUR):
    card = public(await terminal.type(f"olga: tournament new {words}"))
    for who in players:
        await terminal.press(who, card, "Join")
    await terminal.press("olga", card, "Start")


async def beat(terminal, winner, loser):
    """South, the winner, moves first so as to have shown up."""
    await terminal.type(f"{winner}: a")
    await confirmed(terminal, loser, "resign")


async def answer(terminal, line):
    terminal.messages()
    return next(each for each in await terminal.type(line) if each.private_to)


async def wait(rig, seconds):
    """Then let the next round be paired, and its boards be shown."""
    await rig.pass_time(seconds)
    await rig.pass_time(0)


def verdicts(rig):
    return [verdict for (verdict,) in rig.query("SELECT verdict FROM pairings ORDER BY id")]


def stage(rig):
    return rig.query("SELECT stage FROM tournaments")[0][0]


def trophies(rig):
    sql = "SELECT user, trophy FROM entries JOIN players ON players.id = player_id WHERE trophy"
    return dict(rig.query(sql))
