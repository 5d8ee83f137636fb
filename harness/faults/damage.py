"""Damage to stored games and to compiled code. Each lists what went wrong."""

from bot.ai.compile_cache import KERNELS, fingerprint
from harness.faults.players import CLOCK, begin_game, make_a_move, mover_at, press_until_told
from harness.faults.waiting import retry_until, until

FAULTS = BAD_MOVES, UNKNOWN_VARIANT, DAMAGED_CODE = (
    "damaged game: bad moves",
    "damaged game: unknown variant",
    "damaged compiled code",
)
SET_ASIDE = "Game #{} is damaged and is set aside"
KERNEL = "kalah.rules.play"
"""Every Kalah move needs it, and it is quick to compile again."""
BLOCK = 4096


async def damage_games(deployment):
    """One is then repaired, and the other called off. Their deadlines come before a sound one's."""
    process, discord, slack = deployment.process, *deployment.platforms
    rooms = map(deployment.room, (discord, slack, discord, slack))
    boards = [await begin_game(deployment, room, clock=CLOCK) for room in rooms]
    repaired, called_off, *sound = boards
    damaged = {repaired.game: "moves = 'Z Z'", called_off.game: "variant = 'chess'"}
    deployment.expected_errors += map(SET_ASIDE.format, damaged)
    for number, damage in damaged.items():
        process.change(
            f"UPDATE games SET {damage}, deadline = ? WHERE id = ?", process.now() - 60, number
        )
    deployment.tally.update((BAD_MOVES, UNKNOWN_VARIANT))

    def phase(board):
        return process.query("SELECT phase FROM games WHERE id = ?", board.game)[0][0]

    def reports(number):
        return sum(SET_ASIDE.format(number) in line and '"error"' in line for line in process.log)

    for board in sound:
        process.change("UPDATE games SET deadline = ? WHERE id = ?", process.now(), board.game)
    await until(lambda: all(phase(b) == "finished" for b in sound), "other deadlines pass")
    await until(lambda: all(map(reports, damaged)), "damaged games are reported")
    await deployment.health_shows(games=False, database=True)

    await press_until_told(deployment, repaired, repaired.offers("move")[0], "is damaged")
    told = await press_until_told(
        deployment, called_off, called_off.offers("move")[0], "is damaged"
    )
    asked = await press_until_told(
        deployment, told, told.offers("go")[0], "Call off game", mover_at(called_off)
    )
    button = asked.offers("call-off")[0]
    await retry_until(
        lambda: deployment.do(slack.press(asked, mover_at(called_off), button)),
        lambda: phase(called_off) == "cancelled",
        "a damaged game is called off",
    )

    # Repairs are looked for at each start, which saves waiting a minute.
    await deployment.stop()
    process.change("UPDATE games SET moves = '' WHERE id = ?", repaired.game)
    await deployment.start()
    await deployment.health_shows(games=True)
    await make_a_move(deployment, repaired.room, repaired.game)
    wrong = [f"game #{n} was reported {reports(n)} times" for n in damaged if reports(n) != 1]
    if process.query("SELECT 1 FROM ledger WHERE game_id IN (?, ?)", *damaged):
        wrong.append("a damaged game changed a rating")
    return wrong


async def damage_compiled_code(deployment):
    """The cache must be in the deployment's own folder."""
    process = deployment.process
    assert process.cache_dir.is_relative_to(process.folder), "that cache is shared"
    await _computer_moves(deployment)
    await deployment.stop()
    folder, damaged = process.cache_dir / "compiled" / fingerprint(KERNELS) / KERNEL, {}
    for file in folder.rglob("*.nbc"):
        code = file.read_bytes()
        # The machine code comes first, after a header that must still be read.
        damaged[file] = code[:256] + bytes(BLOCK) + code[256 + BLOCK :]
        file.write_bytes(damaged[file])
    assert damaged, f"nothing is compiled in {folder}"
    deployment.tally[DAMAGED_CODE] += 1
    await deployment.start()
    await _computer_moves(deployment)
    wrong = [
        f"{f} is still damaged" for f in damaged if f.exists() and f.read_bytes() == damaged[f]
    ]
    if (await process.metrics())["mancala_search_failures_total"]:
        wrong.append("damaged code made a search fail")
    return wrong


async def _computer_moves(deployment):
    platform = deployment.discord
    room, who = deployment.room(platform), platform.person()
    await retry_until(
        lambda: deployment.do(platform.command(room, who, "play", level="medium", side="north")),
        room.boards,
        "a game against the computer begins",
    )
    sql, number = "SELECT 1 FROM games WHERE id = ? AND moves > ''", room.boards()[0].game
    await until(lambda: deployment.process.query(sql, number), "the computer moves")
