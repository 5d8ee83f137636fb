"""The fault run: many games at once, every fault, and then every invariant."""

import asyncio
import signal
from collections import Counter
from dataclasses import dataclass

from harness.faults import injection, invariants
from harness.faults.deployment import staged
from harness.faults.network import PASSING_FAULTS
from harness.faults.players import Club, turn_threads_on
from harness.faults.waiting import until, until_none

ROUGHNESS = 0.05
KINDS = ("rated", "rated", "computer", "across")
ON_EACH_PLATFORM = (
    *PASSING_FAULTS,
    *("time-out", "dropped socket", "outage", "duplicated delivery", "reordered delivery"),
    *("deleted board", "deleted channel", "lost permissions"),
)
FAULTS = (
    *("SIGKILL", "killed worker", "locked database", "full disk"),
    *(f"simultaneous {what}" for what in ("presses", "accepts", "joins", "resignations")),
    *(f"{platform}: {fault}" for platform in ("discord", "slack") for fault in ON_EACH_PLATFORM),
    *("discord: archived thread", "discord: resumed session"),
)


@dataclass
class Findings:
    injected: Counter
    figures: dict[str, int]
    wrong: list[str]


async def fault_run(folder, cache_dir, *, seed, rounds, kills_a_round, clubs, say=lambda _: None):
    """The seed fixes every choice. The instants at which they land are still the machine's."""
    async with staged(folder, cache_dir, seed, MANCALA_LOG_LEVEL="debug") as stage:
        crowd = await _gather_crowd(stage, clubs)
        try:
            async with asyncio.TaskGroup() as group:
                playing = [group.create_task(club.play()) for club in crowd]
                wrong = await _storm(stage, crowd, rounds, kills_a_round, say)
                for task in playing:
                    task.cancel()
        except* AssertionError as failures:
            failures.add_note("The log ends:\n" + "".join(stage.process.log[-10:]))
            raise
        say("waiting for the bot to catch up")
        return await _examine(stage, wrong)


async def _gather_crowd(stage, size):
    plan = [(site, kind) for kind in KINDS for site in stage.sites]
    crowd = [Club(stage, *plan[number % len(plan)], number) for number in range(size)]
    await asyncio.gather(*(turn_threads_on(stage, club.home) for club in crowd[:2]))
    return crowd


async def _storm(stage, crowd, rounds, kills_a_round, say):
    dice, wrong = stage.dice("kills"), []
    for site in stage.sites:
        site.weather.roughness = ROUGHNESS
    for number in range(1, rounds + 1):
        for _ in range(kills_a_round):
            await injection.kill(stage, dice)
        say(f"round {number}: {stage.tally['SIGKILL']} kills so far")
        await stage.connected()
        since_last_kill = len(stage.acts)
        await _everything_else(stage)
        wrong += await _all_answered(stage, stage.acts[since_last_kill:])
    await until(lambda: all(stage.tally[fault] for fault in FAULTS), "every fault is injected")
    await until(
        lambda: {club.kind for club in crowd if club.has_finished_a_game} == set(KINDS),
        "a game of every kind ends",
    )
    for site in stage.sites:
        site.weather.roughness = 0
    return wrong


async def _everything_else(stage):
    async def harm_everyone():
        """In turn, as each waits for something that the others would prevent."""
        await injection.fill_the_disk(stage)
        await injection.lock_the_database(stage)
        await injection.drop_sockets(stage)
        for site in stage.sites:
            await injection.cut_off(stage, site)

    async with asyncio.TaskGroup() as group:
        group.create_task(harm_everyone())
        group.create_task(injection.kill_a_worker(stage))
        group.create_task(injection.archive_a_thread(stage))
        for site in stage.sites:
            group.create_task(injection.fall_silent(stage, site))
            group.create_task(injection.delete_a_board(stage, site))
            group.create_task(injection.delete_a_channel(stage, site))
            group.create_task(injection.take_permissions_away(stage, site))


async def _all_answered(stage, acts):
    async def look():
        return list(invariants.unanswered(stage, acts))

    return await until_none(look)


async def _examine(stage, wrong):
    process, copies = stage.process, set()

    async def unsettled():
        stored = await invariants.read_back(process.database)
        if waiting := [*invariants.boards(stage, stored), *invariants.computer(stored)]:
            return waiting
        # Slack can't tell that a post is a retry, so a copy stays there until it is pressed.
        strays = invariants.strays(stage, stored)
        for seen, control in strays:
            copies.add((seen.room.site.name, seen.id))
            await stage.do(seen.room.site.press(seen, seen.room.site.person(), control))
        return [f"a stray copy of game #{seen.game} is still up" for seen, _ in strays]

    await stage.connected()
    wrong += await until_none(unsettled)
    await stage.health_shows(database=True, workers=True, discord=True, slack=True)
    status, said = await process.doctor()
    wrong += [f"mancala doctor exited {status}: {said}"] if status else []
    process.send(signal.SIGTERM)
    if status := await process.ended():
        wrong.append(f"SIGTERM ended the bot with status {status}")

    stored = await invariants.read_back(process.database)
    wrong += [
        *(f"message {key} was posted twice on Discord" for on, key in copies if on == "discord"),
        *stored.audit.faults,
        *invariants.moves(stage, stored),
        *invariants.resignations(stage, stored),
        *invariants.sightings(stage, stored),
        *invariants.refusals(stage),
        *invariants.log(stage),
    ]
    return Findings(stage.tally, _figures(stage, stored, len(copies)), wrong)


def _figures(stage, stored, copies):
    finished = [game for game in stored.games.values() if game.outcome]
    return {
        "commands and presses": len(stage.acts),
        "boards seen": sum(bool(seen.figure) for seen in stage.sightings),
        "moves stored": sum(len(game.history) for game in stored.games.values()),
        "games": len(stored.games),
        "finished": len(finished),
        "finished and rated": sum(not game.unrated for game in finished),
        "finished against the computer": sum(bool(game.computer) for game in finished),
        "finished across platforms": sum(len(game.places) > 1 for game in finished),
        "told that a write failed": sum(a.was_told(injection.COULD_NOT_SAVE) for a in stage.acts),
        "boards given up on": stored.audit.boards_given_up,
        "stray copies left at the end, retired by a press": copies,
    }
